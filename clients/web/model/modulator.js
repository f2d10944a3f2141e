// A modulator: what can have one, what it starts as, and its words.
import {titleOf} from '../ui/dom.js';
import {taperFor, tidy} from './taper.js';

/** @type {Record<string, string>} */
export const SOUNDS = {
	'audio.level': 'Loudness',
	'audio.low': 'Bass',
	'audio.mid': 'Mids',
	'audio.high': 'Treble',
	'audio.kick': 'Kick drum',
};
export const WAVES = ['sine', 'triangle', 'square', 'noise'];

const DRIVEN_TYPES = ['number', 'integer', 'vector', 'angles', 'color'];
/** These decide how fire spreads over a solid, which the server works out ahead. */
const SPREADING = [
	'flammable',
	'spread',
	'climb',
	'burn_time',
	'ember_time',
	'flame_height',
	'ash',
];
const FIRST_TRAVEL = 0.2; // of its fader, for a new modulator

/** @param {string} param @param {Spec | undefined} spec */
export const canBeDriven = (param, spec) =>
	DRIVEN_TYPES.includes(spec?.type ?? '') &&
	!(spec?.group === 'burning' && SPREADING.includes(param));

/** @param {Modulator['signal']} signal */
export function wordsForSignal(signal) {
	if (typeof signal === 'string') return Object.hasOwn(SOUNDS, signal) ? SOUNDS[signal] : signal;
	return signal ? `${titleOf(signal.type)} ${tidy(signal.rate ?? 1)} Hz` : 'None';
}

/** Without its phase, an oscillator goes on from where it has got to. */
export function unphased(/** @type {Modulator} */ modulator) {
	const {signal} = modulator;
	if (!signal || typeof signal === 'string') return modulator;
	return {...modulator, signal: {type: signal.type, rate: signal.rate}};
}

/** Enough to be seen, and toward the side that has room. @param {Spec} spec @param {any} value */
export function firstAmount(spec, value) {
	const taper = taperFor(Array.isArray(value) ? {...spec, default: 0} : spec);
	/** @param {number} from */
	function step(from, by = FIRST_TRAVEL) {
		const travel = taper.travel(from);
		return tidy(taper.value(travel + (travel + by > 1 ? -by : by)) - taper.value(travel));
	}
	if (spec.type === 'color') return Array(3).fill(step(Math.min(...value)));
	if (spec.type === 'angles') return [0, 0, step(0, FIRST_TRAVEL / 2)];
	return spec.type === 'vector' ? [step(0, FIRST_TRAVEL / 2), 0, 0] : step(value);
}

/** It reaches across the parameter's fader either way, and is finest near 0. */
export function amountSpec(/** @type {Spec} */ spec) {
	const own = taperFor({...spec, default: Array.isArray(spec.default) ? 0 : spec.default});
	const reach = own.value(1) - own.value(0);
	const power = own.value(0.5) - own.value(0) < reach / 10 ? 4 : 2;
	const bend = (/** @type {number} */ x, /** @type {number} */ by) =>
		Math.sign(x) * Math.min(Math.abs(x), 1) ** by;
	/** @type {Spec} */
	const amount = {
		type: Array.isArray(spec.default) ? 'vector' : 'number',
		default: 0,
		min: spec.min - spec.max,
		max: spec.max - spec.min,
		axes: spec.type === 'color' ? ['red', 'green', 'blue'] : undefined,
		taper: {
			value: travel => tidy(reach * bend(2 * travel - 1, power)),
			travel: value => (1 + bend(value / reach, 1 / power)) / 2,
		},
	};
	return amount;
}

/**
 * A list as a `modulate` command leaves it.
 * @param {Modulator[]} list @param {Message} command
 * @returns {Modulator[]}
 */
export function withModulator(list, {param, signal, amount, attack, release}) {
	const others = list.filter(other => param && other.param !== param);
	return signal ? [...others, {param, signal, amount, attack, release}] : others;
}

/**
 * The commands that turn one list into another.
 * @param {string} name @param {Modulator[]} from @param {Modulator[]} to
 * @returns {Command[]}
 */
export function remodulation(name, from, to) {
	const textOf = (/** @type {Modulator} */ modulator) => JSON.stringify(unphased(modulator));
	const ended = from.filter(({param}) => !to.some(other => other.param === param));
	return [
		...ended.map(({param}) => ({param, signal: null})),
		...to.filter(modulator => !from.map(textOf).includes(textOf(modulator))),
	].map(fields => ({cmd: 'modulate', name, ...fields}));
}

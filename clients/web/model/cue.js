// A cue as its file has it. Nothing here changes the one that it is given.
import {secondsIn} from '../ui/clock.js';
import {labelOf} from './label.js';
import {wordsForSignal} from './modulator.js';
import {codeInShow, codeOf, isCode, secondsOfCode, timeInShow} from './timecode.js';
import {layOut} from './words.js';

/**
 * @typedef {{kind: 'go' | 'at' | 'after' | 'with', seconds: number, code?: string}} When `code` is
 *   the time as it is written, if that is as timecode.
 */

const TIMING = ['at', 'after', 'wait'];
const OWN = ['wait', 'at', 'after', 'label', 'comment', 'disabled'];
const ROOM_UP = 0.4; // for words that wrap, as a share of their width
const FADING = ['spawn', 'set', 'morph', 'steer', 'remove', 'clear', 'blackout'];

/** To the millisecond. @param {number} seconds */
export const rounded = seconds => Math.round(seconds * 1000) / 1000;

/** @param {Message} cue @param {(key: string) => boolean} wanted @returns {Message} */
const only = (cue, wanted) =>
	Object.fromEntries(Object.entries(cue).filter(([key]) => wanted(key)));

/** With its own members first, in their usual order. One that is empty or false is left out. */
export function withOwn(/** @type {Message} */ cue, /** @type {Message} */ changes) {
	const all = {...cue, ...changes};
	const own = OWN.filter(key => all[key] || all[key] === 0).map(key => [key, all[key]]);
	return {...Object.fromEntries(own), ...only(cue, key => !OWN.includes(key))};
}

/** @param {Message} cue @returns {Message[]} Its commands. */
export function stepsOf(cue) {
	if (cue.cmd === 'batch') return structuredClone(cue.commands);
	return cue.cmd ? [structuredClone(only(cue, key => !OWN.includes(key)))] : [];
}

/** @param {Message} cue @param {Message[]} steps @returns {Message} */
export function withSteps(cue, steps) {
	const command = steps.length > 1 ? {cmd: 'batch', commands: steps} : steps[0];
	return {...only(cue, key => OWN.includes(key)), ...command};
}

/** @param {Message} cue @param {TimecodeBase} [base] Its show's. @returns {When} */
export function whenOf({wait, at, after}, base) {
	const timed = after === undefined ? 'with' : 'after';
	const kind = wait ? 'go' : at === undefined ? timed : 'at';
	const time = (kind === 'at' ? at : after) ?? 0;
	if (!isCode(time)) return {kind, seconds: secondsIn(time)};
	if (!base) return {kind, seconds: NaN, code: time};
	const seconds = kind === 'at' ? timeInShow(time, base) : secondsOfCode(time, base.fps);
	return {kind, seconds, code: time};
}

/** The same moment, to the nearest frame. @param {When} when @param {TimecodeBase} base */
export function asCode({kind, seconds}, base) {
	const code = kind === 'at' ? codeInShow(seconds, base) : codeOf(seconds, base.fps);
	return {kind, seconds, code};
}

/** @param {Message} cue @param {When} when */
export function withWhen(cue, {kind, seconds, code}) {
	const time = code ?? rounded(seconds);
	const timing = {
		go: {wait: 'go', after: time || undefined},
		at: {at: time},
		after: {after: time},
		with: {},
	};
	return withTimingOf(cue, timing[kind]);
}

/** @param {Message} cue @param {Message} other */
export const withTimingOf = (cue, other) =>
	withOwn(cue, Object.fromEntries(TIMING.map(key => [key, other[key]])));

/**
 * Sooner or later, and tied to the cue above for as long as it can be.
 * @param {Message} cue @param {number} offset Its time from its GO, or the start.
 * @param {number} by @param {TimecodeBase} [base] A time that was timecode stays so.
 */
export function shifted(cue, offset, by, base) {
	const {kind, seconds, code} = whenOf(cue, base);
	const to = (/** @type {When} */ when) => withWhen(cue, code && base ? asCode(when, base) : when);
	if (kind === 'go' || kind === 'at') return to({kind, seconds: Math.max(seconds + by, 0)});
	return seconds + by >= 0
		? to({kind: 'after', seconds: seconds + by})
		: to({kind: 'at', seconds: Math.max(offset + by, 0)});
}

/** @param {Message} step @param {TimecodeBase} [base] Its show's. */
export const durationOf = ({duration = 0}, base) =>
	base && isCode(duration) ? secondsOfCode(duration, base.fps) : secondsIn(duration);

/** @param {Message} step */
export const canFade = step => FADING.includes(step.cmd) || step.cmd === 'move';

/** @param {Message} step @param {number} seconds @returns {Message} */
export function withDuration(step, seconds) {
	const duration = Math.max(rounded(seconds), step.cmd === 'move' ? 0.001 : 0);
	return duration ? {...step, duration} : only(step, key => key !== 'duration');
}

/** The longest of its commands'. A loop's lap is no fade. */
export const fadeOf = (/** @type {Message} */ cue, /** @type {TimecodeBase=} */ base) =>
	Math.max(0, ...stepsOf(cue).map(step => (step.loop ? 0 : durationOf(step, base))));

/**
 * Fades of different lengths keep their proportions.
 * @param {Message} cue
 * @param {number} seconds
 * @param {TimecodeBase} [base]
 */
export function withFade(cue, seconds, base) {
	const longest = fadeOf(cue, base);
	/** @param {Message} step */
	const changed = step => {
		if (step.loop || !canFade(step)) return step;
		return withDuration(step, longest ? (durationOf(step, base) * seconds) / longest : seconds);
	};
	return withSteps(cue, stepsOf(cue).map(changed));
}

/** @param {any} shape @returns {Message[]} The texts in it. */
const textsIn = shape =>
	shape?.type === 'text'
		? [shape]
		: [shape?.shape, ...(shape?.shapes ?? [])].filter(Boolean).flatMap(textsIn);

/** @param {Message} cue @returns {string[]} What it spells. */
export const wordsIn = cue =>
	stepsOf(cue).flatMap(({shape}) => textsIn(shape).map(({text}) => text ?? ''));

/** @param {Message} cue @param {number} index Among `wordsIn`. @param {string} text */
export function withWords(cue, index, text) {
	const steps = stepsOf(cue);
	const shape = steps.flatMap(step => textsIn(step.shape))[index];
	const fitted = shape?.fit === 'shrink' && shape.width > 0;
	const laid = fitted ? layOut(text, [shape.width, shape.width * ROOM_UP], shape.size) : {text};
	Object.assign(shape ?? {}, laid);
	return withSteps(cue, steps);
}

/** @param {Message} cue @returns {boolean | undefined} Whether it goes black, or comes back. */
export const blackoutIn = cue => stepsOf(cue).find(({cmd}) => cmd === 'blackout')?.on;

/** @param {Message} cue @param {boolean | undefined} on @param {TimecodeBase} [base] */
export function withBlackout(cue, on, base) {
	const steps = stepsOf(cue).filter(({cmd}) => cmd !== 'blackout');
	if (on !== undefined) steps.push(withDuration({cmd: 'blackout', on}, fadeOf(cue, base)));
	return withSteps(cue, steps);
}

/**
 * Folds commands that were done live into those of a cue.
 * @param {Message} cue @param {Message[]} tweaks @param {TimecodeBase} [base]
 */
export function withTweaks(cue, tweaks, base) {
	const fade = fadeOf(cue, base);
	let steps = stepsOf(cue);
	for (const tweak of tweaks) {
		const own = steps.filter(({name}) => name === tweak.name);
		const last = (/** @type {string[]} */ ...cmds) =>
			own.filter(({cmd}) => cmds.includes(cmd)).at(-1);
		const host = {set: last('spawn', 'set'), morph: last('spawn', 'morph')}[String(tweak.cmd)];
		const spawn = last('spawn');
		const supersedes = ['remove', 'spawn'].includes(tweak.cmd);
		if (host && tweak.cmd === 'set') host.params = {...host.params, ...tweak.params};
		else if (host) host.shape = tweak.shape;
		else {
			const outdated = (/** @type {Message} */ {cmd, param}) =>
				cmd === tweak.cmd && (cmd === 'modulate' ? param === tweak.param : canFade(tweak));
			const stale = supersedes ? own : own.filter(outdated);
			steps = steps.filter(step => !stale.includes(step));
			if (tweak.cmd === 'remove' && spawn && !spawn.replace) continue;
			steps.push(canFade(tweak) && !tweak.loop ? withDuration(tweak, fade) : tweak);
		}
	}
	return withSteps(cue, steps);
}

/** @type {Record<string, string | undefined>} */
const VERBS = {spawn: 'Light', morph: 'Morph to', remove: 'Put out', steer: 'Steer', move: 'Fly'};

/** It ends with the object, as the timeline needs. @param {Message} step @param {string} object */
function modulationWords({param, signal}, object) {
	const what = `${param?.replaceAll('_', ' ') ?? 'anything'} of ${object}`;
	return signal ? `Let ${wordsForSignal(signal)} drive ${what}` : `Stop driving ${what}`;
}

/** @param {Message} step @param {(name: string) => string} [nameOf] */
export function sentenceFor(step, nameOf = name => name) {
	const {cmd, name = step.effect ?? '', shape, params = {}} = step;
	if (cmd === 'clear') return 'Clear the stage';
	if (cmd === 'blackout') return step.on ? 'Blackout' : 'End the blackout';
	if (cmd === 'set')
		return `Set ${Object.keys(params).join(', ').replaceAll('_', ' ')} of ${nameOf(name)}`;
	if (cmd === 'modulate') return modulationWords(step, nameOf(name));
	const verb = VERBS[cmd] ?? cmd[0].toUpperCase() + cmd.slice(1);
	if (cmd === 'morph') return `${verb} ${labelOf(shape.asset ?? shape.type ?? shape, {shape})}`;
	if (cmd !== 'spawn') return `${verb} ${nameOf(name)}`;
	/** @type {Modulator[]} */
	const modulators = step.modulate ?? [];
	const signals = new Set(modulators.flatMap(({signal}) => (signal ? wordsForSignal(signal) : [])));
	const driven = signals.size > 0 ? `, driven by ${[...signals].join(', ')}` : '';
	return `${verb} ${labelOf(name, step)}${driven}`;
}

/**
 * @param {Message} listed One of `show.cues`, whole or not.
 * @param {(name: string) => string} [nameOf]
 */
export function titleOfCue({label, cue_json: cue, cmd, name, wait}, nameOf) {
	if (label) return label;
	const steps = cue ? stepsOf(cue) : [];
	if (steps.length === 0) return [cmd, name].join(' ').trim() || (wait ? 'Wait' : 'Mark');
	return sentenceFor(steps[0], nameOf) + (steps.length > 1 ? `, and ${steps.length - 1} more` : '');
}

// Chooses the signal that drives one parameter.
import {firstAmount, SOUNDS, WAVES} from '../model/modulator.js';
import {ask} from '../ui/dialog.js';
import {fill, h, titleOf, whenChanged} from '../ui/dom.js';
import {labelled} from '../ui/widgets.js';

const FIRST_RATE = 0.5;

// The options that are no signal's name have a `*`, which a name cannot.
const ANOTHER = '*';
const keyOfWave = (/** @type {string} */ type) => `*${type}`;
/** @param {Modulator['signal'] | undefined} signal */
const keyOf = signal =>
	signal && typeof signal !== 'string' ? keyOfWave(signal.type) : (signal ?? '');

/** @param {string} label @param {string[][]} options Each has a value and its words. */
const group = (label, options) =>
	h('optgroup', {label}, ...options.map(([value, text]) => h('option', {value}, text)));

async function askSignalName() {
	const input = h('input', {
		'aria-label': 'Name',
		placeholder: 'Name',
		required: true,
		pattern: '[^*?]+',
		title: 'A name has no * or ?.',
		autocapitalize: 'off',
		autocomplete: 'off',
	});
	const note = h('p', {}, 'What a sensor or a desk calls it. It is 0 until that sends.');
	return (await ask({title: 'Name the signal', verb: 'Use', body: [note, input]}))
		? input.value.trim()
		: '';
}

/** @param {App} app @param {Driven} driven @param {() => void} chosen @returns {Control} */
export function signalPicker({editor, inputs, mirror}, {name, param, spec}, chosen) {
	let choosing = false;
	async function choose() {
		choosing = true;
		const key = select.value === ANOTHER ? await askSignalName() : select.value;
		if (key || select.value !== ANOTHER) {
			const type = WAVES.find(wave => keyOfWave(wave) === key);
			const gesture = editor.beginModulate('signal', name, param);
			gesture.send(({signal: old, amount = firstAmount(spec, mirror.params(name)?.[param])}) => ({
				signal: type ? {type, rate: old?.rate ?? FIRST_RATE} : key || null,
				amount,
			}));
			await gesture.end();
		}
		choosing = false;
		chosen();
	}
	const select = h('select', {onchange: choose});
	const offer = whenChanged((/** @type {string[]} */ names) =>
		fill(
			select,
			h('option', {value: ''}, 'None'),
			group('Sound', Object.entries(SOUNDS)),
			group(
				'Oscillators',
				WAVES.map(type => [keyOfWave(type), titleOf(type)]),
			),
			group('Sensors and desks', [...names.map(key => [key, key]), [ANOTHER, 'Another name…']]),
		),
	);

	function update() {
		if (choosing) return;
		const signal = mirror.modulator(name, param)?.signal;
		const named = typeof signal === 'string' ? [signal] : [];
		const names = new Set([...Object.keys(inputs.latest.signals), ...named]);
		offer([...names].filter(key => !Object.hasOwn(SOUNDS, key)).sort());
		if (select.value !== keyOf(signal)) select.value = keyOf(signal);
	}
	return {element: labelled('Signal', select), update};
}

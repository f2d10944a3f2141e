// The fields of one parameter's modulator.
import {amountSpec} from '../model/modulator.js';
import {taperFor} from '../model/taper.js';
import {bind} from '../ui/control.js';
import {h, titleOf} from '../ui/dom.js';
import {widgets} from '../ui/widgets.js';
import {signalPicker} from './signal_picker.js';

/** @type {Spec} */
const RATE = {type: 'number', default: 1, min: 0.001, max: 100, unit: 'Hz'};
/** @type {Spec} Typing goes further than the fader. */
const EASING = {
	type: 'number',
	default: 0,
	min: 0,
	max: 600,
	unit: 'seconds',
	taper: taperFor({type: 'number', default: 0.3, min: 0, max: 5}),
};

/** @param {App} app @param {Driven} driven @param {() => void} grown @returns {Control} */
export function modulatorForm(app, driven, grown) {
	const {editor, inputs, mirror} = app;
	const {name, param, spec} = driven;
	const current = () => mirror.modulator(name, param);

	/**
	 * @param {string} label @param {Spec} of
	 * @param {(modulator: Message) => any} read
	 * @param {(value: any, modulator: Message) => Message} [change] The fields that a value makes.
	 */
	function field(label, of, read, change = value => ({[label.toLowerCase()]: value})) {
		const begin = () => {
			const gesture = editor.beginModulate(label.toLowerCase(), name, param);
			/** @param {any} value */
			const send = value => {
				// Another phone may have ended it.
				if (current()) gesture.send(before => (before.signal ? change(value, before) : {}));
			};
			return {send, end: gesture.end};
		};
		const get = () => current() && read(current() ?? {});
		const makeWidget = /** @type {NonNullable<typeof widgets.number>} */ (widgets[of.type]);
		return bind({get, begin}, edit =>
			makeWidget(of.unit ? `${label} (${of.unit})` : label, of, edit),
		);
	}
	const rate = field(
		'Rate',
		RATE,
		({signal}) => signal.rate ?? RATE.default,
		(value, {signal}) => ({signal: {type: signal.type, rate: value}}),
	);
	const fields = [
		field('Amount', amountSpec(spec), ({amount}) => amount),
		rate,
		field('Attack', EASING, ({attack}) => attack ?? 0),
		field('Release', EASING, ({release}) => release ?? 0),
	];

	const picker = signalPicker(app, driven, () => {
		update();
		grown();
	});
	const deaf = h(
		'p',
		{class: 'note'},
		'hearth is not listening. Start it with ',
		h('code', {}, '--audio'),
	);
	const element = h(
		'div',
		{class: 'modulator', role: 'group', 'aria-label': `What drives ${titleOf(param)}`},
		h('div', {class: 'bars'}, picker.element, deaf, ...fields.map(row => row.element)),
	);

	function update() {
		const signal = current()?.signal;
		picker.update();
		for (const row of fields) {
			row.element.hidden = !signal || (row === rate && typeof signal === 'string');
			row.update();
		}
		deaf.hidden = !String(signal).startsWith('audio.') || inputs.sources('audio').length > 0;
	}

	inputs.read().then(update); // for the sensors that have spoken since
	return {element, update};
}

// A widget for each type that `describe` can name.
import {clamp, taperFor, tidy} from '../model/taper.js';
import {fill, h, titleOf, whenChanged} from './dom.js';
import {fader} from './fader.js';

/** @typedef {(label: string, spec: Spec, edit: Edit<any>) => Widget<any>} MakeWidget */

/** @param {Edit<any>} edit @param {any} value */
function commit(edit, value) {
	edit.change(value);
	edit.finish();
}

/** A fader, and beside it the number, which can be typed. */
function number(
	/** @type {string} */ label,
	/** @type {Spec} */ spec,
	/** @type {Edit<number>} */ edit,
) {
	const round = spec.type === 'integer' ? Math.round : Number;
	const format = (/** @type {number} */ value) =>
		String(Math.abs(value) >= 100 ? Math.round(value) : tidy(value));
	const bar = fader(
		{label, taper: spec.taper ?? taperFor(spec), format},
		{
			change: value => {
				readout.value = format(value);
				edit.change(value);
			},
			finish: edit.finish,
		},
	);
	let shown = '';
	let typing = false;
	const readout = h('input', {
		class: 'readout',
		'aria-label': `${label}, as a number`,
		autocomplete: 'off',
		inputmode: spec.min < 0 ? 'text' : 'decimal', // iOS's decimal pad has no minus
		onfocus: () => readout.select(),
		oninput: () => (typing = true),
		onblur: () => putBack(),
		onchange: () => {
			const typed = Number(readout.value.replace(',', '.').trim() || NaN);
			const value = clamp(round(typed), spec.min, spec.max);
			putBack();
			if (Number.isNaN(typed)) return;
			readout.value = format(value);
			commit(edit, value);
		},
	});
	function putBack() {
		typing = false;
		readout.value = shown;
	}
	return {
		element: h('div', {class: 'bar'}, bar.element, readout),
		show(/** @type {number} */ value) {
			bar.show(value);
			shown = format(value);
			if (typing || readout.value === shown) return;
			readout.value = shown;
			if (document.activeElement === readout) readout.select();
		},
	};
}

/** @type {MakeWidget} */
function vector(label, spec, edit) {
	let values = [0, 0, 0];
	const parts = (spec.axes ?? ['x', 'y', 'z']).map((axis, i) =>
		number(
			`${label} ${axis}`,
			{...spec, default: spec.default?.[i] ?? 0},
			{
				change: value => edit.change((values = values.map((old, j) => (j === i ? value : old)))),
				finish: edit.finish,
			},
		),
	);
	return {
		element: h('div', {class: 'bars'}, ...parts.map(part => part.element)),
		show(next) {
			values = parts.map((_, i) => next[i] ?? 0);
			parts.forEach((part, i) => part.show(values[i]));
		},
	};
}

/** @param {string} label @param {HTMLElement} input */
export const labelled = (label, input) =>
	h('label', {class: 'bar field'}, h('span', {}, label), input);

/** @type {MakeWidget} */
function color(label, _, edit) {
	const channels = () =>
		[1, 3, 5].map(at => tidy(parseInt(input.value.slice(at, at + 2), 16) / 255));
	const input = h('input', {
		type: 'color',
		oninput: () => edit.change(channels()),
		onchange: edit.finish,
		onblur: edit.finish,
	});
	return {
		element: labelled(label, input),
		show(/** @type {number[]} */ rgb) {
			const pairs = rgb.map(channel =>
				Math.round(channel * 255)
					.toString(16)
					.padStart(2, '0'),
			);
			input.value = `#${pairs.join('')}`;
		},
	};
}

/** @type {MakeWidget} */
function boolean(label, _, edit) {
	const input = h('input', {
		type: 'checkbox',
		role: 'switch',
		onchange: () => commit(edit, input.checked),
	});
	return {element: labelled(label, input), show: value => void (input.checked = value)};
}

/** @type {MakeWidget} */
function choice(label, spec, edit) {
	const select = h('select', {onchange: () => commit(edit, select.value)});
	const offer = whenChanged((/** @type {string[]} */ choices) =>
		fill(
			select,
			...choices.map(value =>
				h('option', {value}, spec.type === 'choice' ? titleOf(value) : value || 'None'),
			),
		),
	);
	return {
		element: labelled(label, select),
		show(value) {
			offer([...new Set([...(spec.choices ?? []), value])]);
			select.value = value;
		},
	};
}

/** Text belongs to the user only from the first key until it is entered. @returns {MakeWidget} */
const typed = (/** @type {'input' | 'textarea'} */ tag) => (label, _, edit) => {
	let typing = false;
	const field = h(tag, {
		rows: tag === 'textarea' && 1,
		autocapitalize: 'off',
		spellcheck: 'false',
		oninput: () => (typing = true),
		onblur: () => (typing = false),
		onchange: () => {
			typing = false;
			commit(edit, field.value);
		},
	});
	return {
		element: labelled(label, field),
		show: value => void (typing || field.value === value || (field.value = value)),
	};
};

/** @type {Record<string, MakeWidget | undefined>} */
export const widgets = {
	number,
	integer: number,
	vector,
	angles: vector,
	color,
	boolean,
	choice,
	string: typed('input'),
	lines: typed('textarea'),
	image: choice,
	asset: choice,
};

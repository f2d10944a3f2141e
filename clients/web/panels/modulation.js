// What lets a signal drive one parameter: a button beside its control, and a meter under it.
import {wordsForSignal} from '../model/modulator.js';
import {iconButton} from '../ui/button.js';
import {fill, h, setText, titleOf} from '../ui/dom.js';
import {meter} from '../ui/meter.js';
import {modulatorForm} from './modulator_form.js';

/** @type {(() => void) | null} Only one form is open at a time. */
let foldOpen = null;

/**
 * @param {App} app
 * @param {Driven} driven
 * @param {Control} control The parameter's own.
 * @returns {Control}
 */
export function withSignal(app, driven, control) {
	const {inputs, mirror} = app;
	const {name, param} = driven;
	const label = titleOf(param);
	const [caption, bar] = [h('span'), meter(`Level of the signal for ${label}`)];
	const strip = h('div', {class: 'level'}, caption, bar.element);
	const drawer = h('div');
	const opener = iconButton('wave', `Signal for ${label}`, toggle);
	opener.setAttribute('aria-expanded', 'false');
	const element = h(
		'div',
		{class: 'drivable'},
		control.element,
		opener,
		h('div', {}, strip, drawer),
	);
	/** @type {Control | null} */
	let form = null;

	/** @param {Control | null} next */
	function hold(next) {
		form = next;
		fill(drawer, form?.element);
		opener.setAttribute('aria-expanded', String(Boolean(form)));
		update();
	}

	function toggle() {
		const opens = !form;
		foldOpen?.();
		foldOpen = opens ? () => hold(null) : null;
		if (!opens) return;
		hold(modulatorForm(app, driven, reveal));
		reveal();
	}

	/** Where there is no room for all of it, its top counts. */
	function reveal() {
		element.scrollIntoView({block: 'nearest'});
		control.element.scrollIntoView({block: 'nearest'});
	}

	function paint() {
		const {levels, signals} = inputs.latest;
		const signal = mirror.modulator(name, param)?.signal;
		// In a crowded scene the server meters only the newest objects.
		const level = levels[name]?.[param] ?? signals[String(signal)];
		bar.show(typeof level === 'number' ? level : 0);
	}

	function update() {
		const modulator = mirror.modulator(name, param);
		control.update();
		strip.hidden = !modulator;
		element.classList.toggle('driven', Boolean(modulator));
		if (modulator) setText(caption, wordsForSignal(modulator.signal));
		form?.update();
	}

	inputs.watch(strip, paint);
	return {element, update};
}

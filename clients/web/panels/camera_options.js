// What can be done with a camera: how it is keyed, and showing it the empty room.
import {button} from '../ui/button.js';
import {h} from '../ui/dom.js';
import {once} from '../ui/slip.js';
import {switchRow} from '../ui/switch.js';
import {tell} from '../ui/toast.js';
import {labelled} from '../ui/widgets.js';

/** @type {Record<string, string>} */
const KEYS = {
	difference: 'What comes in',
	motion: 'What moves',
	light: 'What is light',
	dark: 'What is dark',
	alpha: 'What is opaque',
};

/** @param {App} app @param {() => string | undefined} source */
export function learnButton({editor}, source) {
	async function learn() {
		if (await editor.run({cmd: 'video.learn', source: source() || undefined}))
			tell('The camera’s next picture is the empty room');
	}
	return h(
		'div',
		{class: 'row quiet'},
		button('Learn the empty room', once(learn), {icon: 'camera'}),
	);
}

/** @param {App} app @param {() => void} changed */
export function cameraOptions(app, changed) {
	const key = h(
		'select',
		{onchange: changed},
		...Object.entries(KEYS).map(([value, text]) => h('option', {value}, text)),
	);
	const mirror = switchRow('Mirror', changed);
	const learn = learnButton(app, () => app.draft.shape?.source);
	const element = h(
		'div',
		{class: 'stack'},
		h('div', {class: 'bars'}, labelled('Burn', key), mirror.element),
		learn,
	);
	return {
		element,

		/** @param {string} source @returns {Shape} */
		shapeOf: source => ({type: 'video', source, key: key.value, mirror: mirror.input.checked}),

		update() {
			element.hidden = app.draft.shape?.type !== 'video';
			learn.hidden = key.value !== 'difference';
		},
	};
}

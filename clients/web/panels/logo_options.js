// What can be done with the logo that is chosen: how it is read and laid, and deleting it.
import {button} from '../ui/button.js';
import {confirm} from '../ui/dialog.js';
import {h} from '../ui/dom.js';
import {once} from '../ui/slip.js';
import {switchRow} from '../ui/switch.js';

/** @param {App} app @param {() => void} changed */
export function logoOptions({draft, editor}, changed) {
	const whole = switchRow('Take the whole picture, as a poster', changed);
	const mask = switchRow('Lay it over the whole stage', changed);
	async function discard() {
		const name = draft.shape?.asset;
		const note = 'Designs and shows that use it will no longer load.';
		if (await confirm(`Delete “${name}”?`, 'Delete', note))
			await editor.run({cmd: 'asset.delete', name});
	}
	return {
		element: h(
			'div',
			{class: 'stack'},
			h('div', {class: 'bars'}, whole.element, mask.element),
			h('div', {class: 'row quiet'}, button('Delete this logo', once(discard), {icon: 'trash'})),
		),

		/** @param {string} asset @returns {Shape} */
		shapeOf: asset => ({
			type: 'image',
			asset,
			...(whole.input.checked && {ink: 'opaque'}),
			...(mask.input.checked && {frame: true}),
		}),
	};
}

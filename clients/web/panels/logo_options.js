// What can be done with the logo that is chosen: how it is read and laid, and deleting it.
import {button} from '../ui/button.js';
import {confirm} from '../ui/dialog.js';
import {h} from '../ui/dom.js';
import {once} from '../ui/slip.js';
import {switchRow} from '../ui/switch.js';
import {inks} from './inks.js';

/** @param {App} app @param {() => void} changed */
export function logoOptions(app, changed) {
	const {draft, editor} = app;
	const burning = inks(app, changed);
	const mask = switchRow('Lay it over the whole stage', changed);
	async function discard() {
		const name = draft.shape?.asset;
		const note = 'Designs and shows that use it will no longer load.';
		if (await confirm(`Delete “${name}”?`, 'Delete', note))
			await editor.run({cmd: 'asset.delete', name});
	}
	const element = h(
		'div',
		{class: 'stack'},
		burning.element,
		h('div', {class: 'bars'}, mask.element),
		h('div', {class: 'row quiet'}, button('Delete this logo', once(discard), {icon: 'trash'})),
	);
	return {
		element,

		/** @param {string} asset @returns {Shape} */
		shapeOf(asset) {
			const ink = burning.choiceFor(asset);
			return {
				type: 'image',
				asset,
				...(ink !== 'auto' && {ink}),
				...(mask.input.checked && {frame: true}),
			};
		},
		update() {
			element.hidden = !draft.shape?.asset;
			burning.update(draft.shape?.asset);
		},
	};
}

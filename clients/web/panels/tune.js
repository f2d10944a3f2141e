// Every parameter of the selected object, or of the stage.
import {button} from '../ui/button.js';
import {askName} from '../ui/dialog.js';
import {h} from '../ui/dom.js';
import {tell} from '../ui/toast.js';
import {objectControls} from './controls.js';
import {picturesIn} from './logo.js';

/** @param {App} app */
async function savePreset({editor, selection}) {
	const from = selection.name;
	/** @type {{name: string}[] | undefined} */
	const presets = (await editor.run({cmd: 'preset.list'}))?.presets;
	const name =
		presets &&
		(await askName(
			'Save as a preset',
			presets.map(preset => preset.name),
		));
	if (name && (await editor.run({cmd: 'preset.save', name, from}))) tell(`Saved “${name}”`);
}

/** @type {Panel} */
export const tune = {
	label: 'Tune',
	icon: 'tune',
	build(app) {
		const {catalog, editor, selection} = app;
		const burst = button('Burst', () => editor.run({cmd: 'burst', name: selection.name}), {
			icon: 'burst',
		});
		const actions = h(
			'div',
			{class: 'row quiet'},
			burst,
			button('Preset', () => savePreset(app), {icon: 'save'}),
			button('Put out', () => editor.remove(selection.name), {icon: 'trash'}),
		);
		const controls = objectControls(app, actions);
		/** @type {string[]} */
		let pictures = [];

		function update() {
			const {name, object} = selection;
			actions.hidden = !object;
			burst.hidden = !catalog.effects[object?.effect ?? '']?.bursts;
			controls.update(name, !object || object.shape.asset ? pictures : []);
		}

		return {
			body: [controls.element],
			async open() {
				pictures = picturesIn(await editor.run({cmd: 'asset.list'}));
				update();
			},
			update,
		};
	},
};

// Every parameter of the selected object, or of the stage.
import {isFlammable, isTorch} from '../model/burning.js';
import {button} from '../ui/button.js';
import {askName} from '../ui/dialog.js';
import {h, setText} from '../ui/dom.js';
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

/** Lights and douses the selected solid or torch. @param {App} app */
function burnActions({editor, selection}) {
	/** @param {string} cmd @param {string} needless */
	async function run(cmd, needless) {
		const {name} = selection;
		if ((await editor.run({cmd, name}))?.matched === 0) tell(`“${name}” ${needless}`);
	}
	const ignite = button('', () => run('ignite', 'is alight already'), {icon: 'match'});
	const douse = button('', () => run('douse', 'is not alight'), {icon: 'water'});
	const element = h('div', {class: 'row quiet'}, ignite, douse);
	return {
		element,
		update() {
			const torch = isTorch(selection.object);
			element.hidden = !torch && !isFlammable(selection.object);
			setText(ignite.children[1], torch ? 'Relight' : 'Ignite');
			setText(douse.children[1], torch ? 'Snuff' : 'Douse');
		},
	};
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
		const burn = burnActions(app);
		const remove = button('', () => editor.remove(selection.name), {icon: 'trash'});
		const preset = button('Preset', () => savePreset(app), {icon: 'save'});
		const actions = h(
			'div',
			{class: 'stack actions'},
			burn.element,
			h('div', {class: 'row quiet'}, burst, preset, remove),
		);
		const controls = objectControls(app, actions);
		/** @type {string[]} */
		let pictures = [];

		function update() {
			const {name, object} = selection;
			actions.hidden = !object;
			burn.update();
			// Beside Douse, “Put out” would seem to mean the same.
			setText(remove.children[1], burn.element.hidden ? 'Put out' : 'Remove');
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

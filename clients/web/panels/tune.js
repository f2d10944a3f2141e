// Every parameter of the selected object, or of the stage.
import {isFlammable, isTorch} from '../model/burning.js';
import {button} from '../ui/button.js';
import {askName} from '../ui/dialog.js';
import {h, setText} from '../ui/dom.js';
import {once, settle} from '../ui/slip.js';
import {tell} from '../ui/toast.js';
import {objectControls} from './controls.js';

/** @param {App} app */
async function savePreset({editor, selection, stored}) {
	const from = selection.name;
	const name = await askName('Save as a preset', () => stored.names('preset'));
	if (name && (await editor.run({cmd: 'preset.save', name, from}))) tell(`Saved “${name}”`);
}

/** Lights and douses the selected solid or torch. @param {App} app */
function burnActions({editor, selection}) {
	/** @param {string} cmd @param {string} needless */
	async function run(cmd, needless) {
		const {name} = selection;
		if ((await editor.run({cmd, name}))?.matched === 0) tell(`“${editor.label(name)}” ${needless}`);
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
		const {catalog, editor, selection, stored} = app;
		const burst = button('Burst', () => editor.run({cmd: 'burst', name: selection.name}), {
			icon: 'burst',
		});
		const burn = burnActions(app);
		/** Another object's controls are about to come under the finger. */
		function putOut() {
			settle(controls.element);
			return editor.remove(selection.name);
		}
		const remove = button('', once(putOut), {icon: 'trash'});
		const preset = button(
			'Preset',
			once(() => savePreset(app)),
			{icon: 'save'},
		);
		const actions = h(
			'div',
			{class: 'stack actions'},
			burn.element,
			h('div', {class: 'row quiet'}, burst, preset, remove),
		);
		const controls = objectControls(app, actions);

		function update() {
			const {name, object} = selection;
			actions.hidden = !object;
			burn.update();
			// Beside Douse, “Put out” would seem to mean the same.
			setText(remove.children[1], burn.element.hidden ? 'Put out' : 'Remove');
			burst.hidden = !catalog.effects[object?.effect ?? '']?.bursts;
			controls.update(name, !object || object.shape.asset ? stored.pictures : []);
		}

		return {body: [controls.element], open: () => stored.read(['asset']), update};
	},
};

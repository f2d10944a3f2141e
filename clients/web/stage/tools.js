// The operator's stage, and the row of tools under it.
import {Camera} from '../model/camera.js';
import {button, iconButton} from '../ui/button.js';
import {h, setPressed} from '../ui/dom.js';
import {hint, tell} from '../ui/toast.js';
import {drawTool} from './draw.js';
import {placeTool} from './place.js';
import {steerTool} from './steer.js';
import {Surface} from './surface.js';

/** @param {App} app @param {Point} at */
async function light({catalog, draft, editor, mirror, selection}, at) {
	const {params, presets} = catalog.effects[draft.look.effect];
	const depth = (presets[draft.look.preset ?? '']?.params.position ?? params.position.default)[2];
	const [x, y, z] = mirror.stage.camera_target ?? [0, 0, 0];
	const position = new Camera(mirror.stage).unproject(at, [x, y, z + depth]);
	selection.choose(await editor.spawn({params: {position}, ...draft.fields}));
}

/** @param {App} app */
function history({editor}) {
	/** @param {boolean} forth */
	async function travel(forth) {
		const label = await (forth ? editor.redo() : editor.undo());
		if (label) tell(`${forth ? 'Redone' : 'Undone'}: ${label}`);
	}
	const undo = iconButton('undo', 'Undo', () => travel(false));
	const redo = iconButton('redo', 'Redo', () => travel(true));
	const update = () => {
		undo.disabled = editor.done.length === 0;
		redo.disabled = editor.undone.length === 0;
	};
	editor.changed.listen(update);
	update();

	document.addEventListener('keydown', event => {
		const typing = document.activeElement?.matches('textarea, input:not([type])');
		if (typing || event.key.toLowerCase() !== 'z' || !(event.ctrlKey || event.metaKey)) return;
		event.preventDefault();
		travel(event.shiftKey);
	});
	return [undo, redo];
}

/** @param {App} app */
export function stageWithTools(app) {
	const tools = [
		steerTool(app.connection, (at, inside) => inside && light(app, at)),
		placeTool(app),
		drawTool(app),
	];
	const surface = new Surface(app.connection, tools[0]);
	const buttons = tools.map(tool => button(tool.label, () => use(tool), {icon: tool.icon}));

	/** @param {Tool} tool */
	function use(tool) {
		surface.use(tool);
		hint.textContent = tool.hint;
		buttons.forEach((choice, i) => setPressed(choice, tools[i] === tool));
	}
	use(tools[0]);
	surface.element.append(hint);
	surface.element.addEventListener('pointerdown', () => hint.replaceChildren());
	app.mirror.changed.listen(surface.repaint);
	app.selection.changed.listen(surface.repaint);

	return [
		surface.element,
		h(
			'div',
			{class: 'tools'},
			h('div', {class: 'segments', role: 'group', 'aria-label': 'Tool'}, ...buttons),
			...history(app),
		),
	];
}

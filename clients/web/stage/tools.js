// The operator's stage, and the row of tools under it.
import {isFlammable, isTorch} from '../model/burning.js';
import {Camera} from '../model/camera.js';
import {iconButton} from '../ui/button.js';
import {h} from '../ui/dom.js';
import {complain, hint, tell} from '../ui/toast.js';
import {drawTool} from './draw.js';
import {kindlingTool} from './kindling.js';
import {toolPicker} from './picker.js';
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
function matchAndWater({connection, mirror}) {
	const noFuel = () =>
		tell(
			[...mirror.objects.values()].some(object => isFlammable(object) || isTorch(object))
				? 'Nothing flammable is there, or it is alight already'
				: 'Nothing is flammable yet. Create a Solid of Paper or Wood.',
		);
	const noFire = () => tell('Water puts out burning solids and torches, and none is there');
	return [
		kindlingTool(connection, 'match', noFuel, complain),
		kindlingTool(connection, 'water', noFire, complain),
	];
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
		...matchAndWater(app),
	];
	const surface = new Surface(app.connection, tools[0]);
	const picker = toolPicker(surface, tools, hint);
	surface.element.append(hint);
	surface.element.addEventListener('pointerdown', () => hint.replaceChildren());
	app.mirror.changed.listen(surface.repaint);
	app.selection.changed.listen(surface.repaint);

	return [surface.element, h('div', {class: 'tools'}, picker.element, ...history(app))];
}

// The operator's stage, and the row of tools under it.
import {isFlammable, isTorch} from '../model/burning.js';
import {h} from '../ui/dom.js';
import {complain, hint, tell} from '../ui/toast.js';
import {undoButton} from '../ui/undo.js';
import {drawTool} from './draw.js';
import {kindlingTool} from './kindling.js';
import {toolPicker} from './picker.js';
import {placeTool} from './place.js';
import {steerTool} from './steer.js';
import {Surface} from './surface.js';

const PASSING_SECONDS = 3;

/** A show's Stop would leave the fire burning, so during one it passes. */
async function light(/** @type {App} */ {composer, playback}, /** @type {Point} */ at) {
	const passes = playback.underway && !playback.editing;
	if ((await composer.light(at, passes ? {lifetime: PASSING_SECONDS} : {})) && passes)
		tell('During a show a tap’s fire soon goes out. Light makes one that stays.');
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
export function stageWithTools(app) {
	const tools = [
		steerTool(app.connection, (at, inside) => inside && light(app, at)),
		placeTool(app),
		drawTool(app),
		...matchAndWater(app),
	];
	const surface = new Surface(app.connection, app.view, tools[0]);
	const picker = toolPicker(surface, tools, hint);
	surface.element.append(hint);
	surface.element.addEventListener('pointerdown', () => hint.replaceChildren());
	app.mirror.changed.listen(surface.repaint);
	app.selection.changed.listen(surface.repaint);

	return [
		surface.element,
		h(
			'div',
			{class: 'tools'},
			picker.element,
			undoButton(app.history, 'back', 'Undo'),
			undoButton(app.history, 'forth', 'Redo'),
		),
	];
}

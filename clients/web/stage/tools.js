// The operator's stage, and the row of tools under it.
import {isFlammable, isTorch} from '../model/burning.js';
import {h} from '../ui/dom.js';
import {DOUBLE_TAP_MS} from '../ui/slip.js';
import {complain, hint, tell} from '../ui/toast.js';
import {undoButton} from '../ui/undo.js';
import {drawTool} from './draw.js';
import {kindlingTool} from './kindling.js';
import {lightMarks} from './lights.js';
import {lifetimeOfTap} from './passing.js';
import {toolPicker} from './picker.js';
import {placeTool} from './place.js';
import {steerTool} from './steer.js';
import {Surface} from './surface.js';

const SAME_SPOT = 0.2;

/** A double tap lights one fire. @param {App} app @returns {Tool['tap']} */
function lighter(app) {
	let last = {at: [0, 0], time: -Infinity};
	return (at, inside) => {
		const time = performance.now();
		const near = Math.hypot(at[0] - last.at[0], at[1] - last.at[1]) < SAME_SPOT;
		const undone = app.history.undone.length > 0;
		if (!inside || (near && !undone && time - last.time < DOUBLE_TAP_MS)) return;
		last = {at, time};
		app.composer.light(at, lifetimeOfTap(app));
	};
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
		steerTool(app.connection, lighter(app)),
		placeTool(app),
		drawTool(app),
		...matchAndWater(app),
	];
	const surface = new Surface(app.connection, app.view, tools[0]);
	const picker = toolPicker(surface, tools, hint);
	surface.element.append(hint);
	if (app.lights.all.length > 0) surface.layOver(lightMarks(app));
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

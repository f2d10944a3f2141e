// The tool that sets a stroke alight when the finger lifts.
import {Camera} from '../model/camera.js';
import {around, line} from './marks.js';
import {lifetimeOfTap} from './passing.js';

const LEAST_STEP = 0.03;
const MOST_POINTS = 2000;
const RADIUS = 0.05;

/** @param {App} app @returns {Tool} */
export function drawTool(app) {
	const {catalog, draft, editor, mirror, selection, view} = app;
	/** @type {Point[]} */
	let stroke = [];

	/** @param {Point[]} seen */
	async function burn(seen) {
		const camera = new Camera(mirror.stage);
		const position = camera.unproject(around(seen).centre);
		const points = seen.map(at => camera.offset(camera.unproject(at), position));
		const {effect, preset = ''} = draft.look;
		const own = catalog.effects[effect].presets[preset]?.shape; // a fuse stays as thin as it is
		const radius =
			(own?.type === 'path' ? own.radius : RADIUS) / camera.project(position).magnification;
		const rotation = [0, mirror.stage.camera_orbit ?? 0, 0];
		selection.choose(
			await editor.spawn({
				...draft.look,
				...(seen.length === 1 && lifetimeOfTap(app)),
				shape: {type: 'path', points, radius},
				params: {position, rotation, scale: 1},
			}),
		);
	}

	return {
		label: 'Draw',
		icon: 'draw',
		hint: 'Draw a stroke, and it burns',
		cancel: () => (stroke = []),
		touch([finger, second]) {
			const at = finger && view.within(finger, [RADIUS, RADIUS]);
			const last = stroke.at(-1);
			if (!at) {
				if (last) burn(stroke);
				stroke = [];
			} else if (
				!second &&
				stroke.length < MOST_POINTS &&
				(!last || Math.hypot(at[0] - last[0], at[1] - last[1]) >= LEAST_STEP)
			) {
				stroke.push(at);
			}
		},
		marks: () => line(stroke),
	};
}

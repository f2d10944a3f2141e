// The tool that selects, moves, sizes and turns. A drag that starts on nothing moves what is
// selected, so that the finger need not hide it.
import {Camera} from '../model/camera.js';
import {frameOf} from '../model/frame.js';
import {labelOf} from '../model/label.js';
import {clamp} from '../model/taper.js';
import {brackets, ring} from './marks.js';

const DEGREES = 180 / Math.PI;
const LEAST_AREA = 0.04; // a smaller thing is as good as hit from a finger’s width away
const IN_SIGHT = 0.1; // how far inside the picture a drag leaves a thing’s middle
const FINGER_REACH = 0.2;
const TWIST_SLOP_DEGREES = 12; // a pinch is never quite straight
const WHEEL_REST_MS = 250;

/** The middle of the first two fingers, and their span and slant. @param {Point[]} fingers */
function handOf([a, b = a]) {
	return {
		middle: [(a[0] + b[0]) / 2, (a[1] + b[1]) / 2],
		span: Math.hypot(b[0] - a[0], b[1] - a[1]),
		slant: Math.atan2(b[1] - a[1], b[0] - a[0]) * DEGREES,
	};
}

/**
 * What fingers that have moved from `from` to `to` make of an object's placing.
 * @param {Params} start @param {Point[]} from @param {Point[]} to @param {Camera} camera
 * @returns {Params}
 */
function carried({position, scale, rotation}, from, to, camera) {
	const [before, after] = [handOf(from), handOf(to)];
	const [x, y] = camera
		.project(position)
		.seen.map((at, i) => at + after.middle[i] - before.middle[i]);
	const twist = ((after.slant - before.slant + 540) % 360) - 180;
	const turn = twist - clamp(twist, -TWIST_SLOP_DEGREES, TWIST_SLOP_DEGREES);
	return {
		position: camera.unproject([x, y], position),
		scale: before.span > 0 ? (scale * after.span) / before.span : scale,
		rotation: [rotation[0], rotation[1], rotation[2] + turn],
	};
}

/** What is under a finger, best first: small things before large, and then what is only near. */
function under(/** @type {Mirror} */ mirror, /** @type {Point} */ at) {
	const camera = new Camera(mirror.stage);
	return [...mirror.objects]
		.filter(([, {brief}]) => !brief)
		.map(([name, object]) => {
			const {area, outside} = frameOf(object, camera);
			const slop = area < LEAST_AREA ? FINGER_REACH / 2 : 0;
			return {name, area, away: Math.max(outside(at) - slop, 0)};
		})
		.filter(({away}) => away <= FINGER_REACH)
		.sort((a, b) => a.away - b.away || a.area - b.area);
}

/** @param {SceneObject} object @param {Params} placing @param {Camera} camera @param {View} view */
function keptInSight(object, placing, camera, view) {
	const {centre} = frameOf({...object, params: placing}, camera);
	const inside = view.within(centre, [IN_SIGHT, 0]);
	const [x, y] = camera.project(placing.position).seen.map((at, i) => at + inside[i] - centre[i]);
	return {...placing, position: camera.unproject([x, y], placing.position)};
}

/** @param {App} app @returns {Tool} */
export function placeTool({catalog, editor, mirror, selection, view}) {
	/** @type {{gesture: Gesture<Params>, start: Params, now: Params, from: Point[]} | null} */
	let grip = null;
	/** @type {Timer} */
	let wheelTimer;

	/** A drag keeps to what is selected, unless it starts beside that and on something smaller. */
	function pickToDrag(/** @type {Point} */ at) {
		const found = under(mirror, at);
		const held = selection.isDeliberate && found.find(({name}) => name === selection.name);
		if (!held || (held.away > 0 && found[0].away === 0 && found[0].area < held.area))
			selection.choose(found[0]?.name, true);
	}

	/** @param {Point[]} from */
	function grab(from) {
		const {name, object} = selection;
		if (!object) return null;
		const start = grip?.now ?? {...object.params};
		const gesture =
			grip?.gesture ??
			editor.beginSet(`place ${labelOf(name, object)}`, [name], ['position', 'scale', 'rotation']);
		return (grip = {gesture, start, now: start, from});
	}

	/** @param {Params} placing */
	function send({position, scale, rotation}) {
		if (!grip || !selection.object) return;
		const {min, max} = catalog.effects[selection.object.effect].params.scale;
		grip.now = {position, scale: clamp(scale, min, max), rotation};
		grip.gesture.send(grip.now);
	}

	function release() {
		grip?.gesture.end();
		grip = null;
	}

	return {
		label: 'Place',
		icon: 'place',
		hint: 'Tap to select · Drag to move · Pinch to size',
		tap: at => selection.choose(under(mirror, at)[0]?.name, true),
		touch(fingers) {
			clearTimeout(wheelTimer);
			if (fingers.length === 0) return release();
			if (!grip) pickToDrag(fingers[0]);
			if (grip?.from.length !== fingers.length) grab(fingers);
			else if (String(fingers) !== String(grip.from) || grip.now !== grip.start) {
				const [camera, {object}] = [new Camera(mirror.stage), selection];
				const placing = carried(grip.start, grip.from, fingers, camera);
				if (object) send(keptInSight(object, placing, camera, view));
			}
		},
		zoom(factor) {
			const now = grab([])?.now;
			if (now) send({...now, scale: now.scale * factor});
			clearTimeout(wheelTimer);
			wheelTimer = setTimeout(release, WHEEL_REST_MS);
		},
		marks() {
			const {object} = selection;
			if (!object) return '';
			const params = grip?.now ?? object.params;
			const frame = frameOf({...object, params}, new Camera(mirror.stage));
			const nearest = view.within(frame.centre);
			// What lies off the picture is marked at the edge, and a drag brings it back.
			return frame.outside(nearest) > 0 ? ring(nearest, IN_SIGHT) : brackets(frame.corners);
		},
	};
}

// Where an object is in the picture.
import {around} from '../stage/marks.js';
import {turned} from './camera.js';
import {boundsOfWords} from './words.js';

const MARGIN = 0.06;

/** The frame round an object's bounds. @param {SceneObject} object @param {Camera} camera */
export function frameOf({bounds, shape, params: {position, rotation, scale}}, camera) {
	const box = bounds ?? (shape.type === 'text' ? boundsOfWords(shape) : null);
	const slant = rotation[2];
	const {centre, half} = around(
		Array.from({length: 8}, (_, corner) => {
			const own = [0, 1, 2].map(i => box?.[(corner >> i) & 1 ? 'max' : 'min'][i] ?? 0);
			const point = [0, 1, 2].reduce((at, axis) => turned(at, rotation[axis], axis), own);
			return turned(camera.project(point.map((at, i) => at * scale + position[i])).seen, -slant);
		}),
	);
	const [cx, cy] = centre;
	const [hx, hy] = half.map(reach => reach + MARGIN);
	const corners = [-1, 1, 1, -1].map((side, i) =>
		turned([cx + side * hx, cy + (i < 2 ? -hy : hy)], slant),
	);
	return {
		corners,
		/** The upright box round those. */
		...around(corners),
		area: 4 * hx * hy,
		/** How far a place is outside it. @param {Point} at */
		outside(at) {
			const [x, y] = turned(at, -slant);
			return Math.hypot(Math.max(Math.abs(x - cx) - hx, 0), Math.max(Math.abs(y - cy) - hy, 0));
		},
	};
}

/** The area that two upright boxes share. @param {Box} a @param {Box} b */
export function overlap(a, b) {
	const [across, up] = [0, 1].map(
		i =>
			Math.min(a.centre[i] + a.half[i], b.centre[i] + b.half[i]) -
			Math.max(a.centre[i] - a.half[i], b.centre[i] - b.half[i]),
	);
	return Math.max(across, 0) * Math.max(up, 0);
}

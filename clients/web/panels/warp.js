// The projector's frame as the audience sees it, with handles to drag and arrows to nudge them.
import {parts} from '../model/calibration.js';
import {clamp} from '../model/taper.js';
import {line} from '../stage/marks.js';
import {button} from '../ui/button.js';
import {fill, h, keepFromFlinging, setPressed, titleOf, whenChanged} from '../ui/dom.js';
import {drawing} from '../ui/icon.js';

/** @type {Record<string, [string, number, number]>} */
const ARROWS = {Left: ['←', -1, 0], Up: ['↑', 0, -1], Down: ['↓', 0, 1], Right: ['→', 1, 0]};
const MARGIN = 0.08; // how far past the frame a handle goes, and stays in reach
const REACH_PIXELS = 32;
const SLOP_PIXELS = 4;

/** @param {number[][][]} polygons @param {string} className */
function outline(polygons, className) {
	const svg = drawing('0 0 1 1', polygons.map(points => `${line(points)}z`).join(''), className);
	svg.setAttribute('preserveAspectRatio', 'none');
	return svg;
}

export class WarpEditor {
	chosen = 0;
	/** @type {number[][]} */
	points = [];
	#cal;
	#pixels = [1, 1];
	#step = 1;
	/** @type {number[]} */
	#keys = [];
	#lines = h('div');
	#handles = h('div');
	#frame = h('div', {class: 'frame'}, this.#lines, this.#handles);
	element = h('div', {class: 'warp'}, this.#frame);
	#lay = whenChanged((/** @type {string[]} */ labels) =>
		fill(this.#handles, ...labels.map((label, i) => this.#handle(label, i))),
	);

	/** @param {Calibration} cal */
	constructor(cal) {
		this.#cal = cal;
		cal.changed.listen(() => this.#paint());
		this.element.onpointerdown = event => this.#grab(event);
		keepFromFlinging(this.element, () => Boolean(this.element.onpointermove));
		const coarse = button('×10', () => setPressed(coarse, (this.#step = 10 / this.#step) > 1));
		const arrows = Object.entries(ARROWS).map(([way, [sign]]) =>
			h('button', {'aria-label': `Nudge ${way}`, onclick: () => this.#nudge(way)}, sign),
		);
		this.arrows = [...arrows, coarse];
	}

	/** @param {Message} stats */
	resize({width, height}) {
		this.#pixels = [width, height];
		this.#frame.style.setProperty('--aspect', String(width / height));
	}

	/** Starts to move the point that is chosen. It keeps to that one, whatever else happens. */
	#begin() {
		const cal = this.#cal;
		const from = this.points[this.chosen];
		const gesture = cal.begin(
			cal.mask
				? parts.position(cal.held, cal.mask.keys[this.chosen])
				: parts.corner(Object.keys(cal.now?.corners)[this.chosen]),
		);
		/** @param {number[]} by @param {number[]} across */
		const move = (by, across) =>
			gesture.send(
				from.map((at, i) =>
					clamp(at + by[i] / across[i], Math.min(at, -MARGIN), Math.max(at, 1 + MARGIN)),
				),
			);
		return {move, end: gesture.end};
	}

	/** @param {string} way */
	#nudge(way) {
		const [, x, y] = ARROWS[way];
		const {move, end} = this.#begin();
		move([x * this.#step, y * this.#step], this.#pixels);
		end();
	}

	/** @param {number} index */
	choose(index) {
		this.chosen = index;
		this.#paint();
	}

	/**
	 * Handles may overlap, so a finger takes the nearest. The drag goes on from where that is, so
	 * that a touch does not shift it.
	 * @param {PointerEvent} event
	 */
	#grab({pointerId, clientX: x, clientY: y}) {
		const {element} = this;
		const {left, top, width, height} = this.#frame.getBoundingClientRect();
		const distances = this.points.map(point => {
			const [across, down] = point.map(at => clamp(at, -MARGIN, 1 + MARGIN));
			return Math.hypot(left + across * width - x, top + down * height - y);
		});
		const nearest = Math.min(...distances);
		if (element.onpointermove || nearest > REACH_PIXELS) return;
		this.choose(distances.indexOf(nearest));
		const {move, end} = this.#begin();
		let dragging = false;
		element.setPointerCapture(pointerId);
		element.onpointermove = event => {
			const by = [event.clientX - x, event.clientY - y];
			if (event.pointerId === pointerId && (dragging ||= Math.hypot(...by) > SLOP_PIXELS))
				move(by, [width, height]);
		};
		element.onpointerup = element.onpointercancel = event => {
			if (event.pointerId !== pointerId) return;
			element.onpointermove = element.onpointerup = element.onpointercancel = null;
			end();
		};
	}

	/** Tab only passes over it: Enter, Space or an arrow chooses it. */
	#handle(/** @type {string} */ label, /** @type {number} */ index) {
		return h('button', {
			'aria-label': label,
			onclick: (/** @type {MouseEvent} */ {detail}) => detail === 0 && this.choose(index),
			onkeydown: (/** @type {KeyboardEvent} */ event) => {
				if (!event.key.startsWith('Arrow')) return;
				event.preventDefault();
				this.choose(index);
				this.#nudge(event.key.slice(5));
			},
		});
	}

	#paint() {
		const {now, mask} = this.#cal;
		if (!now) return;
		const beam = Object.values(now.corners);
		const masks = now.masks.map(({points}) => points);
		const ringed = mask?.keys.indexOf(this.#keys[this.chosen]) ?? -1;
		if (ringed >= 0) this.chosen = ringed; // another phone may have added or deleted a point
		this.#keys = mask?.keys ?? [];
		this.points = mask?.points ?? beam;
		this.chosen = Math.min(this.chosen, this.points.length - 1);
		fill(this.#lines, outline([beam], 'beam'), outline(masks, 'masks'));
		this.#lay(
			mask ? this.points.map((_, i) => `Point ${i + 1}`) : Object.keys(now.corners).map(titleOf),
		);
		this.#handles.className = mask ? '' : 'corners';
		this.#handles.querySelectorAll('button').forEach((element, i) => {
			const [left, top] = this.points[i].map(at => `${100 * clamp(at, -MARGIN, 1 + MARGIN)}%`);
			Object.assign(element.style, {left, top});
			setPressed(element, i === this.chosen);
		});
	}
}

// The picture as a control: turns pointers and keys into fingers on it, and hands them to a tool.
import {h, keepFromFlinging, oncePerFrame} from '../ui/dom.js';
import {drawing} from '../ui/icon.js';
import {cross} from './marks.js';
import {preview} from './preview.js';

const TAP_MS = 350;
const TAP_PIXELS = 8;
const KEY_STEP = 0.08;
const KEY_ZOOM = 1.1;
const WHEEL_PIXELS_PER_DOUBLING = 500;
const KEYBOARD = -1; // the id of the finger that the space bar puts down
/** @type {Record<string, Point | undefined>} */
const ARROWS = {ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1]};
const KEYS_HELP = 'Arrows move a cursor, Enter taps, and holding Space drags.';

export class Surface {
	element;
	#picture;
	#marks = drawing('-1 -1 2 2', '', 'marks');
	#tool;
	#view;
	/** @type {Map<number, Point>} */
	#fingers = new Map();
	/** @type {{x: number, y: number, at: number} | null} The touch that may still be a tap. */
	#tap = null;
	/** @type {Timer} */
	#tapTimer;
	#dragging = false;
	/** @type {Point | null} */
	#cursor = null;

	repaint = oncePerFrame(() => {
		const outline = this.#tool.marks() + (this.#cursor ? cross(this.#cursor, KEY_STEP) : '');
		this.#marks.setAttribute('viewBox', this.#view.bounds.join(' '));
		this.#marks.firstElementChild?.setAttribute('d', outline);
	});

	/** @param {Connection} connection @param {View} view @param {Tool} tool */
	constructor(connection, view, tool) {
		const {canvas, glow} = preview(connection, aspect => {
			view.aspect = aspect;
			document.body.style.setProperty('--aspect', String(aspect));
			this.repaint();
		});
		connection.on('stats', this.repaint);
		this.#view = view;
		this.#tool = tool;
		this.#picture = h('div', {class: 'picture'}, canvas, this.#marks);
		this.element = h(
			'div',
			{class: 'surface', role: 'application', tabindex: 0, 'aria-label': `Stage. ${KEYS_HELP}`},
			glow,
			this.#picture,
		);
		this.#listenToPointers();
		this.#listenToKeys();
		document.addEventListener('visibilitychange', () => this.#cancelAll());
	}

	/** @param {Element} layer */
	layOver(layer) {
		this.#picture.append(layer);
	}

	get tool() {
		return this.#tool;
	}

	/** @param {Tool} tool */
	use(tool) {
		this.#cancelAll();
		this.#tool = tool;
		this.repaint();
	}

	#listenToPointers() {
		const {element} = this;
		element.addEventListener('pointerdown', event => {
			if (event.button !== 0) return;
			element.setPointerCapture(event.pointerId);
			this.#cursor = null;
			this.#dragging = this.#fingers.size > 0;
			this.#tap = this.#dragging ? null : {x: event.clientX, y: event.clientY, at: event.timeStamp};
			this.#put(event.pointerId, this.#seen(event));
			clearTimeout(this.#tapTimer);
			this.#tapTimer = setTimeout(() => this.#drag(), TAP_MS / 2);
		});
		element.addEventListener('pointermove', event => {
			if (!this.#fingers.has(event.pointerId)) return;
			const tap = this.#tap;
			if (tap && Math.hypot(event.clientX - tap.x, event.clientY - tap.y) < TAP_PIXELS) return;
			this.#tap = null;
			this.#dragging = true;
			this.#put(event.pointerId, this.#seen(event));
		});
		element.addEventListener('pointerup', event => {
			const at = this.#fingers.get(event.pointerId);
			const tapped = this.#tap && event.timeStamp - this.#tap.at < TAP_MS;
			this.#lift(event.pointerId);
			if (!tapped || !at) return;
			const nearest = this.#view.within(at);
			this.#tool.tap?.(nearest, String(nearest) === String(at));
		});
		element.addEventListener('pointercancel', event => this.#cancel(event.pointerId));
		keepFromFlinging(element, () => true);
		element.addEventListener('contextmenu', event => event.preventDefault());
		element.addEventListener(
			'wheel',
			event => {
				if (this.#tool.zoom) event.preventDefault();
				this.#tool.zoom?.(2 ** (-event.deltaY / WHEEL_PIXELS_PER_DOUBLING));
			},
			{passive: false},
		);
	}

	#listenToKeys() {
		const {element} = this;
		element.addEventListener('keydown', event => {
			if (event.ctrlKey || event.metaKey || event.altKey || !this.#press(event)) return;
			event.preventDefault();
			this.repaint();
		});
		element.addEventListener('keyup', ({key}) => key === ' ' && this.#lift(KEYBOARD));
		element.addEventListener('blur', () => {
			this.#cursor = null;
			this.#cancel(KEYBOARD);
			this.repaint();
		});
	}

	/** @param {KeyboardEvent} event @returns {boolean} Whether the key is one of the stage's. */
	#press({key, repeat}) {
		const arrow = ARROWS[key];
		if (['+', '=', '-'].includes(key)) {
			this.#tool.zoom?.(key === '-' ? 1 / KEY_ZOOM : KEY_ZOOM);
			return true;
		}
		if (!arrow && key !== ' ' && key !== 'Enter') return false;

		const [x, y] = (this.#cursor ?? this.#view.centre).map(
			(at, i) => at + (arrow?.[i] ?? 0) * KEY_STEP,
		);
		this.#cursor = this.#view.within([x, y]);
		if (key === 'Enter') {
			if (!repeat) this.#tapByKey(this.#cursor);
		} else if (key === ' ' || this.#fingers.has(KEYBOARD)) {
			this.#dragging = true;
			this.#put(KEYBOARD, this.#cursor);
		}
		return true;
	}

	/** A tool with no `tap` gets a finger that lifts at once. @param {Point} at */
	#tapByKey(at) {
		if (this.#tool.tap) return this.#tool.tap(at, true);
		if (this.#fingers.has(KEYBOARD)) return;
		this.#put(KEYBOARD, at);
		this.#lift(KEYBOARD);
	}

	/** @param {PointerEvent} event @returns {Point} */
	#seen({clientX, clientY}) {
		const {left, top, width, height} = this.#picture.getBoundingClientRect();
		const [x, y, across, up] = this.#view.bounds;
		return [x + (across * (clientX - left)) / width, y + up * (1 - (clientY - top) / height)];
	}

	/** A finger that rests begins to pull, though it may yet be lifted in time for a tap. */
	#drag() {
		this.#dragging = true;
		if (this.#fingers.size > 0) this.#tell();
	}

	/** @param {number} id @param {Point} at */
	#put(id, at) {
		this.#fingers.set(id, at);
		this.#tell();
	}

	/** @param {number} id */
	#lift(id) {
		this.#tap = null;
		if (this.#fingers.delete(id)) this.#tell();
	}

	/** For a finger that the user did not lift. @param {number} id */
	#cancel(id) {
		if (this.#fingers.has(id)) this.#tool.cancel?.();
		this.#lift(id);
	}

	#cancelAll() {
		[...this.#fingers.keys()].forEach(id => this.#cancel(id));
	}

	#tell() {
		this.#tool.touch([...this.#fingers.values()], this.#dragging);
		this.repaint();
	}
}

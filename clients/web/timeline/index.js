// The loaded show on a time axis. Only what is in sight is drawn, so its length does not matter.
import {button} from '../ui/button.js';
import {fill, h, oncePerFrame} from '../ui/dom.js';
import {blockElement} from './block.js';
import {chainOf, readScore} from './model.js';
import {ruler} from './ruler.js';

/** @typedef {import('./model.js').Block} Block */

// In pixels, as timeline.css has them.
const NAMES = 132;
const RULER = 28;
const LANE = 28;
const ROOM_AFTER = 160;

const ZOOM = 1.6;
const WHEEL_PIXELS = 200; // for one such step
const SCALES = {least: 0.002, most: 600, opening: 12}; // pixels to a second
const WIDEST = 8e6; // pixels that any browser can scroll
const MOST_BLOCKS = 1500;
const PLAYHEAD_MS = 50;

export class Timeline {
	app;
	cues;
	/** Pixels to a second. */
	scale = 1;

	/** @type {import('./model.js').Score | null} */
	#score = null;
	#loaded = NaN;
	#reading = false;
	#held = false;
	#ruler;
	#rows = h('div');
	#gos = h('div', {class: 'gos'});
	#sheet = h('div', {class: 'sheet'});
	#repaint = oncePerFrame(() => this.#paint());
	element = h('section', {class: 'timeline', 'aria-label': 'Timeline'}, this.#sheet);

	/** @param {App} app @param {CueEditor} cues */
	constructor(app, cues) {
		const {element} = this;
		this.app = app;
		this.cues = cues;
		this.#ruler = ruler(app, () => this.scale);
		const playhead = h('div', {class: 'playhead'});
		const corner = h(
			'div',
			{class: 'corner'},
			button('−', () => this.#zoom(1 / ZOOM)),
			button('+', () => this.#zoom(ZOOM)),
			button('Fit', () => this.#zoom(this.#fitting / this.scale)),
		);
		fill(
			this.#sheet,
			h('header', {}, corner, this.#ruler.element),
			this.#gos,
			this.#rows,
			playhead,
		);

		element.onscroll = this.#repaint;
		element.addEventListener('wheel', event => this.#wheel(event), {passive: false});
		app.playback.changed.listen(() => this.#read());
		new ResizeObserver(() => (this.#repaint(), this.#read())).observe(element);
		setInterval(() => {
			const x = NAMES + this.#ruler.time() * this.scale;
			if (element.offsetParent) playhead.style.translate = `${x}px`;
		}, PLAYHEAD_MS);

		// It stays out of sight until it has its styles, and can be measured.
		element.style.display = 'none';
		const onload = () => (element.style.display = '');
		document.head.append(h('link', {rel: 'stylesheet', href: 'timeline/timeline.css', onload}));
	}

	/** Shows a cue as moved, and redraws nothing until that is let go with null. */
	hold(/** @type {Block | null} */ block, seconds = 0) {
		this.#held = block !== null;
		if (!block || !this.#score) return void (this.#isStale ? this.#read() : this.#repaint());
		const moving = chainOf(this.#score, block.cue);
		for (const part of this.#rows.querySelectorAll('button')) {
			const moves = moving.has(Number(part.dataset.cue));
			part.style.translate = moves ? `${seconds * this.scale}px` : '';
		}
	}

	get #isStale() {
		return this.#score?.revision !== this.app.playback.status?.revision;
	}

	get #length() {
		return Math.max(this.app.playback.status?.length ?? 0, 1);
	}

	get #fitting() {
		return (this.element.clientWidth - NAMES - ROOM_AFTER) / this.#length;
	}

	/** @param {WheelEvent} event */
	#wheel(event) {
		if (!event.ctrlKey && !event.metaKey) return;
		event.preventDefault();
		const x = event.clientX - this.element.getBoundingClientRect().left - NAMES;
		this.#zoom(ZOOM ** (-event.deltaY / WHEEL_PIXELS), x);
	}

	/** @param {number} factor @param {number} [x] What stays put, from the start of the axis. */
	#zoom(factor, x = (this.element.clientWidth - NAMES) / 2) {
		const time = (this.element.scrollLeft + x) / this.scale;
		const most = Math.min(SCALES.most, WIDEST / this.#length);
		this.scale = Math.min(Math.max(this.scale * factor, SCALES.least), most);
		this.#sheet.style.width = `${NAMES + this.#length * this.scale + ROOM_AFTER}px`;
		this.element.scrollLeft = time * this.scale - x;
		this.#repaint();
	}

	async #read() {
		const {connection, playback} = this.app;
		const wanted = this.#isStale && this.element.offsetParent && connection.status === 'open';
		if (this.#reading || !wanted) return;
		this.#reading = true;
		const score =
			playback.status &&
			(await readScore(this.cues, playback.status.timecode).catch(() => undefined));
		this.#reading = false;
		if (score === undefined) return; // the next event or connection asks again
		if (score || !playback.status) this.#score = score;
		const isNew = this.#loaded !== playback.status?.loaded;
		this.#loaded = playback.status?.loaded;
		this.#zoom(isNew ? Math.max(this.#fitting, SCALES.opening) / this.scale : 1);
		if (isNew) this.element.scrollLeft = playback.time * this.scale - this.element.clientWidth / 2;
		await this.#read();
	}

	/** @param {number} from @param {number} to */
	#paintRows(from, to) {
		const {scrollTop, clientHeight} = this.element;
		let [bottom, room] = [RULER, MOST_BLOCKS];
		const rows = (this.#score?.rows ?? []).flatMap(({label, lasts, blocks}) => {
			const top = bottom;
			bottom += lasts.length * LANE;
			if (bottom < scrollTop || top > scrollTop + clientHeight) return [];
			const seen = blocks
				.filter(({start, length}) => start <= to && start + length >= from && room-- > 0)
				.map(block => blockElement(this, block));
			const attributes = {class: 'lane', role: 'group', 'aria-label': label};
			const row = h('div', attributes, h('b', {}, label), h('div', {}, ...seen));
			Object.assign(row.style, {top: `${top}px`, height: `${bottom - top}px`});
			return [row];
		});
		this.#sheet.style.height = `${bottom + LANE}px`;
		fill(this.#rows, ...rows, room < 0 && h('p', {class: 'note'}, 'Zoom in to see every cue.'));
	}

	#paint() {
		if (this.#held) return;
		const {scrollLeft, clientWidth} = this.element;
		const [from, to] = [scrollLeft - ROOM_AFTER, scrollLeft + clientWidth].map(x => x / this.scale);
		const focused = document.activeElement?.getAttribute('data-key');
		this.#paintRows(from, to);
		const again = this.#rows.querySelector(`[data-key="${focused}"]`);
		if (again instanceof HTMLElement) again.focus({preventScroll: true});

		const gos = (this.#score?.gos ?? []).filter(({time}) => time >= from && time <= to);
		const lines = gos.slice(0, MOST_BLOCKS).map(({time}) => {
			const line = h('span', {}, 'GO');
			line.style.left = `${NAMES + time * this.scale}px`;
			return line;
		});
		fill(this.#gos, ...lines);
		this.#ruler.paint(from, to);
	}
}

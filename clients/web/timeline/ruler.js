// The strip of times above the rows, which scrubs.
import {beginScrub} from '../panels/show/seeking.js';
import {clock} from '../ui/clock.js';
import {fill, h} from '../ui/dom.js';

const STEPS = [0.1, 0.2, 0.5, 1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 1800, 3600, 21_600, 86_400];
const LEAST_APART = 70; // pixels

/** @param {App} app @param {() => number} scale Pixels to a second. */
export function ruler(app, scale) {
	const element = h('div', {class: 'ruler'});
	/** @type {number | null} */
	let pointed = null;

	element.onpointerdown = down => {
		if (down.button !== 0 || pointed !== null) return;
		const gesture = beginScrub(app);
		/** @param {PointerEvent} event */
		const point = ({clientX}) => {
			const time = (clientX - element.getBoundingClientRect().left) / scale();
			gesture.send((pointed = Math.min(Math.max(time, 0), app.playback.status?.length ?? 0)));
		};
		element.setPointerCapture(down.pointerId);
		element.onpointermove = point;
		element.onpointerup = element.onpointercancel = async () => {
			element.onpointermove = element.onpointerup = element.onpointercancel = null;
			await gesture.end();
			pointed = null;
		};
		point(down);
	};

	return {
		element,
		/** Where the playhead is to be drawn. */
		time: () => pointed ?? app.playback.time,
		/** @param {number} from @param {number} to */
		paint(from, to) {
			const step = STEPS.find(seconds => seconds * scale() >= LEAST_APART) ?? to - from;
			const marks = [];
			for (let i = Math.max(Math.floor(from / step), 0); i * step < to; i++) {
				const mark = h('span', {}, clock(i * step).replace(/\.0$/, ''));
				mark.style.left = `${i * step * scale()}px`;
				marks.push(mark);
			}
			fill(element, ...marks);
		},
	};
}

// Shows over the picture where each light looks. Only the Lights panel brings it into sight.
import {fill, h, whenChanged} from '../ui/dom.js';
import {drawing} from '../ui/icon.js';
import {line, ring} from './marks.js';

/** @typedef {import('../model/lights.js').Light} Light */

const NAMED_MOST = 24;
const DOT = 0.035;
const NAME_MARGIN = [0.03, 0.09];
const EDGE = 0.8; // a name further out than this ends at its place, so that all of it shows

/**
 * A ring for a lamp; else its line or its box, with a dot at the first pixel.
 * @param {Light} light
 */
function outline({from, to, columns, rows, radius}) {
	if (columns * rows === 1) return ring(from, Math.max(radius, DOT));
	const box = [from, [to[0], from[1]], to, [from[0], to[1]], from];
	return ring(from, DOT) + line(columns > 1 && rows > 1 ? box : [from, to]);
}

/** @param {App} app */
export function lightMarks({connection, lights, view}) {
	const element = h('div', {class: 'light-marks', 'aria-hidden': 'true'});

	/** One that lies past an edge is named at that edge. @param {Light} light */
	function label({name, from, to}) {
		const middle = from.map((at, i) => (at + to[i]) / 2);
		const [x, y] = view
			.within(middle, NAME_MARGIN)
			.map((at, i) => (at - view.centre[i]) / view.half[i]);
		const tag = h('span', {class: name === lights.flashing ? 'flashing' : undefined}, name);
		tag.style.setProperty('--x', `${50 + 50 * x}%`);
		tag.style.setProperty('--y', `${50 - 50 * y}%`);
		tag.style.setProperty('--shift', `${-50 - 50 * Math.sign(x) * Number(Math.abs(x) > EDGE)}%`);
		return tag;
	}

	const lay = whenChanged(
		(/** @type {number[]} */ bounds, /** @type {Light[]} */ all, /** @type {unknown} */ name) => {
			const flashing = all.filter(light => light.name === name);
			fill(
				element,
				drawing(bounds.join(' '), all.map(outline).join(''), 'marks'),
				drawing(bounds.join(' '), flashing.map(outline).join(''), 'marks flashing'),
				...(all.length > NAMED_MOST ? flashing : all).map(label),
			);
		},
	);
	const update = () => lay(view.bounds, lights.all, lights.flashing);
	lights.changed.listen(update);
	connection.on('stats', update);
	return element;
}

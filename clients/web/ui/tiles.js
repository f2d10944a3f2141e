// Things to choose by their pictures.
import {h, titleOf} from './dom.js';

/** @param {string[]} names Pictures to try in turn. */
export function picture(names) {
	const left = [...names];
	const image = h('img', {alt: '', loading: 'lazy', draggable: 'false', onerror: next});
	function next() {
		if (left.length > 0) image.src = `pictures/${encodeURIComponent(left.shift() ?? '')}.jpg`;
		else image.classList.add('missing');
	}
	next();
	return image;
}

/** @param {Look} look */
function pictureOf({effect, preset}) {
	return picture(preset ? [`${effect}-${preset}`, effect] : [effect]);
}

/**
 * @param {string} label
 * @param {Element} image
 * @param {(event: Event) => unknown} onclick
 * @param {string} [help]
 */
export function tile(label, image, onclick, help) {
	return h(
		'button',
		{type: 'button', class: 'tile', title: help, onclick},
		image,
		h('span', {}, label),
	);
}

/** @param {Look} look @param {(event: Event) => unknown} onclick @param {string} [help] */
export function lookTile(look, onclick, help) {
	return tile(titleOf(look.preset ?? look.effect), pictureOf(look), onclick, help);
}

/** A row that scrolls on a phone, and a grid where there is room. @param {string} label */
export function strip(label) {
	return h('div', {class: 'strip', role: 'group', 'aria-label': label});
}

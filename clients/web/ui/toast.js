// News, which goes by itself, and faults, which stay until they have been seen.
import {iconButton} from './button.js';
import {h} from './dom.js';
import {wordsOf} from './plain.js';

const LEAST_MS = 3000;
const MS_PER_LETTER = 70;
const SHORT_LINES = 3; // more are scrolled, and so take touches

const news = h('p', {class: 'toast', role: 'status'});
const words = h('p', {role: 'alert'});
const dismiss = () => words.replaceChildren();
const fault = h('div', {class: 'toast fault'}, words, iconButton('close', 'Dismiss', dismiss));
document.body.append(h('div', {class: 'toasts'}, fault, news));

/** @type {Timer} */
let timer;
let readBy = 0;
let hasGoneOn = false;

// Whoever goes on working has seen it.
addEventListener('keydown', () => (hasGoneOn = true));
addEventListener('pointerdown', ({target}) => {
	hasGoneOn = true;
	if (performance.now() > readBy && !fault.contains(/** @type {Node} */ (target))) dismiss();
});

/** @param {string} text */
const timeToRead = text => LEAST_MS + text.length * MS_PER_LETTER;

/** The line at the foot of the stage, which says what a tool or a control does. */
export const hint = h('p', {class: 'hint'});

/** What has come of a later action outdates a fault. @param {string} text */
export function tell(text) {
	if (hasGoneOn) dismiss();
	news.textContent = text;
	clearTimeout(timer);
	timer = setTimeout(() => news.replaceChildren(), timeToRead(text));
}

/** Says it as it is. @param {string} text */
export function warn(text) {
	words.textContent = text;
	hasGoneOn = false;
	fault.classList.toggle('long', text.split('\n').length > SHORT_LINES);
	readBy = performance.now() + timeToRead(text);
}

/** @param {unknown} error */
export const complain = error => warn(wordsOf(error));

// Lays words out to fit, and keeps a look from drowning them. Only the server knows the font, so
// widths here are generous guesses, and the shape's own `width` has the last word.
import {clamp} from './taper.js';

export const WORD_SIZE = 0.5;
const LETTER = 0.95; // widths and heights, as shares of a capital's height
const CAPITAL = 1.1;
const IDEOGRAPH = 1.4;
const SPACE = 0.5;
const LINE = 1.6;
const LEAST_ONE_LINE = 0.6; // of the size asked for, below which it wraps instead

const SQUARE =
	/[\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}\p{Script=Hangul}\p{Emoji_Presentation}]/u;
const SPACELESS = `${SQUARE.source}|[\\p{Script=Thai}\\p{Script=Lao}\\p{Script=Khmer}]`;
const UNBROKEN = new RegExp(`(?:${SPACELESS})\\s*|(?:(?!${SPACELESS})\\S)+\\s*`, 'gu');

/** @param {string} letter */
function widthOfLetter(letter) {
	if (SQUARE.test(letter)) return IDEOGRAPH;
	if (/\p{M}/u.test(letter)) return 0;
	if (/\s/.test(letter)) return SPACE;
	return letter === letter.toLowerCase() ? LETTER : CAPITAL;
}

/** @param {string} text */
const widthOf = text => [...text].reduce((sum, letter) => sum + widthOfLetter(letter), 0);

/** The widths of its lines, where each has that much room. @param {string} text */
function linesOf(text, room = Infinity) {
	return text.split('\n').flatMap(paragraph => {
		const lines = [0];
		for (const word of paragraph.match(UNBROKEN) ?? []) {
			const taken = lines[lines.length - 1];
			if (taken > 0 && taken + widthOf(word.trimEnd()) > room) lines.push(0);
			lines[lines.length - 1] += widthOf(word);
		}
		return lines;
	});
}

/** @param {number} lines */
const heightOf = lines => 1 + (lines - 1) * LINE;

/** What stands in until the server has told. @param {Shape} shape */
export function boundsOfWords({text = '', size = WORD_SIZE, width = 0, fit}) {
	const lines = linesOf(text, fit === 'shrink' || !width ? Infinity : width / size);
	const across = Math.max(...lines) * size;
	const shrunk = width && fit === 'shrink' ? Math.min(width / across, 1) : 1;
	const max = [
		Math.min(across, width || across) / 2,
		(heightOf(lines.length) * size * shrunk) / 2,
		0,
	];
	return {min: max.map(reach => -reach), max};
}

/**
 * On one line if that leaves it large enough, and otherwise on as few as fit.
 * @param {string} text @param {number[]} room Across and up. @param {number} largest
 */
export function layOut(text, [width, height], largest = WORD_SIZE) {
	const oneLine = {text, size: largest, width, fit: 'shrink'};
	const squeezed = width / widthOf(text);
	const longest = Math.max(...(text.match(UNBROKEN) ?? []).map(word => widthOf(word.trimEnd())));
	if (squeezed >= LEAST_ONE_LINE * largest) return oneLine;
	for (let size = Math.min(largest, width / longest); size > 1.1 * squeezed; size *= 0.95) {
		if (heightOf(linesOf(text, width / size).length) * size <= height)
			return {text, size: Number(size.toPrecision(3)), width, fit: 'wrap'};
	}
	return oneLine;
}

/** @type {Record<string, Record<string, number[]>>} The ranges within which letters stay apart. */
const LEGIBLE = {
	blaze: {height: [0, 1.8], turbulence: [0, 1.4], tongues: [0.8, 1.2], fuel: [0, 1.1]},
	torch: {
		height: [0, 0.2],
		width: [0, 0.1],
		size: [0, 0.14],
		core_radius: [0, 0.02],
		turbulence: [0, 0.6],
		intensity: [0, 0.6],
	},
};
const WILD = 0.5; // a `legibility` below this was never meant for words
const TAMED = 0.9;
const MOST_JET = 0.5;

/**
 * What to change in a look that was made for another shape, so that words can be read in it.
 * @param {string} effect @param {Params} params
 * @returns {Params}
 */
export function legible(effect, params) {
	/** @type {Params} */
	const changes = {};
	for (const [name, [least, most]] of Object.entries(LEGIBLE[effect] ?? {})) {
		if (params[name] < least || params[name] > most)
			changes[name] = clamp(params[name], least, most);
	}
	if (effect !== 'blaze') return changes;
	const jet = Math.hypot(...params.jet);
	if (jet > MOST_JET)
		changes.jet = params.jet.map((/** @type {number} */ v) => (v * MOST_JET) / jet);
	if (params.legibility < WILD) changes.legibility = TAMED;
	if (params.charge > 0 && params.fuel === 0) changes.fuel = 1; // or only the bang would be seen
	return changes;
}

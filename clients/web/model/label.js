import {titleOf} from '../ui/dom.js';

const MOST_LETTERS = 24;

/**
 * What a person would call an object: its words, the name that someone gave it, or what it is.
 * @param {string} name @param {{effect?: string, shape?: any} | undefined} object
 */
export function labelOf(name, {effect, shape} = {}) {
	if (shape?.text) {
		const letters = [...shape.text.trim().replace(/\s+/g, ' ')];
		return letters.slice(0, MOST_LETTERS).join('') + (letters.length > MOST_LETTERS ? '…' : '');
	}
	const number =
		effect && name.startsWith(effect) && /^-(\d+)$/.exec(name.slice(effect.length))?.[1];
	if (!number) return name;
	const type = shape?.type ?? shape;
	if (type === 'video') return `Camera ${number}`;
	const what = !type || type === 'sphere' || effect === 'smoke' ? effect : type;
	return shape?.asset?.replace(/\.\w+$/, '') ?? `${titleOf(what)} ${number}`;
}

/**
 * For cues, which outlast its words: the name that someone gave it comes first.
 * @type {typeof labelOf}
 */
export const lastingLabelOf = (name, object = {}) =>
	labelOf(name, {effect: object.effect}) === name ? name : labelOf(name, object);

// The objects on stage, to choose from.
import {labelOf, lastingLabelOf} from './model/label.js';
import {STAGE} from './model/mirror.js';
import {fill, h, oncePerFrame, setPressed, whenChanged} from './ui/dom.js';
import {icon} from './ui/icon.js';
import {picture} from './ui/tiles.js';

const MOST_LISTED = 60; // of thousands, the rest are chosen on the stage

/** Words need no picture, and any that there is would show another word. */
function pictureFor(/** @type {SceneObject} */ {effect, shape: {type}}) {
	if (type === 'text') return icon('word');
	const isFire = effect === 'blaze' || effect === 'flame';
	return picture(isFire ? [`shape-${type}`, effect] : [effect]);
}

/** @param {HTMLElement} chip @param {string} name @param {SceneObject | undefined} object */
function dress(chip, name, object) {
	const label = object ? labelOf(name, object) : 'Stage';
	const face = `${object?.shape.type} ${label}`;
	if (chip.dataset.face === face) return;
	chip.dataset.face = face;
	const given = object?.shape.text && lastingLabelOf(name, object) === name;
	fill(
		chip,
		object ? pictureFor(object) : icon('picture'),
		h('span', {}, label, given && h('em', {}, ` ${name}`)),
	);
}

/** @param {App} app */
export function objectList({mirror, selection}) {
	const element = h('div', {class: 'objects', role: 'group', 'aria-label': 'Objects'});
	/** @type {Map<string, HTMLElement>} Kept, so that another's spawn takes nobody's focus. */
	const chips = new Map();

	/** @param {string} name */
	const chip = name =>
		h('button', {type: 'button', title: name, onclick: () => selection.choose(name, true)});

	const reveal = whenChanged((/** @type {HTMLElement | undefined} */ chosen, _name, _width) => {
		if (chosen)
			element.scrollLeft = chosen.offsetLeft - (element.clientWidth - chosen.clientWidth) / 2;
	});

	const update = oncePerFrame(() => {
		const chosen = selection.name;
		const listed = new Set([STAGE, ...selection.names.slice(-MOST_LISTED), chosen]);
		const keyOf = (/** @type {string} */ name) => `${name} ${mirror.objects.get(name)?.effect}`;
		const wanted = new Map([...listed].map(name => [keyOf(name), name]));
		for (const [key, old] of chips) {
			if (!wanted.has(key) && chips.delete(key)) old.remove();
		}
		for (const [key, name] of wanted) {
			const kept = chips.get(key) ?? element.appendChild(chip(name));
			chips.set(key, kept);
			dress(kept, name, mirror.objects.get(name));
			setPressed(kept, name === chosen);
		}
		reveal(chips.get(keyOf(chosen)), chosen, element.clientWidth);
	});

	mirror.changed.listen(update);
	selection.changed.listen(update);
	new ResizeObserver(update).observe(element);
	return element;
}

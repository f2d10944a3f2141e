// The effects and their presets, to choose from.
import {isFlammable} from '../model/burning.js';
import {effectNames} from '../model/draft.js';
import {fill, h, setPressed, whenChanged} from '../ui/dom.js';
import {lookTile, strip} from '../ui/tiles.js';

/** @param {App} app @param {() => void} changed */
export function looks({catalog, draft, stored}, changed) {
	const effects = strip('Effect');
	const presets = strip('Preset');

	/** @param {Look} look @param {string | undefined} help */
	const choice = (look, help) =>
		lookTile(
			look,
			() => {
				draft.look = look;
				changed();
			},
			help,
		);
	const names = effectNames(catalog);
	fill(effects, ...names.map(effect => choice({effect}, catalog.effects[effect].help)));
	const offer = whenChanged((/** @type {Message[]} */ list) =>
		fill(presets, ...list.map(({name, effect, help}) => choice({effect, preset: name}, help))),
	);

	return {
		element: h('div', {class: 'stack'}, effects, presets),
		update() {
			const {effect, preset} = draft.look;
			const list = [
				...stored.list('preset').filter(entry => entry.effect === effect),
				...Object.entries(catalog.effects[effect].presets)
					.sort(([, a], [, b]) => Number(isFlammable(b)) - Number(isFlammable(a)))
					.map(([name, {help}]) => ({name, effect, help})),
			];
			offer(list);
			names.forEach((name, i) => setPressed(effects.children[i], name === effect));
			list.forEach(({name}, i) => setPressed(presets.children[i], name === preset));
		},
	};
}

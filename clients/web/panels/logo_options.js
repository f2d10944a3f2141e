// The switches that say how a logo is read and laid.
import {h} from '../ui/dom.js';
import {switchRow} from '../ui/switch.js';

/** @param {() => void} changed */
export function logoOptions(changed) {
	const whole = switchRow('Take the whole picture, as a poster', changed);
	const mask = switchRow('Lay it over the whole stage', changed);
	return {
		element: h('div', {class: 'bars'}, whole.element, mask.element),

		/** @param {string} asset @returns {Shape} */
		shapeOf: asset => ({
			type: 'image',
			asset,
			...(whole.input.checked && {ink: 'opaque'}),
			...(mask.input.checked && {frame: true}),
		}),
	};
}

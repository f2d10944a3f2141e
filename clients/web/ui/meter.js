import {h} from './dom.js';

/** A bar from 0 to 1. @param {string} label @returns {Widget<number>} */
export function meter(label) {
	const element = h('div', {
		class: 'meter',
		role: 'meter',
		'aria-label': label,
		'aria-valuemax': 1,
		'aria-valuenow': 0,
	});
	return {
		element,
		show(level) {
			const text = level.toFixed(2);
			if (element.getAttribute('aria-valuenow') === text) return;
			element.setAttribute('aria-valuenow', text);
			element.style.setProperty('--level', text);
		},
	};
}

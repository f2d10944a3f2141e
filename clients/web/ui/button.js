import {h} from './dom.js';
import {icon} from './icon.js';

/**
 * @param {string} label
 * @param {(event: Event) => unknown} onclick One that makes or destroys goes through `once`.
 * @param {{icon?: IconName, class?: string}} [options]
 */
export function button(label, onclick, options = {}) {
	return h(
		'button',
		{type: 'button', class: options.class, onclick},
		options.icon && icon(options.icon),
		h('span', {}, label),
	);
}

/** @param {IconName} name @param {string} label @param {(event: Event) => unknown} onclick */
export function iconButton(name, label, onclick) {
	return h(
		'button',
		{type: 'button', class: 'bare', 'aria-label': label, title: label, onclick},
		icon(name),
	);
}

import {h} from './dom.js';
import {labelled} from './widgets.js';

/** @param {string} label @param {() => unknown} onchange */
export function switchRow(label, onchange) {
	const input = h('input', {type: 'checkbox', role: 'switch', onchange});
	return {element: labelled(label, input), input};
}

import {h} from './dom.js';

/** @param {string} label @param {() => unknown} onchange */
export function switchRow(label, onchange) {
	const input = h('input', {type: 'checkbox', role: 'switch', onchange});
	return {element: h('label', {class: 'bar field'}, h('span', {}, label), input), input};
}

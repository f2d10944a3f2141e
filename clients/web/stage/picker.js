// The row of buttons that chooses a surface's tool.
import {button} from '../ui/button.js';
import {h, setPressed} from '../ui/dom.js';

/**
 * @param {import('./surface.js').Surface} surface
 * @param {Tool[]} tools The first is in use at first.
 * @param {HTMLElement} hint Gets the hint of the one in use.
 */
export function toolPicker(surface, tools, hint) {
	const buttons = tools.map(tool => button(tool.label, () => use(tool), {icon: tool.icon}));

	/** @param {Tool} tool */
	function use(tool) {
		surface.use(tool);
		hint.textContent = tool.hint;
		buttons.forEach((choice, i) => setPressed(choice, tools[i] === tool));
	}
	use(tools[0]);
	return {
		element: h('div', {class: 'segments', role: 'group', 'aria-label': 'Tool'}, ...buttons),
		use,
	};
}

// Shows one panel at a time. Pressing its tab again folds it away, and the stage gets the room.
import {remembered} from '../token.js';
import {button} from '../ui/button.js';
import {h, oncePerFrame} from '../ui/dom.js';
import {hint} from '../ui/toast.js';
import {panels} from './index.js';

/** @param {App} app */
export function tabbedPanels(app) {
	const wanted = panels.filter(panel => panel.wanted?.(app) ?? true);
	const tabs = wanted.map(({label, icon, build}) => {
		const view = build(app);
		const element = h(
			'section',
			{class: 'panel', 'aria-label': label},
			h('p', {class: 'unknown note'}, 'This will be shown once the server has been reached.'),
			h('div', {class: 'body'}, ...view.body),
			view.foot && h('div', {class: 'foot'}, ...view.foot),
		);
		return {label, view, element, tab: button(label, () => toggle(label), {icon})};
	});
	/** @type {typeof tabs[0] | undefined} */
	let shown;

	/** @param {string} label */
	function toggle(label) {
		shown = tabs.find(entry => entry.label === label && entry !== shown);
		for (const entry of tabs) {
			entry.element.hidden = entry !== shown;
			entry.tab.setAttribute('aria-expanded', String(entry === shown));
		}
		if (document.body.dataset.panel) hint.replaceChildren();
		document.body.dataset.panel = shown?.label ?? '';
		remembered('panel', document.body.dataset.panel);
		open();
	}

	function paint() {
		shown?.element.classList.toggle('unread', shown.view.known?.() === false);
		shown?.view.update?.();
	}

	async function open() {
		paint();
		if (app.connection.status !== 'open') return;
		await shown?.view.open?.();
		paint();
	}

	const update = oncePerFrame(paint);
	app.stored.changed.listen(update);
	app.mirror.changed.listen(update);
	app.selection.changed.listen(update);
	app.connection.on('status', open);
	toggle(remembered('panel') ?? tabs[0].label);
	return [
		h('nav', {class: 'tabs', 'aria-label': 'Panels'}, ...tabs.map(({tab}) => tab)),
		...tabs.map(({element}) => element),
	];
}

// All the smoke in one place: what the fires give off, and the columns that stand alone.
import {tidy} from '../model/taper.js';
import {iconButton} from '../ui/button.js';
import {control} from '../ui/control.js';
import {fill, h, setText, whenChanged} from '../ui/dom.js';
import {once, settle} from '../ui/slip.js';
import {lookTile, strip} from '../ui/tiles.js';
import {objectControls, paramBinding} from './controls.js';

const effect = 'smoke';
const MOST_FIRES = 12; // with faders of their own

/** One fader for all the fires, which shows the most that any gives off, and one for each. */
function fromTheFires(/** @type {App} */ app) {
	const {catalog, editor, mirror, selection} = app;
	const spec = catalog.effects.blaze.params.smoke;
	const fires = () => selection.names.filter(name => mirror.params(name)?.smoke !== undefined);
	const levels = () => fires().map(name => mirror.params(name)?.smoke);
	const all = control('From the fires', spec, {
		...paramBinding(app, fires, 'smoke'),
		get: () => Math.max(0, ...levels()),
	});
	const [summary, list] = [h('summary'), h('div', {class: 'stack'})];
	const details = h('details', {}, summary, list);
	/** @type {(Control | null)[]} */
	let each = [];
	const lay = whenChanged((/** @type {string[][]} */ named) => {
		each = named.map(([name, label]) =>
			control(
				label,
				spec,
				paramBinding(app, () => [name], 'smoke'),
			),
		);
		fill(list, ...each.map(row => row?.element));
	});
	const element = h('div', {}, all?.element, details);
	return {
		element,
		update() {
			const names = fires();
			const [least, most] = [Math.min(...levels()), Math.max(...levels())].map(tidy);
			element.hidden = names.length === 0;
			details.hidden = names.length < 2;
			setText(summary, least === most ? 'Each fire' : `Each fire, from ${least} to ${most}`);
			lay(names.slice(-MOST_FIRES).map(name => [name, editor.label(name)]));
			[all, ...each].forEach(row => row?.update());
		},
	};
}

/** @type {Panel} */
export const smoke = {
	label: 'Smoke',
	icon: 'smoke',
	build(app) {
		const {catalog, editor, mirror, selection} = app;
		const columns = () =>
			selection.names.filter(name => mirror.objects.get(name)?.effect === effect);
		/** @type {string | undefined} */
		let column;

		function putOut() {
			settle(/** @type {Element} */ (tuned.parentElement));
			return column && editor.remove(column);
		}
		const fromFires = fromTheFires(app);
		const controls = objectControls(app);
		const title = h('h2', {class: 'name'});
		const tuned = h(
			'section',
			{},
			h('div', {class: 'row'}, title, iconButton('trash', 'Put out', once(putOut))),
			controls.element,
		);

		const kinds = strip('Add');
		fill(
			kinds,
			...[undefined, ...Object.keys(catalog.effects[effect].presets)].map(preset =>
				lookTile(
					{effect, preset},
					once(async () => {
						settle(/** @type {Element} */ (kinds.parentElement));
						selection.choose(await editor.spawn({effect, preset, duration: 1}));
					}),
				),
			),
		);

		return {
			body: [fromFires.element, tuned, kinds],
			update() {
				const names = columns();
				column = [selection.name, column, names.at(-1)].find(name => name && names.includes(name));
				tuned.hidden = !column;
				setText(title, column ? editor.label(column) : '');
				controls.update(column);
				fromFires.update();
			},
		};
	},
};

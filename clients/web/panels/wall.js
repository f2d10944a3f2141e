// Fits the picture to the wall: corners, masks, blends, rotation and the test grid.
import {Calibration, newMask, parts} from '../model/calibration.js';
import {button, iconButton} from '../ui/button.js';
import {control} from '../ui/control.js';
import {confirm} from '../ui/dialog.js';
import {fill, h, section, setPressed, setText, titleOf, whenChanged} from '../ui/dom.js';
import {once, settle} from '../ui/slip.js';
import {undoButton} from '../ui/undo.js';
import {WarpEditor} from './warp.js';

/** @typedef {import('../model/calibration.js').Part} Part */

const SQUARE = [
	[0.4, 0.4],
	[0.6, 0.4],
	[0.6, 0.6],
	[0.4, 0.6],
];

/** @param {Child[]} children */
const row = (...children) => h('div', {class: 'row quiet'}, ...children);

/**
 * @param {Calibration} cal @param {string} label @param {number[]} range
 * @param {() => Part} part @param {() => number | undefined} get
 */
function fader(cal, label, [min, max, initial], part, get) {
	const binding = {get, begin: () => cal.begin(part())};
	const made = control(label, {type: 'number', min, max, default: initial}, binding);
	cal.changed.listen(() => made?.update());
	return made?.element;
}

/** @param {Calibration} cal @param {WarpEditor} warp */
function masks(cal, warp) {
	const picker = h('select', {
		'aria-label': 'What to move',
		onchange: () => cal.hold(Number(picker.value)),
	});
	const list = whenChanged((/** @type {number[]} */ ids) =>
		fill(picker, ...ids.map((value, i) => h('option', {value}, i ? `Mask ${i}` : 'Corners'))),
	);
	function addMask() {
		const done = cal.change(parts.mask('add a mask'), {index: Infinity, mask: newMask(SQUARE)});
		cal.hold(cal.now?.masks.at(-1)?.id ?? 0);
		return done;
	}
	function addPoint() {
		const {points} = warp;
		const index = warp.chosen + 1;
		const at = points[index - 1].map((from, i) => (from + points[index % points.length][i]) / 2);
		const done = cal.change(parts.point('add a point', cal.held), {index, at});
		warp.choose(index);
		return done;
	}
	const removePoint = () =>
		cal.change(parts.point('delete a point', cal.held, cal.mask?.keys[warp.chosen]), null);
	const fewer = button('− Point', once(removePoint));
	const invert = button('Invert', () =>
		cal.change(parts.ofMask(cal.held, 'invert'), !cal.mask?.invert),
	);
	const remove = once(() => cal.change(parts.mask('delete a mask', cal.held), null));
	const tools = h(
		'section',
		{},
		row(
			button('+ Point', once(addPoint)),
			fewer,
			invert,
			iconButton('trash', 'Delete mask', remove),
		),
		fader(
			cal,
			'Feather',
			[0, 0.5, 0],
			() => parts.ofMask(cal.held, 'feather'),
			() => cal.mask?.feather,
		),
	);
	cal.changed.listen(() => {
		list([0, ...(cal.now?.masks ?? []).map(({id}) => id)]);
		picker.value = String(cal.held);
		if (!cal.held && !tools.hidden && tools.parentElement) settle(tools.parentElement);
		tools.hidden = !cal.held;
		fewer.disabled = warp.points.length <= 3;
		setPressed(invert, Boolean(cal.mask?.invert));
	});
	return {choices: [picker, button('Add mask', once(addMask))], tools};
}

/** @type {Panel} */
export const wall = {
	label: 'Wall',
	icon: 'wall',
	build(app) {
		const {connection, editor, history} = app;
		const cal = new Calibration(app);
		const warp = new WarpEditor(cal);
		const {choices, tools} = masks(cal, warp);

		/** @param {string} key */
		const flip = key => cal.change(parts.setting(key), !cal.now?.[key]);
		const grid = button('Grid', () => flip('grid'));
		const mirror = button('Mirror', () => flip('mirror'));
		const turn = button('Turn', () =>
			cal.change(parts.setting('rotation'), (cal.now?.rotation + 90) % 360),
		);
		cal.changed.listen(() => {
			setPressed(grid, cal.now?.grid);
			setPressed(mirror, cal.now?.mirror);
			setText(turn, `Turn ${cal.now?.rotation}°`);
		});
		const blends = ['left', 'right', 'top', 'bottom', 'gamma'].map(key =>
			fader(
				cal,
				titleOf(key),
				key === 'gamma' ? [1, 4, 2.2] : [0, 1, 0],
				() => parts.blend(key),
				() => cal.now?.blend[key],
			),
		);
		async function reset() {
			if (await confirm('Undo all calibration?', 'Reset')) await cal.reset();
		}
		connection.on('stats', stats => warp.resize(stats));
		return {
			body: [
				warp.element,
				h('div', {class: 'row quiet'}, ...choices, undoButton(history, 'back', 'Undo on the wall')),
				tools,
				row(grid, turn, mirror),
				section('Blend edges', ...blends),
				button('Reset all', once(reset), {class: 'wide'}),
			],
			foot: warp.arrows,
			async open() {
				const stats = await editor.run({cmd: 'stats'});
				if (!stats) return;
				warp.resize(stats);
				await cal.refresh();
			},
			known: () => Boolean(cal.now),
		};
	},
};

// The controls of one object, or of the stage, from what `describe` says of it.
import {STAGE} from '../model/mirror.js';
import {canBeDriven} from '../model/modulator.js';
import {control} from '../ui/control.js';
import {fill, h, titleOf, whenChanged} from '../ui/dom.js';
import {learnButton} from './camera_options.js';
import {withSignal} from './modulation.js';

/** @typedef {{group: string, control: Control | null}} Row */

const MAIN = '';
const STAGE_MAIN = ['brightness', 'exposure', 'bloom', 'background'];
const PLACING = ['position', 'rotation', 'scale']; // a shape has its own, but its object's serve

/**
 * One parameter of some objects. It shows the first one's value, and sets them all.
 * @param {App} app @param {() => string[]} names @param {string} param
 * @returns {Binding}
 */
export function paramBinding({editor, mirror}, names, param) {
	return {
		get: () => mirror.params(names()[0])?.[param],
		begin() {
			const gesture = editor.beginSet(
				`${param} of ${names()
					.slice(0, 3)
					.map(name => editor.label(name))
					.join(', ')}`,
				names(),
				[param],
			);
			return {send: value => gesture.send({[param]: value}), end: gesture.end};
		},
	};
}

/** @param {Spec} spec @param {string[]} pictures @returns {Spec} */
function withChoices(spec, pictures) {
	if (spec.type === 'image') return {...spec, choices: ['', ...pictures]};
	return spec.type === 'asset' ? {...spec, choices: pictures} : spec;
}

/** @param {App} app @param {string} name @param {string[]} pictures @returns {Row[]} */
function paramRows(app, name, pictures) {
	const effect = app.catalog.effects[app.mirror.objects.get(name)?.effect ?? ''];
	const specs = name === STAGE ? app.catalog.stage : effect.params;
	const main = (name === STAGE ? STAGE_MAIN : effect.main).filter(param => specs[param]);
	return [...new Set([...main, ...Object.keys(specs)])].map(param => {
		const spec = specs[param];
		const binding = paramBinding(app, () => [name], param);
		const plain = control(titleOf(param), withChoices(spec, pictures), binding);
		return {
			group: main.includes(param) ? MAIN : spec.group || 'other',
			control:
				plain && canBeDriven(param, spec) ? withSignal(app, {name, param, spec}, plain) : plain,
		};
	});
}

/**
 * @param {App} app @param {string} name @param {string} type @param {string[]} pictures
 * @returns {Row[]}
 */
function shapeRows(app, name, type, pictures) {
	const {catalog, editor, inputs, mirror} = app;
	const cameras = inputs.sources('video');
	const shape = () => mirror.objects.get(name)?.shape;
	/** @type {Record<string, Partial<Spec>>} */
	const special = {
		text: {type: 'lines'},
		source: {type: 'asset', choices: cameras, default: cameras[0]},
	};
	const controls = Object.entries(catalog.shapes[type]?.fields ?? {})
		.filter(([field]) => !PLACING.includes(field))
		.map(([field, spec]) =>
			control(
				titleOf(field),
				{...withChoices(spec, pictures), ...special[field]},
				{
					get: () => shape()?.[field] ?? special[field]?.default ?? spec.default,
					begin: () => editor.beginReshape(name, field),
				},
			),
		);
	if (type === 'video')
		controls.unshift({element: learnButton(app, () => shape()?.source), update() {}});
	return controls.map(control => ({group: 'shape', control}));
}

/**
 * The main controls first, and the rest in groups that fold.
 * @param {App} app
 * @param {HTMLElement} [between] What goes after the main controls.
 * @returns {{element: HTMLElement, update(name?: string, pictures?: string[]): void}}
 */
export function objectControls(app, between) {
	const parts = [h('div'), h('div')]; // apart, so that a morph leaves the parameters' alone
	/** @type {Row[][]} */
	const rows = [[], []];
	/** @type {Set<string>} Groups stay open from one object to the next. */
	const unfolded = new Set();

	/** @param {number} part @param {Row[]} next */
	function lay(part, next) {
		rows[part] = next.filter(row => row.control);
		const groups = new Set(rows[part].map(({group}) => group));
		fill(
			parts[part],
			...[...groups].flatMap(group => {
				const list = h(
					'div',
					{class: 'stack'},
					...rows[part].filter(row => row.group === group).map(row => row.control?.element),
				);
				if (group === MAIN) return [list, between];
				const details = h(
					'details',
					{
						open: unfolded.has(group),
						ontoggle: () => (details.open ? unfolded.add(group) : unfolded.delete(group)),
					},
					h('summary', {}, titleOf(group)),
					list,
				);
				return [details];
			}),
		);
	}

	const layParams = whenChanged((name, pictures, _effect) =>
		lay(0, name ? paramRows(app, name, pictures) : []),
	);
	const layShape = whenChanged((name, pictures, type) =>
		lay(1, shapeRows(app, name, type, pictures)),
	);
	return {
		element: h('div', {}, ...parts),
		update(name, pictures = []) {
			const object = app.mirror.objects.get(name ?? '');
			layParams(name, pictures, object?.effect);
			layShape(name, pictures, object?.shape.type);
			rows.flat().forEach(row => row.control?.update());
		},
	};
}

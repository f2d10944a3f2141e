// Choose a look and a shape, then light them or give them to the selected object.
import {isFlammable} from '../model/burning.js';
import {effectNames, keysOf} from '../model/draft.js';
import {button} from '../ui/button.js';
import {fill, h, setPressed, setText, titleOf, whenChanged} from '../ui/dom.js';
import {fileButton} from '../ui/files.js';
import {lookTile, picture, strip, tile} from '../ui/tiles.js';
import {tell} from '../ui/toast.js';
import {picturesIn, uploadPicture} from './logo.js';
import {logoOptions} from './logo_options.js';

const MORPH_SECONDS = [0, 0.5, 1, 2, 4, 8, 15, 30];
const NEEDS_MORE = ['points', 'asset', 'shape', 'shapes']; // types of field that a tap cannot fill
const DOUBLE_TAP_MS = 500;
const WORD_SIZE = 0.5;
const WORD_WIDTH = 1.7; // of the picture's half width

/** @param {App} app @param {() => void} changed */
function looks({catalog, draft, editor}, changed) {
	const effects = strip('Effect');
	const presets = strip('Preset');
	/** @type {{name: string, effect: string, help?: string}[]} */
	let saved = [];

	/** @param {Look} look @param {string | undefined} help */
	const choice = (look, help) =>
		lookTile(
			look,
			() => {
				draft.look = look;
				changed();
			},
			help,
		);
	const names = effectNames(catalog);
	fill(effects, ...names.map(effect => choice({effect}, catalog.effects[effect].help)));
	const offer = whenChanged((/** @type {typeof saved} */ list) =>
		fill(presets, ...list.map(({name, effect, help}) => choice({effect, preset: name}, help))),
	);

	return {
		element: h('div', {class: 'stack'}, effects, presets),
		async open() {
			const reply = await editor.run({cmd: 'preset.list'});
			saved = reply?.presets.filter((/** @type {any} */ preset) => !preset.built_in) ?? saved;
			changed();
		},
		update() {
			const {effect, preset} = draft.look;
			const list = [
				...saved.filter(entry => entry.effect === effect),
				...Object.entries(catalog.effects[effect].presets)
					.sort(([, a], [, b]) => Number(isFlammable(b)) - Number(isFlammable(a)))
					.map(([name, {help}]) => ({name, effect, help})),
			];
			offer(list);
			names.forEach((name, i) => setPressed(effects.children[i], name === effect));
			list.forEach(({name}, i) => setPressed(presets.children[i], name === preset));
		},
	};
}

/** A word that is made smaller if it would not fit the picture. @param {string} text */
function wordShape(text) {
	const aspect = Number(getComputedStyle(document.body).getPropertyValue('--aspect'));
	return {type: 'text', text, size: WORD_SIZE, width: WORD_WIDTH * aspect, fit: 'shrink'};
}

/**
 * A word keeps the font, size and any width of the one before.
 * @param {Shape} old @param {Shape} next
 */
function inPlaceOf(old, next) {
	if (old.type !== 'text' || next.type !== 'text') return next;
	const {width, fit} = old.width ? old : next;
	return {...old, text: next.text, width, fit};
}

/** @param {Connection} connection @param {Shape} shape */
function shapePicture(connection, {type, asset}) {
	if (!asset) return picture([`shape-${type}`]);
	const src = connection.address(`assets/${encodeURIComponent(asset)}`);
	return h('img', {alt: '', class: 'logo', loading: 'lazy', src});
}

/** @param {App} app @param {() => void} changed @param {() => void} submit */
function shapes({catalog, connection, draft, editor}, changed, submit) {
	const tiles = strip('Shape');
	const types = keysOf(catalog.shapes, ['heart', 'star', 'ring']).filter(
		type =>
			type !== 'text' &&
			!Object.values(catalog.shapes[type].fields).some(field => NEEDS_MORE.includes(field.type)),
	);
	/** @type {string[]} */
	let logos = [];

	/** @param {Shape | null} shape */
	function choose(shape, typed = '') {
		draft.shape = shape?.asset ? options.shapeOf(shape.asset) : shape;
		if (word.value !== typed) word.value = typed;
		changed();
	}
	const options = logoOptions(() => choose(draft.shape, word.value));
	const word = h('input', {
		'aria-label': 'Word',
		placeholder: 'Type a word',
		autocomplete: 'off',
		enterkeyhint: 'go',
		maxlength: catalog.limits.text_characters,
		oninput: () => choose(word.value.trim() ? wordShape(word.value) : null, word.value),
		onkeydown: (/** @type {KeyboardEvent} */ {key, isComposing}) => {
			if (key !== 'Enter' || isComposing || !word.value.trim()) return;
			if (matchMedia('(hover: none)').matches)
				word.blur(); // puts the keyboard away
			else word.select(); // the next word is typed over it
			submit();
		},
	});
	const logo = fileButton('Logo', 'picture', 'image/*', async file => {
		const asset = await uploadPicture(connection, file);
		logos = [asset, ...logos];
		choose({type: 'image', asset});
		tiles.scrollTo(0, 0);
	});

	const offer = whenChanged((/** @type {Shape[]} */ list) =>
		fill(
			tiles,
			...list.map(shape => {
				const {type, asset} = shape;
				const image = shapePicture(connection, shape);
				const toggle = () => choose(isChosen(shape) ? null : shape);
				return tile(asset ?? titleOf(type), image, toggle, catalog.shapes[type].help);
			}),
		),
	);
	/** @param {Shape} shape */
	const isChosen = ({type, asset}) => draft.shape?.type === type && draft.shape.asset === asset;

	return {
		element: h(
			'div',
			{class: 'stack'},
			h('div', {class: 'row'}, word, logo),
			tiles,
			options.element,
		),
		async open() {
			logos = picturesIn(await editor.run({cmd: 'asset.list'}));
			changed();
		},
		update() {
			const list = [
				...logos.map(asset => ({type: 'image', asset})),
				...types.map(type => ({type})),
			];
			offer(list);
			options.element.hidden = !draft.shape?.asset;
			list.forEach((shape, i) => setPressed(tiles.children[i], isChosen(shape)));
		},
	};
}

/** A double tap lights one object: a second would lie unseen in the first. @param {App} app */
function lighter({draft, editor, mirror, selection}) {
	/** @type {{fields: string, at: number, name?: string | null} | undefined} */
	let last;
	return async () => {
		const [fields, at] = [JSON.stringify(draft.fields), performance.now()];
		const stands = last?.name === undefined || mirror.objects.has(last.name ?? '');
		if (last?.fields === fields && at - last.at < DOUBLE_TAP_MS && stands) return;
		const press = (last = /** @type {NonNullable<typeof last>} */ ({fields, at}));
		press.name = await editor.spawn(draft.fields);
		selection.choose(press.name);
		if (isFlammable(mirror.objects.get(press.name ?? '')))
			tell('Touch it with the Match to burn it');
	};
}

/** @type {Panel} */
export const create = {
	label: 'Create',
	icon: 'flame',
	build(app) {
		const {draft, editor, selection} = app;
		const light = lighter(app);
		const parts = [shapes(app, update, submitWord), looks(app, update)];

		const seconds = h(
			'select',
			{'aria-label': 'Morph time'},
			...MORPH_SECONDS.map(value => h('option', {value, selected: value === 2}, `${value} s`)),
		);
		function morphSelected() {
			const {name, object} = selection;
			if (!object || !draft.shape) return;
			selection.choose(name);
			return editor.morph(name, inPlaceOf(object.shape, draft.shape), Number(seconds.value));
		}
		const morph = button('Morph', morphSelected);
		const target = morph.appendChild(h('small'));
		const restyle = button('', () => editor.restyle(selection.name, draft.look), {class: 'wide'});

		/** A new word takes the place of the one being worked on. */
		function submitWord() {
			if (selection.isDeliberate && selection.object?.shape.type === 'text') morphSelected();
			else light();
		}

		function update() {
			parts.forEach(part => part.update());
			morph.disabled = !selection.object || !draft.shape;
			restyle.hidden = !selection.object;
			setText(target, selection.object ? selection.name : '');
			setText(restyle.children[0], `Give this look to “${selection.name}”`);
		}

		return {
			body: [h('div', {class: 'stack'}, ...parts.map(part => part.element)), restyle],
			foot: [
				h('div', {class: 'joined'}, morph, seconds),
				button('Light', light, {icon: 'flame', class: 'primary'}),
			],
			open: () => parts.forEach(part => part.open()),
			update,
		};
	},
};

// Lights and morphs what Create has chosen, so that it can be seen and read.
import {isFlammable} from './burning.js';
import {Camera} from './camera.js';
import {frameOf, overlap} from './frame.js';
import {boundsOfWords, layOut, legible, WORD_SIZE} from './words.js';

const WORDS_FILL = [0.85, 0.62]; // of the picture, which leaves room for their flames
const FLAMES = 0.2; // kept free above a word
const REACH = 1.5; // how far above a fire something flammable could still catch
const SCALES = [1, 0.7, 0.5, 0.35, 0.25];
const PLACES = 12; // tried on each side of the middle, across and up
const BACKDROP = 0.45; // of the picture: a solid that covers more is scenery
const FIRES = ['blaze', 'flame', 'torch'];

/**
 * The least crowded place for a box, nearest to the middle.
 * @param {View} view
 * @param {Box[]} taken
 */
function freePlace(view, taken, /** @type {number[]} */ half) {
	const steps = Array.from({length: 2 * PLACES + 1}, (_, i) => i / PLACES - 1);
	const offsets = steps
		.flatMap(x => steps.map(y => [x, y]))
		.sort((a, b) => Math.hypot(2 * a[0], a[1]) - Math.hypot(2 * b[0], b[1]) || a[1] - b[1]);
	let best = {centre: view.centre, scale: 1, crowding: Infinity};
	for (const scale of SCALES) {
		const [x, y] = half.map(reach => reach * scale);
		const headroom = FLAMES * scale * view.half[1];
		for (const offset of offsets) {
			const wanted = offset.map((share, i) => view.centre[i] + share * view.half[i]);
			const centre = view.within(wanted, [x + headroom / 2, y + headroom]);
			const box = {centre: [centre[0], centre[1] + headroom / 2], half: [x, y + headroom / 2]};
			const crowding = taken.reduce((sum, other) => sum + overlap(box, other), 0) / (x * y);
			if (crowding < best.crowding) best = {centre, scale, crowding};
			if (crowding === 0) return best;
		}
	}
	return best;
}

export class Composer {
	#app;

	/** @param {Omit<App, 'composer'>} app */
	constructor(app) {
		this.#app = app;
	}

	get #camera() {
		return new Camera(this.#app.mirror.stage);
	}

	/** In the picture's units. */
	get #room() {
		return this.#app.view.half.map((half, i) => 2 * half * WORDS_FILL[i]);
	}

	get #boxes() {
		const {mirror, view} = this.#app;
		const camera = this.#camera;
		return [...mirror.objects]
			.filter(([, {brief}]) => !brief)
			.map(([name, object]) => {
				const box = frameOf(object, camera);
				return {name, object, box, seen: overlap(box, view)};
			});
	}

	/** What Morph acts on: what was chosen, and otherwise the fire that is most in sight. */
	get target() {
		const {mirror, selection} = this.#app;
		const chosen = selection.chosenFire;
		if (chosen && mirror.objects.has(chosen)) return chosen;
		const rank = (/** @type {{object: SceneObject, seen: number}} */ {object, seen}) =>
			seen * (object.effect === 'torch' ? 0.1 : 1);
		const fires = this.#boxes.filter(({object, seen}) => FIRES.includes(object.effect) && seen > 0);
		return fires.sort((a, b) => rank(b) - rank(a))[0]?.name ?? null;
	}

	/** Every parameter that a look gives, and its own shape. @param {Look} look */
	async #lookUp({effect, preset}) {
		const {catalog, connection} = this.#app;
		const {params, presets} = catalog.effects[effect];
		const own = !preset
			? {}
			: Object.hasOwn(presets, preset)
				? presets[preset]
				: await connection.send({cmd: 'preset.get', name: preset}).then(
						reply => reply.preset,
						() => ({}), // the spawn will say what is wrong
					);
		const defaults = Object.entries(params).map(([name, spec]) => [name, spec.default]);
		return {params: {...Object.fromEntries(defaults), ...own.params}, shape: own.shape};
	}

	/** @param {Look} look */
	async #legible(look) {
		const {params, shape} = await this.#lookUp(look);
		return shape?.type === 'text' ? {} : legible(look.effect, params);
	}

	/** Where a place in the picture is, for an object that is to lie at that depth. */
	#at(/** @type {Point} */ seen, depth = 0) {
		const [x, y, z] = this.#app.mirror.stage.camera_target ?? [0, 0, 0];
		return this.#camera.unproject(seen, [x, y, z + depth]);
	}

	/** @param {string} text @param {Point} [at] @returns {Promise<Message>} */
	async #words(text, at) {
		const {draft, mirror, playback, view} = this.#app;
		const shape = {type: 'text', ...layOut(text, this.#room, WORD_SIZE * view.half[1])};
		const flammable = isFlammable(await this.#lookUp(draft.look));
		const scenery = BACKDROP * 4 * view.half[0] * view.half[1];
		const taken = (playback.status?.demo ? [] : this.#boxes)
			.filter(({object: {effect}}) => effect !== 'smoke' && effect !== 'sparks')
			.filter(({object, seen}) => object.effect !== 'solid' || object.shape.text || seen < scenery)
			.map(({object, box: {centre, half}}) => {
				const above = FIRES.includes(object.effect)
					? (flammable ? REACH : FLAMES) * view.half[1]
					: 0;
				return {centre: [centre[0], centre[1] + above / 2], half: [half[0], half[1] + above / 2]};
			});
		const {centre, scale} = at
			? {centre: at, scale: 1}
			: freePlace(view, taken, boundsOfWords(shape).max);
		const position = this.#at(centre);
		const params = {
			...(await this.#legible(draft.look)),
			position,
			scale: scale / this.#camera.project(position).magnification,
			rotation: [0, mirror.stage.camera_orbit ?? 0, 0],
		};
		return {...draft.look, shape, params};
	}

	/**
	 * @param {Point} [at] Left out, a word finds a free place and anything else has its look's.
	 * @param {Message} [more] Further fields of the `spawn`.
	 * @returns {Promise<string | null>} Its name.
	 */
	async light(at, more) {
		const {draft, editor, selection} = this.#app;
		let {fields} = draft;
		if (draft.shape?.type === 'text') fields = await this.#words(draft.shape.text, at);
		else if (at) {
			const depth = (await this.#lookUp(draft.look)).params.position[2];
			fields = {params: {position: this.#at(at, depth)}, ...fields};
		}
		const name = await editor.spawn({...fields, ...more});
		if (!more?.lifetime) selection.choose(name);
		return name;
	}

	/**
	 * Words keep the lettering of those that the object last had, and are brought into the picture.
	 * @param {SceneObject} object @param {string} text
	 */
	#reword({effect, shape: old, lettering, params}, text) {
		const {view} = this.#app;
		const {seen, magnification} = this.#camera.project(params.position);
		const zoom = magnification * params.scale;
		const [across, up] = this.#room.map(room => room / zoom);
		const usual = (WORD_SIZE * view.half[1]) / zoom;
		const fitted = lettering?.fit === 'wrap' && lettering.width >= 0.99 * across;
		const size = lettering && !fitted ? Math.min(lettering.size ?? WORD_SIZE, up) : usual;
		const width = Math.min(lettering?.width || across, across);
		const shape = {...lettering, type: 'text', ...layOut(text, [width, up], size)};
		const needsNoFitting = 2 * boundsOfWords({...shape, width: 0}).max[0] <= width;
		if (lettering?.width && needsNoFitting) shape.fit = lettering.fit;

		const [x, y] = boundsOfWords(shape).max.map(reach => reach * zoom);
		const centre = view.within(seen, [x, y + FLAMES * view.half[1]]);
		const moved = Math.hypot(centre[0] - seen[0], centre[1] - seen[1]) > 0.01;
		return {
			shape,
			params: {
				...(old.type === 'text' ? {} : legible(effect, params)),
				...(moved && {position: this.#camera.unproject(centre, params.position)}),
			},
		};
	}

	/** With no fire in sight it lights one. @param {number} duration */
	async morph(duration) {
		const {draft, editor, mirror, playback, selection} = this.#app;
		const name = this.target;
		const object = mirror.objects.get(name ?? '');
		if (!name || !object || !draft.shape) return this.light();
		const {text, type} = draft.shape;
		const change = type === 'text' ? this.#reword(object, text) : {shape: draft.shape};
		selection.choose(name);
		// The demo would go on with its own morphs, so the fire is taken from it.
		return editor.morph(name, {...change, duration, adopt: playback.status?.demo});
	}

	/** Gives the selected object the look that is chosen. */
	async restyle() {
		const {draft, editor, selection} = this.#app;
		const {name, object} = selection;
		const params = object?.shape.type === 'text' ? await this.#legible(draft.look) : {};
		return editor.restyle(name, {...draft.look, params});
	}
}

// The server's calibration, with this phone's changes laid over it until they are answered. A
// change is to one part, and is made again on what another phone has done meanwhile.
import {complain} from '../ui/toast.js';
import {Signal} from './signal.js';

/**
 * @typedef {{id: number, keys: number[], points: number[][], feather: number, invert?: boolean}}
 * Mask
 */
/** @typedef {Record<string, any> & {masks: Mask[]}} Settings */
/**
 * @typedef {{label: string, get(from: Settings): any, put(into: Settings, value: any): void}} Part
 */

const MOST_TRIES = 50;
let lastId = 0;

/** @param {Mask} a @param {Mask} b */
const sharedPoints = (a, b) => a.points.filter(p => b.points.some(q => `${p}` === `${q}`)).length;

/** The server numbers no masks, so each is known again by its points. */
function identified(/** @type {Mask[]} */ masks, /** @type {Mask[]} */ known) {
	const pairs = masks
		.flatMap((mask, i) =>
			known.map(({id}, j) => ({i, j, id, shared: sharedPoints(mask, known[j])})),
		)
		.filter(({shared}) => shared > 0)
		.sort((a, b) => b.shared - a.shared || Math.abs(a.i - a.j) - Math.abs(b.i - b.j));
	/** @type {number[]} */
	const ids = [];
	for (const {i, id} of pairs) if (!ids[i] && !ids.includes(id)) ids[i] = id;
	return masks.map((mask, i) => {
		const before = known.find(({id}) => id === ids[i]);
		return {...mask, id: ids[i] ?? ++lastId, keys: keysFor(mask.points, before)};
	});
}

/** A point that has moved is known by its place among as many as before. */
function keysFor(/** @type {number[][]} */ points, /** @type {Mask | undefined} */ before) {
	if (before?.points.length === points.length) return before.keys;
	const left = new Map(before?.points.map((point, i) => [`${point}`, before.keys[i]]));
	return points.map(point => {
		const key = left.get(`${point}`) ?? ++lastId;
		left.delete(`${point}`);
		return key;
	});
}

/** @param {Settings} settings @param {number} id */
function maskIn({masks}, id) {
	const mask = masks.find(other => other.id === id);
	if (!mask) throw new Error('That mask has been deleted');
	return mask;
}

/** @param {string} label @param {(settings: Settings) => any} owner @param {string | number} key */
const member = (label, owner, key) =>
	/** @type {Part} */ ({
		label,
		get: settings => owner(settings)[key],
		put: (settings, value) => void (owner(settings)[key] = value),
	});

/** A new one, with keys for its points. @param {number[][]} points */
export const newMask = points => ({points, keys: keysFor(points, undefined), feather: 0});

export const parts = {
	/** @param {string} key */
	setting: key => member(key, settings => settings, key),
	/** @param {string} key */
	corner: key => member(`move the ${key.replace('_', ' ')} corner`, ({corners}) => corners, key),
	/** @param {string} key */
	blend: key => member(`blend ${key}`, ({blend}) => blend, key),
	/** @param {number} id @param {string} key */
	ofMask: (id, key) => member(`${key} of a mask`, settings => maskIn(settings, id), key),
	/** Its value is where the point is. @param {number} id @param {number} key @returns {Part} */
	position: (id, key) => ({
		label: 'move a point',
		get: settings => parts.point('', id, key).get(settings)?.at,
		put(settings, at) {
			const {keys, points} = maskIn(settings, id);
			if (!keys.includes(key)) throw new Error('That point has been deleted');
			points[keys.indexOf(key)] = at;
		},
	}),
	/** Its value is the point and its place, or nothing. @returns {Part} */
	point: (/** @type {string} */ label, /** @type {number} */ id, key = ++lastId) => ({
		label,
		get(settings) {
			const {keys, points} = maskIn(settings, id);
			const index = keys.indexOf(key);
			return index < 0 ? null : {index, at: points[index]};
		},
		put(settings, value) {
			const {keys, points} = maskIn(settings, id);
			const index = keys.indexOf(key);
			if (index >= 0) [keys, points].forEach(list => list.splice(index, 1));
			if (!value) return;
			keys.splice(value.index, 0, key);
			points.splice(value.index, 0, value.at);
		},
	}),
	/** Its value is the mask and its place, or nothing. @returns {Part} */
	mask: (/** @type {string} */ label, id = ++lastId) => ({
		label,
		get({masks}) {
			const index = masks.findIndex(mask => mask.id === id);
			return index < 0 ? null : {index, mask: masks[index]};
		},
		put(settings, value) {
			settings.masks = settings.masks.filter(mask => mask.id !== id);
			if (value) settings.masks.splice(value.index, 0, {...value.mask, id});
		},
	}),
};

export class Calibration {
	/** @type {Settings | null} Null until it has been read. */
	now = null;
	changed = new Signal();

	#app;
	#wanted = 0; // the id of a mask, which undo may bring back
	/** @type {{settings: Settings, revision: number} | null} */
	#known = null;
	/** @type {Map<Part, any>} */
	#waiting = new Map();
	/** @type {Map<Part, any>} */
	#sent = new Map();
	/** @type {Promise<boolean> | null} */
	#sending = null;
	/** @type {Message | null} The latest event, while the reply to a change is awaited. */
	#heard = null;

	/** @param {App} app */
	constructor(app) {
		this.#app = app;
		app.connection.on('calibration', event =>
			this.#sending ? (this.#heard = event) : this.#take(event),
		);
	}

	get mask() {
		return this.now?.masks.find(({id}) => id === this.#wanted);
	}

	/** The id of the mask that is being moved, or 0 for the corners. */
	get held() {
		return this.mask?.id ?? 0;
	}

	/** @param {number} id */
	hold(id) {
		this.#wanted = id;
		this.#show();
	}

	async refresh() {
		const reply = await this.#app.editor.run({cmd: 'calibration.get'});
		if (reply && !this.#sending) this.#take(reply);
	}

	/** @param {Part} part @returns {Gesture<any>} */
	begin(part) {
		const before = structuredClone(this.now && part.get(this.now));
		/** @type {{value: any, done: Promise<boolean>} | undefined} */
		let last;
		const remember = async () => {
			if (!(await last?.done)) return;
			const [back, forth] = [before, last?.value].map(value => () => this.#put(part, value));
			this.#app.history.continue(part.label, back, forth);
		};
		return {
			send: value => void (last = {value, done: this.#put(part, value)}),
			end: () => this.#app.history.track(remember()),
		};
	}

	/** @param {Part} part @param {any} value */
	change(part, value) {
		const gesture = this.begin(part);
		gesture.send(value);
		return gesture.end();
	}

	async reset() {
		const {editor, history} = this.#app;
		const before = this.now;
		const forth = () => editor.run({cmd: 'calibration.reset'});
		const plain = (await forth())?.calibration;
		if (!plain || !before) return;
		/** What others have set since stays. @param {Settings} settings */
		function put(settings) {
			for (const [key, value] of Object.entries(structuredClone(before) ?? {})) {
				if (key === 'masks') settings.masks.unshift(...value);
				else if (JSON.stringify(settings[key]) === JSON.stringify(plain[key]))
					settings[key] = value;
			}
		}
		const all = {label: 'reset the wall', get: () => null, put};
		history.remember(all.label, () => this.#put(all, null), forth);
	}

	/**
	 * @param {Message} message
	 * @param {Mask[]} [sent] What its masks are, if it answers this page.
	 */
	#take({calibration, revision}, sent) {
		const masks = sent
			? sent.map(({id, keys}, i) => ({...calibration.masks[i], id, keys}))
			: identified(calibration.masks, this.#known?.settings.masks ?? []);
		this.#known = {settings: {...calibration, masks}, revision};
		this.#show();
	}

	/** @param {Map<Part, any>} changes */
	#with(changes) {
		const settings = /** @type {Settings} */ (structuredClone(this.#known?.settings));
		for (const [part, value] of changes) part.put(settings, structuredClone(value));
		return settings;
	}

	#show() {
		try {
			this.now = this.#with(new Map([...this.#sent, ...this.#waiting]));
		} catch {
			this.now = this.#with(new Map()); // sending it will say what is wrong
		}
		this.changed.raise();
	}

	/** @param {Part} part @param {any} value */
	#put(part, value) {
		this.#waiting.set(part, value);
		this.#show();
		return (this.#sending ??= this.#drain());
	}

	async #send() {
		const {connection} = this.#app;
		for (let tries = 1; ; tries++) {
			const settings = this.#with(this.#sent);
			const masks = settings.masks.map(mask => ({...mask, id: undefined, keys: undefined}));
			const command = {cmd: 'calibration.set', ...settings, masks, revision: this.#known?.revision};
			const reply = await connection.send(command).catch(error => {
				if (error.code !== 'conflict' || tries === MOST_TRIES) throw error;
			});
			if (reply) {
				this.#sent = new Map();
				return this.#take(reply, settings.masks);
			}
			this.#take(await connection.send({cmd: 'calibration.get'}));
		}
	}

	async #drain() {
		let fine = true;
		while (this.#waiting.size > 0) {
			[this.#sent, this.#waiting] = [this.#waiting, new Map()];
			await this.#send().catch(error => {
				fine = false;
				complain(error);
			});
		}
		const heard = this.#heard;
		[this.#sent, this.#sending, this.#heard] = [new Map(), null, null];
		if (heard && heard.revision > (this.#known?.revision ?? 0)) this.#take(heard);
		this.#show();
		return fine;
	}
}

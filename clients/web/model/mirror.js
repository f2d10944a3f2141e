// The server's scene, kept up to date. Instant changes are applied here. Whatever takes time, or is
// not understood, is read back from the server until it has settled.
import {withModulator} from './modulator.js';
import {Signal} from './signal.js';

export const STAGE = 'stage';
const BRIEF_SECONDS = 4;
const READ_EVERY_MS = 200;
const READ_MS_PER_OBJECT = 5;

/** @param {SceneObject} object @param {Shape} shape */
function shaped(object, shape) {
	return Object.assign(object, {shape}, shape.type === 'text' && {lettering: shape});
}

export class Mirror {
	/** @type {Map<string, SceneObject>} */
	objects = new Map();
	/** @type {Params} */
	stage = {};
	/** @type {{modulate?: Modulator[]}} The rest of what the stage has, as an object would. */
	#stageExtras = {};
	blackout = false;
	master = 1;
	rev = 0;
	changed = new Signal();
	/** @type {((state: Message) => void) | null} Hears each reply to `state`. */
	onRead = null;

	#connection;
	#catalog;
	/** @type {Message[] | null} The changes that came while a read was under way. */
	#missed = null;
	/** @type {Timer} */
	#timer;

	/** @param {Connection} connection @param {Catalog} catalog */
	constructor(connection, catalog) {
		this.#connection = connection;
		this.#catalog = catalog;
		connection.on('change', event => {
			if (this.#missed) this.#missed.push(event);
			else this.#follow(event);
			this.changed.raise();
		});
		connection.on('master', ({level, duration}) =>
			duration ? this.#readSoon() : this.setMaster(level),
		);
		connection.on('shapes', ({shapes}) => {
			for (const [name, {bounds}] of Object.entries(shapes)) {
				const object = this.objects.get(name);
				if (object) object.bounds = bounds;
			}
			this.changed.raise();
		});
		connection.on('status', status => (status === 'open' ? this.read() : this.changed.raise()));
	}

	/** @param {number} level */
	setMaster(level) {
		this.master = level;
		this.changed.raise();
	}

	/** @param {string} name An object, or the stage. @returns {Params | undefined} */
	params(name) {
		return name === STAGE ? this.stage : this.objects.get(name)?.params;
	}

	/** @param {string} name An object, or the stage. @param {string} param */
	modulator(name, param) {
		return this.#holder(name)?.modulate?.find(modulator => modulator.param === param);
	}

	/** @param {string} name */
	#holder(name) {
		return name === STAGE ? this.#stageExtras : this.objects.get(name);
	}

	/**
	 * Waits until the mirror shows a reply's change, or can no longer come to.
	 * @param {Message | null} reply
	 * @returns {Promise<void>}
	 */
	reached(reply) {
		return new Promise(resolve => {
			const check = () => {
				if (this.rev < reply?.rev && this.#connection.status === 'open') return;
				stop();
				resolve();
			};
			const stop = this.changed.listen(check);
			check();
		});
	}

	async read() {
		clearTimeout(this.#timer);
		this.#timer = undefined;
		if (this.#missed) return this.#readSoon();

		const missed = (this.#missed = /** @type {Message[]} */ ([]));
		const state = await this.#connection.send({cmd: 'state'}).catch(() => null);
		this.#missed = null;
		if (!state) return; // the next connection reads again

		this.objects = new Map(
			Object.entries(state.objects).map(([name, object]) => {
				const {brief, lettering, morphSeconds} = this.objects.get(name) ?? {};
				return [
					name,
					shaped({...object, ...state.shapes[name], brief, lettering, morphSeconds}, object.shape),
				];
			}),
		);
		this.onRead?.(state);
		this.stage = state.stage;
		this.#stageExtras = {modulate: state.modulate};
		this.blackout = state.blackout;
		this.master = state.master;
		this.rev = state.rev;
		const fades = Object.values(state.fading).flatMap(params => Object.values(params));
		const moving = [...this.objects.values()].some(({move}) => move);
		if (moving || state.master_fading || fades.some(fade => !fade.held)) this.#readSoon();
		missed.forEach(event => this.#follow(event));
		this.changed.raise();
	}

	#readSoon() {
		const delay = READ_EVERY_MS + this.objects.size * READ_MS_PER_OBJECT;
		this.#timer ??= setTimeout(() => this.read(), delay);
	}

	/** @param {Message} event */
	#follow({rev, command}) {
		if (rev <= this.rev) return;
		if (rev !== this.rev + 1 || !command || !this.#apply(command)) this.#readSoon();
		this.rev = rev;
	}

	/** @param {Command} command @returns {boolean} Whether the mirror is now exact. */
	#apply(command) {
		const {name} = command;
		const object = this.objects.get(name);
		switch (command.cmd) {
			case 'batch':
				return command.commands.map(this.#apply, this).every(Boolean);
			case 'spawn':
				this.#spawn(command);
				return true;
			case 'set':
				return !command.duration && this.#set(name, command.params);
			case 'modulate':
				return this.#modulate(name, command);
			case 'morph':
				if (object) shaped(object, command.shape).morphSeconds = command.duration;
				return Boolean(object);
			case 'remove':
				return this.objects.delete(name);
			case 'clear':
				this.objects.clear();
				return true;
			case 'blackout':
				this.blackout = command.on;
				return true;
			default:
				return ['steer', 'burst', 'ignite', 'douse'].includes(command.cmd);
		}
	}

	/** @param {Command} command */
	#spawn({name, effect, shape, params, lifetime, modulate = []}) {
		const specs = Object.entries(this.#catalog.effects[effect].params);
		const defaults = Object.fromEntries(specs.map(([param, spec]) => [param, spec.default]));
		this.objects.delete(name);
		this.objects.set(
			name,
			shaped({effect, shape, params: defaults, brief: lifetime < BRIEF_SECONDS}, shape),
		);
		/** @type {boolean[]} */
		const driven = modulate.map((/** @type {Message} */ fields) => this.#modulate(name, fields));
		if (!this.#set(name, params) || driven.includes(false)) this.#readSoon();
	}

	/** @param {string} name @param {Message} fields */
	#modulate(name, fields) {
		const holder = this.#holder(name);
		// An amount may be written as one number for three parts, or as a colour.
		const isWhole = Array.isArray(this.params(name)?.[fields.param])
			? Array.isArray(fields.amount)
			: typeof fields.amount === 'number';
		if (!holder || (fields.signal && !isWhole)) return false;
		holder.modulate = withModulator(holder.modulate ?? [], fields);
		return true;
	}

	/** @param {string} name @param {Params} values */
	#set(name, values) {
		const params = this.params(name);
		if (!params) return false;
		let exact = true;
		for (const [param, value] of Object.entries(values)) {
			// An event repeats a value as it was written, and only the server knows what "1800K" is.
			if (!Array.isArray(params[param])) params[param] = value;
			else if (Array.isArray(value)) params[param] = params[param].map((_, i) => value[i] ?? 0);
			else exact = false;
		}
		return exact;
	}
}

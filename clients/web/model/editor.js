// This page's changes to the scene, and their undoing.
import {Coalescer} from './coalescer.js';
import {IN_REGISTER} from './draft.js';
import {Signal} from './signal.js';

/** @typedef {{label: string, back: Command, forth: Command, at: number}} Step */

const STEPS_KEPT = 100;
const SAME_STEP_MS = 700; // key presses this close are undone together
const IGNITE_SECONDS = 0.4;
const DIE_SECONDS = 0.8;

/** @param {Message} reply */
function warningIn({missing_glyphs: glyphs, missing_fonts: fonts, warnings}) {
	if (glyphs) return `No font has ${glyphs.slice(0, 12).join(' ')}, so a box burns for each`;
	if (fonts) return `There is no font “${fonts[0]}”, so another stands in`;
	return warnings?.[0] && `Cue ${warnings[0].cue}: ${warnings[0].message}`;
}

export class Editor {
	/** @type {Step[]} */
	done = [];
	/** @type {Step[]} */
	undone = [];
	changed = new Signal();

	#connection;
	#catalog;
	#mirror;
	#complain;
	/** @type {Promise<unknown>} Changes become steps only once they are answered. */
	#answered = Promise.resolve();

	/**
	 * @param {Connection} connection @param {Catalog} catalog @param {Mirror} mirror
	 * @param {(why: unknown) => void} complain
	 */
	constructor(connection, catalog, mirror, complain) {
		this.#connection = connection;
		this.#catalog = catalog;
		this.#mirror = mirror;
		this.#complain = complain;
	}

	/** @param {Command} command @returns {Promise<Message | null>} Null, after saying why. */
	run(command) {
		const reply = this.#connection.send(command).then(
			answer => {
				const warning = warningIn(answer);
				if (warning) this.#complain(warning);
				return answer;
			},
			error => {
				this.#complain(error);
				return null;
			},
		);
		this.#answered = this.#answered.then(() => reply);
		return reply;
	}

	/** @param {Message} fields Those of `spawn`. @returns {Promise<string | null>} Its name. */
	async spawn(fields) {
		const params = {...this.#blocking(fields), ...fields.params};
		const command = {cmd: 'spawn', duration: IGNITE_SECONDS, ...fields, params};
		const reply = await this.run(command);
		if (!reply) return null;
		const {name} = reply;
		this.#remember(
			`light ${name}`,
			{cmd: 'remove', name, duration: DIE_SECONDS},
			{...command, name},
		);
		await this.#mirror.reached(reply);
		return name;
	}

	/** @param {string} name */
	remove(name) {
		return this.#change(`put out ${name}`, this.#respawn(name), {
			cmd: 'remove',
			name,
			duration: DIE_SECONDS,
		});
	}

	/** Gives an object another effect or preset. @param {string} name @param {Message} fields */
	restyle(name, fields) {
		const back = this.#respawn(name);
		const {position, scale, rotation, blocks} = back.params;
		return this.#change(`restyle ${name}`, back, {
			...back,
			...fields,
			params: {position, scale, rotation, ...this.#blocking(fields, blocks)},
		});
	}

	/** @param {string} name @param {Shape} shape @param {number} duration */
	morph(name, shape, duration) {
		const old = this.#mirror.objects.get(name);
		const {position, scale, rotation} = old?.params ?? {};
		/** A mask brings it into register. @param {Shape | undefined} to @param {Params} params */
		const command = (to, params) => {
			const morph = {cmd: 'morph', name, shape: to, duration};
			if (!shape.frame) return morph;
			return {cmd: 'batch', commands: [morph, {cmd: 'set', name, params, duration}]};
		};
		const back = command(old?.shape, {position, scale, rotation});
		return this.#change(`morph ${name}`, back, command(shape, IN_REGISTER));
	}

	/** For a change to the whole scene. @param {string} label @param {Command} command */
	async replaceScene(label, command) {
		const before = await this.run({cmd: 'scene.get'});
		const back = {cmd: 'scene.load', scene: before?.scene, duration: DIE_SECONDS};
		return before && this.#change(label, back, command);
	}

	/**
	 * Starts to change the same parameters of one object or several.
	 * @param {string} label
	 * @param {string[]} names
	 * @param {string[]} params
	 * @returns {Gesture<Params>}
	 */
	beginSet(label, names, params) {
		/** @param {(name: string) => Params} valuesOf */
		const setEach = valuesOf => {
			const commands = names.map(name => ({cmd: 'set', name, params: valuesOf(name)}));
			return commands.length === 1 ? commands[0] : {cmd: 'batch', commands};
		};
		const back = setEach(name =>
			Object.fromEntries(params.map(param => [param, this.#mirror.params(name)?.[param]])),
		);
		return this.#begin(label, back, values => setEach(() => values));
	}

	/** @param {string} name @param {string} field @returns {Gesture<any>} */
	beginReshape(name, field) {
		const shape = this.#mirror.objects.get(name)?.shape;
		return this.#begin(`${field} of ${name}`, {cmd: 'morph', name, shape}, value => ({
			cmd: 'morph',
			name,
			shape: {...shape, [field]: value},
		}));
	}

	undo() {
		return this.#travel(this.done, this.undone, 'back');
	}

	redo() {
		return this.#travel(this.undone, this.done, 'forth');
	}

	/**
	 * A step that the scene no longer allows is forgotten, so that it does not block the rest.
	 * @param {Step[]} from @param {Step[]} to @param {'back' | 'forth'} way
	 * @returns {Promise<string | null>} The step's label, if it was taken.
	 */
	async #travel(from, to, way) {
		await this.#answered;
		const step = this.#connection.status === 'open' && from.pop();
		if (!step) return null;
		const reply = await this.run(step[way]);
		if (reply) to.push({...step, at: -Infinity});
		this.changed.raise();
		return reply && step.label;
	}

	/**
	 * A prop that is put on stage by hand stands in the fire's way. A saved preset has its own say.
	 * @param {Message} look
	 */
	#blocking({effect, preset}, blocks = 1) {
		const {params, presets} = this.#catalog.effects[effect];
		return params.blocks && (!preset || Object.hasOwn(presets, preset)) ? {blocks} : {};
	}

	/** @param {string} name @returns {Command} */
	#respawn(name) {
		const {effect, shape, params} = this.#mirror.objects.get(name) ?? {};
		return {
			cmd: 'spawn',
			name,
			effect,
			shape,
			params: {...params},
			replace: true,
			duration: IGNITE_SECONDS,
		};
	}

	/** @param {string} label @param {Command} back @param {Command} forth */
	async #change(label, back, forth) {
		const reply = await this.run(forth);
		if (reply) this.#remember(label, back, forth);
		return reply;
	}

	/**
	 * @template T
	 * @param {string} label @param {Command} back @param {(value: T) => Command} commandFor
	 * @returns {Gesture<T>}
	 */
	#begin(label, back, commandFor) {
		/** @type {Command | null} */
		let forth = null;
		const stream = new Coalescer(async command => {
			const reply = await this.run(command);
			if (reply) forth = command;
			return reply;
		});
		return {
			send: value => stream.send(commandFor(value)),
			end: async () => {
				const drained = stream.drained();
				this.#answered = this.#answered.then(() => drained);
				const reply = await drained;
				const last = this.done.at(-1);
				const again = last?.label === label && performance.now() - last.at < SAME_STEP_MS;
				if (forth) this.#remember(label, (again && this.done.pop()?.back) || back, forth);
				await this.#mirror.reached(reply);
			},
		};
	}

	/** @param {string} label @param {Command} back @param {Command} forth */
	#remember(label, back, forth) {
		this.done.push({label, back, forth, at: performance.now()});
		if (this.done.length > STEPS_KEPT) this.done.shift();
		this.undone.length = 0;
		this.changed.raise();
	}
}

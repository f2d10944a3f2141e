// This page's changes to the scene, and their undoing.
import {lineOf} from '../ui/plain.js';
import {complain, warn} from '../ui/toast.js';
import {Coalescer} from './coalescer.js';
import {IN_REGISTER, liesInRegister} from './draft.js';
import {labelOf} from './label.js';
import {canBeDriven, unphased} from './modulator.js';
import {sceneSwap} from './scene_swap.js';

const IGNITE_SECONDS = 0.4;
const DIE_SECONDS = 0.8;

/** A line for each. @param {Message} reply @returns {string} */
export function warningsIn({missing_glyphs: glyphs, missing_fonts: fonts = [], warnings = []}) {
	return [
		...(glyphs ? [`No font has ${glyphs.slice(0, 12).join(' ')}, so a box burns for each`] : []),
		...fonts.map(
			(/** @type {string} */ font) => `There is no font “${font}”, so another stands in`,
		),
		...warnings.map((/** @type {Message} */ warning) => lineOf(warning, false)),
	].join('\n');
}

export class Editor {
	#connection;
	#catalog;
	#mirror;
	#history;

	/** @param {Pick<App, 'connection' | 'catalog' | 'mirror' | 'history'>} app */
	constructor({connection, catalog, mirror, history}) {
		this.#connection = connection;
		this.#catalog = catalog;
		this.#mirror = mirror;
		this.#history = history;
	}

	/** @param {Command} command @returns {Promise<Message | null>} Null, after saying why. */
	run(command) {
		return this.#connection.send(command).then(
			reply => {
				const warnings = warningsIn(reply);
				if (warnings) warn(warnings);
				return reply;
			},
			error => {
				complain(error);
				return null;
			},
		);
	}

	/** @param {Message} fields Those of `spawn`. @returns {Promise<string | null>} Its name. */
	async spawn(fields) {
		const params = {...this.#blocking(fields), ...fields.params};
		const command = {cmd: 'spawn', duration: IGNITE_SECONDS, ...fields, params};
		const lit = this.run(command).then(async reply => {
			await this.#mirror.reached(reply);
			if (!reply || fields.lifetime) return reply;
			const {name} = reply;
			const back = {cmd: 'remove', name, duration: DIE_SECONDS};
			const ways = this.#ways(back, {...command, name}, name);
			this.#history.remember(`light ${this.label(name)}`, ...ways);
			return reply;
		});
		return (await this.#history.track(lit))?.name ?? null;
	}

	/** @param {string} name */
	remove(name) {
		return this.#change('put out', name, this.#respawn(name), {
			cmd: 'remove',
			name,
			duration: DIE_SECONDS,
		});
	}

	/** Gives an object another effect or preset. @param {string} name @param {Message} fields */
	restyle(name, fields) {
		const back = this.#respawn(name);
		const {position, scale, rotation, blocks} = back.params;
		const [old, specs] = [back, fields].map(({effect}) => this.#catalog.effects[effect].params);
		const fits = (/** @type {Modulator} */ {param}) =>
			canBeDriven(param, specs[param]) && specs[param].type === old[param].type;
		return this.#change('restyle', name, back, {
			...back,
			...fields,
			modulate: back.modulate?.filter(fits),
			params: {...fields.params, position, scale, rotation, ...this.#blocking(fields, blocks)},
		});
	}

	/**
	 * @param {string} name
	 * @param {{shape: Shape, params?: Params, duration: number, adopt?: boolean}} change
	 *   `adopt` first lights it afresh, as the user's own.
	 */
	morph(name, {shape, params = liesInRegister(shape) ? IN_REGISTER : {}, duration, adopt}) {
		const old = this.#mirror.objects.get(name);
		/** @param {Shape | undefined} to @param {Params} values @param {Command[]} first */
		const command = (to, values, ...first) => {
			const commands = [...first, {cmd: 'morph', name, shape: to, duration}];
			if (Object.keys(values).length > 0)
				commands.push({cmd: 'set', name, params: values, duration});
			return commands.length > 1 ? {cmd: 'batch', commands} : commands[0];
		};
		const before = Object.fromEntries(Object.keys(params).map(key => [key, old?.params[key]]));
		const forth = command(shape, params, ...(adopt ? [this.#respawn(name)] : []));
		return this.#change('morph', name, command(old?.shape, before), forth);
	}

	/** For a change to the whole scene. @param {string} label @param {Command} command */
	replaceScene(label, command) {
		const read = async () => (await this.run({cmd: 'scene.get'}))?.scene;
		const change = async () => {
			const before = await read();
			const after = before && (await this.run(command)) && (await read());
			if (!after) return;
			/** @param {Message} from @param {Message} to */
			const way = (from, to) => async () => {
				const reply = await this.run(sceneSwap(from, to, this.#mirror, DIE_SECONDS));
				await this.#mirror.reached(reply);
				return reply;
			};
			this.#history.remember(label, way(after, before), way(before, after));
		};
		return this.#history.track(change());
	}

	/** @param {string} name */
	label(name) {
		return labelOf(name, this.#mirror.objects.get(name));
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
		return this.#beginInTurn(() => {
			const shape = this.#mirror.objects.get(name)?.shape;
			const back = {cmd: 'morph', name, shape};
			return this.#begin(`${field} of ${this.label(name)}`, back, value => ({
				...back,
				shape: {...shape, [field]: value},
			}));
		});
	}

	/**
	 * Starts to change what drives a parameter. Each value makes the fields that differ, from the
	 * modulator as it was, whose `signal` is null if there was none.
	 * @param {string} what @param {string} name @param {string} param
	 * @returns {Gesture<(before: Message) => Message>}
	 */
	beginModulate(what, name, param) {
		return this.#beginInTurn(() => {
			const before = unphased(this.#mirror.modulator(name, param) ?? {param, signal: null});
			const ending = {cmd: 'modulate', name, param, signal: null};
			const back = {...ending, ...before};
			return this.#begin(`${what} for ${param} of ${this.label(name)}`, back, fieldsFor => {
				const command = {...back, ...fieldsFor(before)};
				return command.signal === null ? ending : command;
			});
		});
	}

	/**
	 * For a gesture that changes a part of something, and sends the whole. It waits until the mirror
	 * has this page's earlier changes, or it would take them back.
	 * @template T
	 * @param {() => Gesture<T>} begin
	 * @returns {Gesture<T>}
	 */
	#beginInTurn(begin) {
		const begun = this.#history.settled().then(begin);
		return {
			send: value => void begun.then(gesture => gesture.send(value)),
			end: () => this.#history.track(begun.then(gesture => gesture.end())),
		};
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
		const {effect, shape, params, modulate} = this.#mirror.objects.get(name) ?? {};
		return {
			cmd: 'spawn',
			name,
			effect,
			shape,
			params: {...params},
			modulate,
			replace: true,
			duration: IGNITE_SECONDS,
		};
	}

	/** Enough of an object's shape to tell that someone has made it something else. */
	#likeness(/** @type {string} */ name) {
		const shape = this.#mirror.objects.get(name)?.shape;
		return JSON.stringify([shape?.type, shape?.text, shape?.asset]);
	}

	/**
	 * @param {Command} back @param {Command} forth
	 * @param {string} [name] An object that neither may touch once another phone has morphed it.
	 */
	#ways(back, forth, name) {
		let left = name && this.#likeness(name);
		const way = (/** @type {Command} */ command) => async () => {
			if (name && this.#likeness(name) !== left && this.#mirror.objects.has(name))
				return warn(`“${this.label(name)}” has been changed since, so it is left as it is`);
			const reply = await this.run(command);
			await this.#mirror.reached(reply);
			left = name && this.#likeness(name);
			return reply;
		};
		return /** @type {const} */ ([way(back), way(forth)]);
	}

	/** @param {string} verb @param {string} name @param {Command} back @param {Command} forth */
	#change(verb, name, back, forth) {
		const label = `${verb} ${this.label(name)}`;
		const change = this.run(forth).then(async reply => {
			await this.#mirror.reached(reply);
			if (reply) this.#history.remember(label, ...this.#ways(back, forth, name));
			return reply;
		});
		return this.#history.track(change);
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
				const drained = stream.drained().then(async reply => {
					await this.#mirror.reached(reply);
					const reshaped = back.cmd === 'morph' ? back.name : undefined;
					if (forth) this.#history.continue(label, ...this.#ways(back, forth, reshaped));
				});
				await this.#history.track(drained);
			},
		};
	}
}

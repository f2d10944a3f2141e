// The lamps, strips and grids that follow the picture.
import {Signal} from './signal.js';

const FLASH_SECONDS = 3;

/**
 * @typedef {object} Light As the reply to `lights` has it.
 * @property {string} name
 * @property {string} layout
 * @property {number} bits
 * @property {number} universe
 * @property {number} channel
 * @property {{universe: number, channel: number}} last
 * @property {Point} from
 * @property {Point} to
 * @property {number} columns
 * @property {number} rows
 * @property {number} radius
 * @property {boolean} outside
 */

export class Lights {
	/** @type {Light[]} */
	all = [];
	/** @type {string | null} The name of the one that this page has made flash. */
	flashing = null;
	changed = new Signal();

	#connection;
	/** @type {Timer} */
	#timer;

	/** @param {Connection} connection */
	constructor(connection) {
		this.#connection = connection;
	}

	async read() {
		const reply = await this.#connection.send({cmd: 'lights'}).catch(() => null);
		this.all = reply?.lights ?? this.all;
		this.changed.raise();
	}

	/** @param {string} name @returns {Promise<boolean>} False if a blackout keeps it dark. */
	async identify(name) {
		const reply = await this.#connection.send({
			cmd: 'lights.identify',
			name,
			duration: FLASH_SECONDS,
		});
		this.#mark(name);
		clearTimeout(this.#timer);
		this.#timer = setTimeout(() => this.#mark(null), 1000 * FLASH_SECONDS);
		return !reply.blackout;
	}

	/** @param {string | null} name */
	#mark(name) {
		this.flashing = name;
		this.changed.raise();
	}
}

// What the server's store holds, kept up to date.
import {Signal} from './signal.js';

/** @typedef {'asset' | 'preset' | 'scene' | 'show'} Kind */

/** @type {Kind[]} */
const KINDS = ['asset', 'preset', 'scene', 'show'];

export class Stored {
	changed = new Signal();
	#connection;
	/** @type {Record<string, Message[]>} */
	#lists = {};

	/** @param {Connection} connection */
	constructor(connection) {
		this.#connection = connection;
		connection.on('stored', ({folder}) => this.read(KINDS.filter(kind => `${kind}s` === folder)));
		connection.on('status', status => status === 'open' && this.read());
	}

	/**
	 * Files that are copied in by hand raise no event. A list that cannot be read stays as it was.
	 */
	async read(kinds = KINDS) {
		const asked = kinds.map(async kind => {
			const reply = await this.#connection.send({cmd: `${kind}.list`});
			this.#lists[kind] = reply[`${kind}s`];
		});
		await Promise.allSettled(asked);
		this.changed.raise();
	}

	/** Of presets, only the user's own. @param {Kind} kind */
	list(kind) {
		return (this.#lists[kind] ?? []).filter(entry => kind !== 'preset' || !entry.built_in);
	}

	/** @param {Kind} kind @returns {string[]} */
	names(kind) {
		return this.list(kind).map(({name}) => name);
	}

	/** Newest first. @returns {string[]} */
	get pictures() {
		return this.list('asset')
			.sort((a, b) => b.modified - a.modified)
			.map(({name}) => name)
			.filter(name => /\.(png|jpe?g|webp|svgz?)$/i.test(name));
	}
}

// A connection to hearth that keeps itself alive. It imports nothing, and runs in browsers and in
// Node.js.

/** @typedef {Record<string, any>} Message */
/** @typedef {Message & {cmd: string}} Command */
/** @typedef {'connecting' | 'open' | 'closed'} Status */

const TICK_MS = 250;
const PING_MS = 1000;
// Silence is counted in ticks, so that a stall of this program is not taken for the server's.
const DEAD_TICKS = 10;
const OPENING_TICKS = 20;
const RETRY_MS = [0, 250, 500, 1000, 2000];
const PROBE_MS = 2000;

/** The server's refusal of a command, or `disconnected` when no reply can come. */
export class Refusal extends Error {
	/** @param {{code: string, message: string, path?: string}} error @param {Message[]} [faults] */
	constructor({code, message, path}, faults) {
		super(message);
		this.name = 'Refusal';
		this.code = code;
		this.path = path;
		/** Of a show that is refused: what else is wrong with it. */
		this.faults = faults;
	}
}

/** @param {string} message */
const disconnected = message => new Refusal({code: 'disconnected', message});

export class Connection {
	/** @type {Status} */
	status = 'connecting';
	/** @type {Refusal | null} Why the server turned the last attempt away, if it did. */
	refusal = null;
	/** @type {string | null} `operator`, `guest` or `viewer`, once the server has said. */
	role = null;

	#base;
	#Socket;
	#timeout;
	/** @type {WebSocket | null} */
	#socket = null;
	/** @type {Map<string, Set<(detail: any) => void>>} */
	#listeners = new Map();
	/** @type {{resolve: (reply: Message) => void, reject: (why: Refusal) => void}[]} In order. */
	#pending = [];
	/** @type {Set<string>} `stats` is the pulse: it goes on while a slow command holds replies up. */
	#topics = new Set(['stats']);
	#failures = 0;
	#ticks = 0;
	#heardAt = 0;
	#pingedAt = 0;
	/** @type {ReturnType<typeof setTimeout> | undefined} */
	#timer;

	/**
	 * @param {string | URL} url The page's address, with any path prefix. It may carry `?token=`.
	 * @param {object} [options]
	 * @param {string} [options.token]
	 * @param {any} [options.WebSocket] Node.js before 22 needs that of the `ws` package.
	 * @param {number} [options.timeout] Seconds of silence after which the server ends the connection
	 *   rather than run a command that the network has held up.
	 */
	constructor(url, options = {}) {
		const address = new URL(url);
		/** Used from the next attempt on. */
		this.token = options.token ?? address.searchParams.get('token') ?? '';
		this.#base = address.origin.replace(/^ws/, 'http') + address.pathname.replace(/\/?$/, '/');
		this.#Socket = options.WebSocket ?? WebSocket;
		this.#timeout = options.timeout;
		this.#open();
	}

	/**
	 * Listens for one of the server's events by its name, for `preview` (a JPEG's bytes), or for
	 * `status`.
	 * @param {string} event
	 * @param {(detail: any) => void} listener
	 * @returns {() => void} Stops listening.
	 */
	on(event, listener) {
		const listeners = this.#listeners.get(event) ?? new Set();
		this.#listeners.set(event, listeners.add(listener));
		return () => void listeners.delete(listener);
	}

	/** @returns {Promise<void>} Waits until it is open. Fails once it is closed for good. */
	ready() {
		return new Promise((resolve, reject) => {
			const check = () => {
				if (this.status === 'connecting') return;
				stop();
				if (this.status === 'open') resolve();
				else reject(this.refusal ?? disconnected('the connection was closed'));
			};
			const stop = this.on('status', check);
			check();
		});
	}

	/**
	 * Sends a command now or never: nothing is kept for a later connection.
	 * @param {Command} command
	 * @returns {Promise<Message>} The reply. Fails with a Refusal.
	 */
	send(command) {
		return new Promise((resolve, reject) => {
			if (this.status !== 'open') throw disconnected('not connected, so nothing was sent');
			this.#socket?.send(JSON.stringify(command));
			this.#pending.push({resolve, reject});
		});
	}

	/**
	 * Starts or stops getting a topic, on this connection and on those that follow it.
	 * @param {string} topic
	 * @returns {Promise<void>} Waits until the server has taken it, if it is there to ask.
	 */
	async subscribe(topic, on = true) {
		if (on) this.#topics.add(topic);
		else if (topic !== 'stats') this.#topics.delete(topic);
		try {
			await this.#sendTopics();
		} catch (error) {
			if (error instanceof Refusal && error.code === 'disconnected') return;
			this.#topics.delete(topic);
			throw error;
		}
	}

	/** The address of a route, such as `snapshot.png`, with the token. @param {string} path */
	address(path) {
		return `${this.#base}${path}?token=${encodeURIComponent(this.token)}`;
	}

	/**
	 * An HTTP request with the token, such as `PUT assets/logo.png`.
	 * @param {string} path
	 * @param {RequestInit} [init]
	 * @returns {Promise<Response>} Fails with a Refusal unless the status is a success.
	 */
	async fetch(path, init = {}) {
		const response = await fetch(this.address(path), init).catch(() => {
			throw disconnected('the server cannot be reached');
		});
		if (response.ok) return response;
		const body = await response.json().catch(() => null);
		throw body?.error?.code
			? new Refusal(body.error, body.faults)
			: disconnected(`a proxy answered with status ${response.status}`);
	}

	/** Tries again at once unless it is open, as after a new token or the network's return. */
	retry() {
		if (this.status === 'open') return;
		this.#drop();
		this.#open();
		this.#report('connecting');
	}

	close() {
		this.#drop();
		this.#report('closed');
	}

	#open() {
		/** @type {WebSocket} */
		const socket = new this.#Socket(this.address('ws').replace(/^http/, 'ws'));
		socket.binaryType = 'arraybuffer';
		socket.onmessage = ({data}) => socket === this.#socket && this.#receive(data);
		socket.onclose = socket.onerror = () => socket === this.#socket && this.#lost();
		this.#socket = socket;
		this.#heardAt = this.#ticks;
		this.#timer = setInterval(() => this.#tick(), TICK_MS);
	}

	#tick() {
		const open = this.status === 'open';
		if (++this.#ticks - this.#heardAt >= (open ? DEAD_TICKS : OPENING_TICKS)) this.#lost();
		else if (open && Math.abs(Date.now() - this.#pingedAt) >= PING_MS) this.#ping();
	}

	#ping() {
		this.#pingedAt = Date.now();
		this.send({cmd: 'ping', timeout: this.#timeout}).catch(() => {}); // #tick() notices the silence
	}

	/** @param {string | ArrayBuffer} data */
	#receive(data) {
		this.#heardAt = this.#ticks;
		if (typeof data !== 'string') return this.#emit('preview', data);

		const message = JSON.parse(data);
		if (message.event === 'hello') this.#greeted(message);
		if (message.event) return this.#emit(message.event, message);

		const asker = this.#pending.shift();
		if (message.ok) asker?.resolve(message);
		else asker?.reject(new Refusal(message.error, message.faults));
	}

	/** @param {Message} hello */
	#greeted(hello) {
		this.role = hello.role;
		this.refusal = null;
		this.#failures = 0;
		this.status = 'open';
		this.#ping();
		this.#sendTopics().catch(() => {}); // subscribe() reports a topic that is refused
		this.#report('open');
	}

	#sendTopics() {
		return this.send({cmd: 'subscribe', topics: [...this.#topics]});
	}

	async #lost() {
		const wasOpen = this.status === 'open';
		this.#drop();
		const delay = RETRY_MS[Math.min(this.#failures++, RETRY_MS.length - 1)];
		this.#timer = setTimeout(() => this.#open(), delay);
		if (wasOpen) return this.#report('connecting');

		const refusal = await this.#probe();
		if (this.status !== 'connecting') return;
		this.refusal = refusal;
		if (refusal?.code === 'unauthorized') this.close();
		else this.#report('connecting');
	}

	/** A browser does not say why a WebSocket was refused, so this asks over HTTP. */
	async #probe() {
		const token = this.token;
		try {
			const signal = AbortSignal.timeout(PROBE_MS);
			await this.fetch('api', {method: 'POST', body: '{"cmd":"ping"}', signal});
		} catch (error) {
			const refused = error instanceof Refusal && error.code !== 'disconnected';
			if (refused && token === this.token) return error;
		}
		return null;
	}

	#drop() {
		const socket = this.#socket;
		this.#socket = null;
		clearTimeout(this.#timer);
		socket?.close();
		for (const {reject} of this.#pending.splice(0)) {
			reject(disconnected('the connection was lost before the reply, so it may still happen'));
		}
	}

	/** @param {Status} status */
	#report(status) {
		this.status = status;
		this.#emit('status', status);
	}

	/** @param {string} event @param {any} detail */
	#emit(event, detail) {
		for (const listener of [...(this.#listeners.get(event) ?? [])]) listener(detail);
	}
}

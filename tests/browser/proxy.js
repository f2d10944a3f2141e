// A TLS proxy on loopback that serves hearth under a path, and whose network can go dead.
import {execFileSync} from 'node:child_process';
import {once} from 'node:events';
import {readFileSync} from 'node:fs';
import {request} from 'node:http';
import {createServer} from 'node:https';
import {connect} from 'node:net';
import {join} from 'node:path';
import {scratch} from './hearth.js';
import {HOST} from './phone.js';

/** @import {IncomingMessage, ServerResponse} from 'node:http' */
/** @import {AddressInfo} from 'node:net' */
/** @import {Duplex} from 'node:stream' */

const PREFIX = '/venue/fire';

function certificate() {
	const [key, cert] = [join(scratch, 'key.pem'), join(scratch, 'cert.pem')];
	execFileSync(
		'openssl',
		[
			'req',
			'-x509',
			'-newkey',
			'ec',
			'-pkeyopt',
			'ec_paramgen_curve:P-256',
			'-nodes',
			'-subj',
			`/CN=${HOST}`,
			'-keyout',
			key,
			'-out',
			cert,
		],
		{stdio: 'pipe'},
	);
	return {key: readFileSync(key), cert: readFileSync(cert)};
}

export class Proxy {
	url = '';
	/** @type {string[]} Requests for paths outside the prefix. */
	strays = [];
	#port;
	#server = createServer(certificate());
	#isCut = false;
	#address = '127.0.0.1';
	/** @type {Set<Duplex>} */
	#sockets = new Set();
	/** @type {(() => void)[] | null} What the dead network holds, as TCP would. */
	#held = null;

	/** @param {number} port The server's. */
	constructor(port) {
		this.#port = port;
		this.#server.on('connection', socket => this.#isCut && socket.destroy());
		this.#server.on('request', (asked, answer) =>
			this.#deliver(() => this.#forward(asked, answer)),
		);
		this.#server.on('upgrade', (asked, socket) => this.#tunnel(asked, socket));
	}

	async start() {
		await once(this.#server.listen(0, '127.0.0.1').unref(), 'listening');
		const {port} = /** @type {AddressInfo} */ (this.#server.address());
		this.url = `https://${HOST}:${port}${PREFIX}/`;
		return this;
	}

	stop() {
		this.#sockets.forEach(socket => socket.destroy());
		this.#server.closeAllConnections();
		this.#server.close();
	}

	/** Closes every connection, and takes no other. */
	cut() {
		this.#isCut = true;
		this.#sockets.forEach(socket => socket.destroy());
		this.#server.closeAllConnections();
	}

	mend() {
		this.#isCut = false;
	}

	/**
	 * As when a phone changes networks: its old connections die unheard, and it has another address.
	 */
	roam() {
		this.#sockets.forEach(socket => socket.removeAllListeners('data'));
		this.#address = '127.0.0.2';
	}

	/** Nothing passes either way, and nothing closes. */
	freeze() {
		this.#held = [];
	}

	/** All that was sent meanwhile arrives, late. */
	thaw() {
		const held = this.#held ?? [];
		this.#held = null;
		held.forEach(deliver => deliver());
	}

	/** @param {() => void} deliver */
	#deliver(deliver) {
		if (this.#held) this.#held.push(deliver);
		else deliver();
	}

	/** @param {IncomingMessage} asked */
	#path({url = ''}) {
		if (!url.startsWith(`${PREFIX}/`)) this.strays.push(url);
		return url.slice(PREFIX.length) || '/';
	}

	/** @param {IncomingMessage} asked @param {ServerResponse} answer */
	#forward(asked, answer) {
		const {method, headers} = asked;
		const options = {host: '127.0.0.1', port: this.#port, path: this.#path(asked), method, headers};
		asked.pipe(
			request(options, reply => {
				delete reply.headers.connection;
				reply.pipe(answer.writeHead(reply.statusCode ?? 502, reply.headers));
			}).on('error', () => answer.destroy()),
		);
	}

	/** @param {IncomingMessage} asked @param {Duplex} phone */
	#tunnel(asked, phone) {
		/** @type {Duplex} */
		const server = connect({port: this.#port, host: '127.0.0.1', localAddress: this.#address});
		const headers = Object.entries(asked.headers).map(([name, value]) => `${name}: ${value}\r\n`);
		this.#deliver(() =>
			server.write(`GET ${this.#path(asked)} HTTP/1.1\r\n${headers.join('')}\r\n`),
		);
		for (const [from, to] of [
			[phone, server],
			[server, phone],
		]) {
			this.#sockets.add(from);
			from.on('data', data => this.#deliver(() => to.write(data)));
			from.on('close', () => this.#deliver(() => to.end()));
			from.on('error', () => {}); // it closes next
		}
	}
}

// The real server, on a loopback port of its own.
import assert from 'node:assert/strict';
import {spawn} from 'node:child_process';
import {once} from 'node:events';
import {mkdtempSync, rmSync} from 'node:fs';
import {tmpdir} from 'node:os';
import {join, resolve} from 'node:path';
import {setTimeout as sleep} from 'node:timers/promises';

/** @import {Message} from '../../clients/web/connection.mjs' */

/** Only a failing test waits this long. */
export const PATIENCE_MS = Number(process.env.PATIENCE_MS ?? 60_000);
export const ROOT = resolve(new URL('../..', import.meta.url).pathname);
export const scratch = mkdtempSync(join(tmpdir(), 'hearth-browser-'));
process.on('exit', () => rmSync(scratch, {recursive: true}));

/**
 * Waits until `check` gives something truthy, and does not throw.
 * @template T
 * @param {() => T | Promise<T>} check
 * @returns {Promise<NonNullable<T>>}
 */
export async function until(check) {
	const deadline = Date.now() + PATIENCE_MS;
	for (;;) {
		try {
			const result = await check();
			assert(result, `never true: ${check}`);
			return result;
		} catch (error) {
			if (Date.now() > deadline) throw error;
		}
		await sleep(40);
	}
}

export class Hearth {
	port = 0;
	token = '';
	state = mkdtempSync(join(scratch, 'state-'));
	/** @type {import('node:child_process').ChildProcess | null} */
	#process = null;

	/** Takes the same port and state as before, if it has run before. */
	async start(flags = ['--size', '160x90', '--fps', '2'], {demo = false} = {}) {
		const program = resolve(process.env.HEARTH_BUILD ?? join(ROOT, 'build-test'), 'hearth');
		const child = (this.#process = spawn(
			program,
			[
				...'--headless --quality low --bind 127.0.0.1'.split(' '),
				...(demo ? [] : ['--empty']),
				...['--port', String(this.port), '--state-dir', this.state],
				...flags,
			],
			{stdio: ['ignore', 'pipe', 'inherit']},
		));
		process.once('exit', () => child.kill('SIGKILL'));

		let banner = '';
		child.stdout.on('data', data => (banner += data));
		const address = new URL((await until(() => /http:\S+token=\S+(?=\s)/.exec(banner)))[0]);
		this.port = Number(address.port);
		this.token = address.searchParams.get('token') ?? '';
		return this;
	}

	async stop() {
		const child = this.#process;
		this.#process = null;
		if (!child) return;
		assert(child.kill(), 'hearth had died');
		assert.deepEqual(await once(child, 'exit'), [0, null]);
	}

	get url() {
		return `http://127.0.0.1:${this.port}/`;
	}

	/** Runs a command that must succeed. @param {string} cmd @returns {Promise<Message>} */
	async do(cmd, fields = {}) {
		const response = await fetch(`${this.url}api?token=${this.token}`, {
			method: 'POST',
			body: JSON.stringify({cmd, ...fields}),
		});
		const reply = await response.json();
		assert(reply.ok, JSON.stringify(reply));
		return reply;
	}

	/** @returns {Promise<Record<string, Message>>} */
	async objects() {
		return (await this.do('state')).objects;
	}

	/** Waits until there is exactly one object, and it passes `check`. */
	onlyObject(check = (/** @type {Message} */ _object) => true) {
		return until(async () => {
			const objects = Object.values(await this.objects());
			assert(objects.length === 1 && check(objects[0]), JSON.stringify(objects));
			return objects[0];
		});
	}
}

// Edits of the loaded show. Each says what the cue was, so that none overwrites another editor's.
import {complain, warn} from '../ui/toast.js';
import {stepsOf, withTimingOf} from './cue.js';
import {warningsIn} from './editor.js';

const NEIGHBOURS = 1000; // looked through for the next GO

export class CueEditor {
	#app;
	#warned = '';

	/** @param {App} app */
	constructor(app) {
		this.#app = app;
	}

	/** @param {Message} fields Those of `show.cues`. */
	list(fields) {
		return this.#app.connection.send({cmd: 'show.cues', whole: true, ...fields});
	}

	/** As it is now. @param {number} id @returns {Promise<Message>} */
	async find(id) {
		return (await this.list({cue_id: id, count: 1})).cues[0];
	}

	/** @param {Command} command */
	async #send(command) {
		const reply = await this.#app.connection.send(command).catch(error => {
			const isGone = error.code === 'not_found' && /(cue_id|before)$/.test(error.path);
			throw isGone ? new Error('That cue is no longer in the show', {cause: error}) : error;
		});
		const warnings = warningsIn(reply);
		if (warnings && warnings !== this.#warned) warn(warnings);
		this.#warned = warnings;
		return reply;
	}

	/** Fails with a Refusal. @param {string} label @param {Command} command */
	#change(label, command) {
		const {history, playback} = this.#app;
		const change = this.#send(command).then(({undo, show}) => {
			let edits = undo;
			const reverse = async () => {
				if (playback.status?.loaded !== show?.loaded)
					throw new Error('That show is no longer loaded');
				return (edits = (await this.#send({cmd: 'cue.batch', edits})).undo);
			};
			const way = () => reverse().catch(complain);
			history.remember(label, way, way);
		});
		return history.track(change);
	}

	/**
	 * Where a cue from the stage belongs: after what has run, and before the next GO.
	 * @returns {Promise<{commands: Message[], place: Message, offset: number | null}>} `offset` is
	 *   the time since the last GO, if timed cues are still to come.
	 */
	async capture() {
		const {connection, playback} = this.#app;
		const {state, current, next, next_wait: wait} = playback.status ?? {};
		const stopped = state === 'stopped';
		const time = playback.time;
		const {commands, revision} = await connection.send({cmd: 'cue.capture', at_end: stopped});
		const before = !stopped && next && wait?.cue >= next.cue ? wait.id : undefined;
		const timed = !stopped && next && !next.wait && (await this.find((current ?? next).id));
		const began = timed && (timed.wait ? timed.time : timed.time - timed.offset);
		return {
			commands,
			place: {before, revision, stood: this.#standing},
			offset: timed ? Math.max(time - began, 0) : null,
		};
	}

	get #standing() {
		const {loaded, state, lap, current} = this.#app.playback.status ?? {};
		return state === 'playing' ? null : `${loaded} ${state} ${lap} ${current?.id}`;
	}

	/** The show goes on from just after it, unless it has moved since the cue was captured. */
	add(/** @type {Message} */ cue, /** @type {Message} */ {before, revision, stood}) {
		const reached = stood !== null && stood === this.#standing;
		return this.#change('add a cue', {cmd: 'cue.add', cue, before, revision, reached});
	}

	/**
	 * What was changed live. Away from the cue where the show stands, that is only for its own
	 * objects.
	 * @param {Message} listed
	 */
	async tweaksFor({id, cue_json: cue}) {
		const {connection, playback} = this.#app;
		/** @type {Message[]} */
		const all = (await connection.send({cmd: 'cue.capture'})).commands;
		const own = stepsOf(cue).flatMap(({cmd, name}) => (cmd === 'remove' ? [] : [name]));
		const isHere = playback.status?.current?.id === id;
		const taken = all.filter(({cmd, name}) => isHere || (cmd !== 'remove' && own.includes(name)));
		return {taken, left: all.length - taken.length};
	}

	/** @param {Message} listed @param {Message} cue */
	set({id, cue: number, cue_json: was}, cue) {
		return this.#change(`change cue ${number}`, {cmd: 'cue.set', cue_id: id, cue, was});
	}

	/** @param {Message} listed */
	remove({id, cue: number, cue_json: was}) {
		return this.#change(`delete cue ${number}`, {cmd: 'cue.delete', cue_id: id, was});
	}

	/**
	 * A GO takes along what follows on from it, past the next GO. Any other cue changes places and
	 * times with its neighbour, so that no third one moves.
	 * @param {number} id @param {-1 | 1} way
	 * @returns {Promise<boolean>} False if there is nothing to pass.
	 */
	async reorder(id, way) {
		const {cue: number} = await this.find(id);
		const from = way > 0 ? number : Math.max(number - NEIGHBOURS + 1, 1);
		const {cues, revision} = await this.list({
			from,
			count: way > 0 ? NEIGHBOURS : number - from + 1,
		});
		const [own, ...others] = way > 0 ? cues : cues.reverse();
		const waits = (/** @type {Message} */ listed) => Boolean(listed.cue_json?.wait);
		const other = own?.id === id && (waits(own) ? others.find(waits) : others[0]);
		if (!other) return false;
		const [first, second] = way > 0 ? [own, other] : [other, own];
		const edits = waits(own)
			? [{cmd: 'cue.move', cue_id: second.id, before: first.id, followers: true}]
			: exchange(first, second);
		await this.#change(`move cue ${number}`, {cmd: 'cue.batch', edits, revision});
		return true;
	}
}

/** @param {Message} a @param {Message} b @returns {Message[]} */
function exchange(a, b) {
	if (b.followed_by === a.id) return exchange(b, a);
	const retimed = [
		[a, b],
		[b, a],
	]
		.map(([own, other]) => ({own, cue: withTimingOf(own.cue_json, other.cue_json)}))
		.filter(
			({own, cue}) =>
				JSON.stringify(cue) !== JSON.stringify(withTimingOf(own.cue_json, own.cue_json)),
		);
	return [
		...retimed.map(({own, cue}) => ({cmd: 'cue.set', cue_id: own.id, cue})),
		{cmd: 'cue.move', cue_id: b.id, before: a.id},
		{cmd: 'cue.move', cue_id: a.id, before: b.followed_by},
	];
}

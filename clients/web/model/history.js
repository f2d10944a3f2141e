// The steps that this page can undo and redo, whichever panel took them.
import {Signal} from './signal.js';

/** @typedef {() => Promise<unknown>} Way Gives something falsy if it fails, after saying why. */
/** @typedef {{label: string, back: Way, forth: Way, at: number}} Step */

const STEPS_KEPT = 100;
const SAME_STEP_MS = 700; // key presses this close are undone together

export class History {
	/** @type {Step[]} */
	done = [];
	/** @type {Step[]} */
	undone = [];
	changed = new Signal();

	#connection;
	/** @type {Promise<unknown>} Changes become steps only once they are answered. */
	#settled = Promise.resolve();

	/** @param {Connection} connection */
	constructor(connection) {
		this.#connection = connection;
	}

	/** Has undo wait for a change that is under way. @template T @param {Promise<T>} change */
	track(change) {
		this.#settled = this.#settled.then(() => change).catch(() => {});
		return change;
	}

	/** Waits for the changes that are under way now. */
	settled() {
		return this.#settled;
	}

	/** @param {string} label @param {Way} back @param {Way} forth */
	remember(label, back, forth) {
		this.done.push({label, back, forth, at: performance.now()});
		if (this.done.length > STEPS_KEPT) this.done.shift();
		this.undone.length = 0;
		this.changed.raise();
	}

	/**
	 * The same, but as part of the last step if that is alike and recent.
	 * @type {History['remember']}
	 */
	continue(label, back, forth) {
		const last = this.done.at(-1);
		const again = last?.label === label && performance.now() - last.at < SAME_STEP_MS;
		this.remember(label, (again && this.done.pop()?.back) || back, forth);
	}

	/**
	 * A step that is no longer possible is forgotten, so that it does not block the rest.
	 * @param {'back' | 'forth'} way
	 * @returns {Promise<string | null>} The step's label, if it was taken.
	 */
	travel(way) {
		const [from, to] = way === 'back' ? [this.done, this.undone] : [this.undone, this.done];
		const take = async () => {
			const step = from.pop();
			const taken = step && (await step[way]());
			if (taken) to.push({...step, at: -Infinity});
			else if (step && this.#connection.status !== 'open') from.push(step);
			this.changed.raise();
			return taken ? step.label : null;
		};
		return this.track(this.#settled.then(take));
	}
}

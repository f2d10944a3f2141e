// Which object the panels and the stage work on.
import {STAGE} from './mirror.js';
import {Signal} from './signal.js';

export class Selection {
	changed = new Signal();
	/** @type {string | null} The last that was chosen, but for smoke that was only added. */
	chosenFire = null;
	#mirror;
	/** @type {string | null} */
	#chosen = null;
	/** @type {string | null} */
	#picked = null;

	/** @param {Mirror} mirror */
	constructor(mirror) {
		this.#mirror = mirror;
	}

	/** The objects that can be chosen. Guests' flames, for one, are gone too soon. */
	get names() {
		return [...this.#mirror.objects].filter(([, {brief}]) => !brief).map(([name]) => name);
	}

	/** The one chosen while it lasts, then the newest, and the stage when there is none. */
	get name() {
		if (!this.#chosen || !this.#mirror.params(this.#chosen))
			this.#chosen = this.names.at(-1) ?? null;
		return this.#chosen ?? STAGE;
	}

	/** Whether the user chose it. */
	get isDeliberate() {
		return this.name === this.#picked;
	}

	get object() {
		return this.#mirror.objects.get(this.name);
	}

	/**
	 * @param {string | null | undefined} name None, as after a spawn that failed, changes nothing.
	 * @param {boolean} [pointedAt] Whether the user picked it out, rather than made it.
	 */
	choose(name, pointedAt) {
		const effect = this.#mirror.objects.get(name ?? '')?.effect;
		if (name) this.#chosen = this.#picked = name;
		if (name && effect && (pointedAt || effect !== 'smoke')) this.chosenFire = name;
		this.changed.raise();
	}
}

// The server's last word on the show and the recording, and their times run on from it.
import {confirm} from '../ui/dialog.js';
import {Signal} from './signal.js';

export class Playback {
	/** @type {Message | null} */
	status = null;
	/** @type {Message | null} */
	recording = null;
	/** @type {Message | undefined} What comes in, if the server listens for any. */
	timecode;
	/** Whether this page is editing its cues, and so has no audience to mind. */
	editing = false;
	changed = new Signal();
	#heardAt = 0;

	/** @param {Connection} connection @param {Mirror} mirror */
	constructor(connection, mirror) {
		connection.on('show', news => this.hear(news));
		mirror.onRead = state => this.hear(state);
	}

	/** @param {Message} news An event or a reply that has `show` and `recording`. */
	hear({show, recording, timecode}) {
		if (show?.loaded !== this.status?.loaded) this.editing = false;
		[this.status, this.recording, this.timecode] = [show, recording, timecode];
		this.#heardAt = performance.now();
		this.changed.raise();
	}

	get running() {
		return ['playing', 'waiting'].includes(this.status?.state);
	}

	/** Whether it chases timecode, or stands by to. */
	get following() {
		return Boolean(this.timecode && this.status?.timecode?.following);
	}

	/** Begun and not over. The demo does not count. */
	get underway() {
		return !this.status?.demo && (this.running || this.status?.state === 'paused');
	}

	get #since() {
		return (performance.now() - this.#heardAt) / 1000;
	}

	get time() {
		const {time = 0, length = 0, next_wait: wait} = this.status ?? {};
		const end = wait?.time >= time ? wait.time : length;
		return this.running ? Math.max(time, Math.min(time + this.#since, end)) : time;
	}

	get recorded() {
		return (this.recording?.time ?? 0) + this.#since;
	}

	/** A stray tap must not wreck a performance. @param {string} question @param {string} verb */
	async mayInterrupt(question, verb) {
		return !this.underway || confirm(question, verb);
	}

	/** Whether what a tap lights should soon go out, since the show's Stop would leave it burning. */
	get wantsPassingFires() {
		return this.underway && (this.running || !this.editing);
	}

	/** Whether moving about in it needs a question. In a pause that is rehearsal. */
	get guardsSeeks() {
		return this.following || (this.running && this.underway);
	}
}

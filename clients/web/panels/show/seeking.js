// Moving about in a show, which while it runs needs a question.
import {Coalescer} from '../../model/coalescer.js';
import {titleOfCue} from '../../model/cue.js';
import {clock} from '../../ui/clock.js';
import {ask, confirm} from '../../ui/dialog.js';

/**
 * The picture follows the finger, unless the show is running.
 * @param {App} app
 * @returns {Gesture<number>}
 */
export function beginScrub({editor, playback}) {
	const stream = new Coalescer(command => editor.run(command));
	const guarded = playback.guardsSeeks;
	let to = 0;
	return {
		send(time) {
			to = time;
			if (!guarded) stream.send({cmd: 'show.seek', to});
		},
		async end() {
			if (guarded && (await confirm(`Jump to ${clock(to)}?`, 'Jump')))
				stream.send({cmd: 'show.seek', to});
			const reply = await stream.drained();
			if (reply) playback.hear(reply);
		},
	};
}

/** @param {App} app @param {Message} cue @param {boolean} [past] To where it has run. */
export async function jumpTo({editor, playback}, cue, past) {
	const fires = cue.label && !cue.disabled;
	const question = {title: `Jump to cue ${cue.cue}, ${titleOfCue(cue)}?`, verb: 'Jump'};
	const answer = playback.guardsSeeks ? await ask({...question, other: fires && 'GO it'}) : 'Jump';
	if (answer === 'GO it') return editor.run({cmd: 'show.go', label: cue.label});
	// Its number may have changed while the question was open.
	const now = answer && (await editor.run({cmd: 'show.cues', cue_id: cue.id, count: 1}));
	return now && editor.run({cmd: 'show.seek', cue: now.cues[0].cue, past});
}

// Asks for a new cue, or for changes to one, and makes the edit.
import {asCode, withFade, withSteps, withWhen} from '../../model/cue.js';
import {button} from '../../ui/button.js';
import {ask, dismissQuestion} from '../../ui/dialog.js';
import {h} from '../../ui/dom.js';
import {once} from '../../ui/slip.js';
import {complain, tell, warn} from '../../ui/toast.js';
import {cueForm} from './cue_form.js';
import {jumpTo} from './seeking.js';

const NEW_FADE_SECONDS = 1;

/** @param {App} app @param {CueEditor} cues */
export async function addCue(app, cues) {
	const {commands, place, offset} = await cues.capture();
	/** @type {import('../../model/cue.js').When} */
	let when = offset === null ? {kind: 'go', seconds: 0} : {kind: 'at', seconds: offset};
	const {timecode, state, length} = app.playback.status ?? {};
	// Timecode waits for no GO.
	if (timecode)
		when = asCode(
			{kind: 'at', seconds: state === 'stopped' ? length : app.playback.time},
			timecode,
		);
	const morphed = app.mirror.objects.get(commands.find(({cmd}) => cmd === 'morph')?.name);
	const fade = morphed?.morphSeconds || NEW_FADE_SECONDS;
	const cue = withFade(withSteps(withWhen({}, when), commands), fade);
	const {body, over} = cueForm(app, cue);
	const loaded = app.playback.status?.loaded;
	const submit = () =>
		cues.add(over(cue), place).catch(error => {
			if (error.code !== 'conflict' || app.playback.status?.loaded !== loaded) throw error;
			place.revision = app.playback.status?.revision;
			throw new Error('Someone else has changed the show meanwhile. Add again to put this in too.');
		});
	await ask({title: 'New cue', verb: 'Add', body, submit});
}

/** @param {App} app @param {CueEditor} cues @param {Message} listed */
export async function editCue(app, cues, listed) {
	const {body, over, takeTweaks} = cueForm(app, listed.cue_json);
	async function update() {
		const {taken, left} = await cues.tweaksFor(listed);
		takeTweaks(taken);
		if (left > 0) warn('Changes to other objects were left out. Show this cue first to add those.');
		else tell(taken.length ? 'Save to keep that' : 'Nothing has been changed on the stage');
	}
	async function show() {
		dismissQuestion();
		await jumpTo(app, listed, true);
	}
	const actions = h(
		'div',
		{class: 'row quiet'},
		button('Show it', once(show)),
		button(
			'Update from the stage',
			once(() => update().catch(complain)),
			{class: 'long'},
		),
	);
	async function submit() {
		const cue = over(listed.cue_json);
		if (cue === listed.cue_json) return;
		await cues.set(listed, cue).catch(async error => {
			if (error.path !== 'was') throw error;
			listed = await cues.find(listed.id);
			throw new Error('Someone else has changed this cue. Save again to lay yours over theirs.');
		});
	}
	const answer = await ask({
		title: `Cue ${listed.cue}`,
		verb: 'Save',
		other: 'Delete',
		body: [body[0], actions, body[1]],
		submit,
	});
	if (answer === 'Delete')
		await cues.remove(listed).then(() => tell('Deleted. Undo brings it back.'), complain);
}

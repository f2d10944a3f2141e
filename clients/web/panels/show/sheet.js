// The form for one cue, new or not.
import {
	fadeOf,
	rounded,
	sentenceFor,
	stepsOf,
	whenOf,
	withFade,
	withOwn,
	withSteps,
	withTweaks,
	withWhen,
	withWords,
	wordsIn,
} from '../../model/cue.js';
import {button} from '../../ui/button.js';
import {secondsIn} from '../../ui/clock.js';
import {ask} from '../../ui/dialog.js';
import {fill, h, setText} from '../../ui/dom.js';
import {once} from '../../ui/slip.js';
import {switchRow} from '../../ui/switch.js';
import {complain, tell} from '../../ui/toast.js';
import {labelled} from '../../ui/widgets.js';

/** @typedef {import('../../model/cue.js').When} When */

const NEW_FADE_SECONDS = 1;
const MOST_TOLD = 5;
const MOST_WORDS = 8;
const WHENS = {
	go: ['On GO', 'Delay after GO'],
	at: ['At a time', 'Time from GO or start'],
	after: ['After previous', 'Time after it'],
	with: ['With previous', ''],
};

/** @param {string | number} value @param {'input' | 'textarea'} [tag] */
function field(value, tag = 'input') {
	const input = h(tag, {autocomplete: 'off', placeholder: 'None', rows: tag === 'textarea' && 1});
	input.value = String(value);
	let was = input.value;
	return {
		input,
		changed: () => input.value !== was,
		/** @param {string | number} next */
		reset: next => (was = input.value = String(next)),
	};
}

/** @param {ReturnType<typeof field>} typed @param {string} what */
function timeIn({input}, what) {
	const seconds = secondsIn(input.value || '0');
	if (Number.isNaN(seconds))
		throw new Error(`Give the ${what} as seconds, such as 2.5, or as 1:30`);
	return seconds;
}

/** Only what the user has changed is laid over a cue, which may meanwhile have become another. */
function form(/** @type {App} */ {editor}, /** @type {Message} */ cue) {
	const when = whenOf(cue);
	const [label, comment] = [field(cue.label ?? ''), field(cue.comment ?? '', 'textarea')];
	const [time, fade] = [field(rounded(when.seconds)), field(rounded(fadeOf(cue)))];
	const words = wordsIn(cue)
		.slice(0, MOST_WORDS)
		.map(text => field(text, 'textarea'));
	const kind = h(
		'select',
		{onchange: layTime},
		...Object.entries(WHENS).map(([value, [text]]) =>
			h('option', {value, selected: value === when.kind}, text),
		),
	);
	const kindOf = () => /** @type {When['kind']} */ (kind.value);
	const timeRow = labelled('', time.input);
	function layTime() {
		timeRow.hidden = kindOf() === 'with';
		setText(timeRow.children[0], WHENS[kindOf()][1]);
	}
	const off = switchRow('Disabled', () => {});
	off.input.checked = Boolean(cue.disabled);
	const does = h('ul', {class: 'does note'});
	/** @type {Message[]} */
	let tweaks = [];

	/** @param {Message[]} commands */
	function takeTweaks(commands) {
		const tweaked = withTweaks(cue, (tweaks = commands));
		const told = stepsOf(tweaked).map(step => sentenceFor(step, name => editor.label(name)));
		if (told.length > MOST_TOLD + 1)
			told.splice(MOST_TOLD, Infinity, `and ${told.length - MOST_TOLD} more`);
		fill(does, ...(told.length ? told : ['It only marks a place']).map(text => h('li', {}, text)));
		const spelt = wordsIn(tweaked);
		words.forEach((typed, i) => typed.changed() || typed.reset(spelt[i] ?? ''));
	}
	takeTweaks([]);
	layTime();

	return {
		body: [
			does,
			h(
				'div',
				{class: 'bars'},
				labelled('Label', label.input),
				...words.map(({input}, i) => labelled(i ? `Words ${i + 1}` : 'Words', input)),
				labelled('Runs', kind),
				timeRow,
				labelled('Fade', fade.input),
				labelled('Comment', comment.input),
				off.element,
			),
		],
		takeTweaks,
		/** @param {Message} base */
		over(base) {
			let next = tweaks.length > 0 ? withTweaks(base, tweaks) : base;
			words.forEach(
				(typed, i) => typed.changed() && (next = withWords(next, i, typed.input.value)),
			);
			if (fade.changed()) next = withFade(next, timeIn(fade, 'fade'));
			if (time.changed() || kindOf() !== when.kind)
				next = withWhen(next, {kind: kindOf(), seconds: timeRow.hidden ? 0 : timeIn(time, 'time')});
			const own = {
				...(label.changed() && {label: label.input.value.trim()}),
				...(comment.changed() && {comment: comment.input.value.trim()}),
				...(off.input.checked !== Boolean(cue.disabled) && {disabled: off.input.checked}),
			};
			if (Object.keys(own).length > 0) next = withOwn(next, own);
			return Object.keys(next).length > 0 ? next : {after: 0};
		},
	};
}

/** @param {App} app @param {CueEditor} cues */
export async function addCue(app, cues) {
	const {commands, place, offset} = await cues.capture();
	/** @type {When} */
	const when = offset === null ? {kind: 'go', seconds: 0} : {kind: 'at', seconds: offset};
	const cue = withFade(withSteps(withWhen({}, when), commands), NEW_FADE_SECONDS);
	const {body, over} = form(app, cue);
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
	const {body, over, takeTweaks} = form(app, listed.cue_json);
	const update = button(
		'Update from the stage',
		once(async () => {
			const reply = await app.editor.run({cmd: 'cue.capture'});
			if (!reply) return;
			takeTweaks(reply.commands);
			tell(reply.commands.length ? 'Save to keep that' : 'Nothing has been changed on the stage');
		}),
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
		body: [body[0], h('div', {class: 'row quiet'}, update), body[1]],
		submit,
	});
	if (answer === 'Delete')
		await cues.remove(listed).then(() => tell('Deleted. Undo brings it back.'), complain);
}

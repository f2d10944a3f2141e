// The fields of one cue.
import {
	asCode,
	blackoutIn,
	canFade,
	durationOf,
	fadeOf,
	rounded,
	sentenceFor,
	stepsOf,
	whenOf,
	withBlackout,
	withFade,
	withOwn,
	withTweaks,
	withWhen,
	withWords,
	wordsIn,
} from '../../model/cue.js';
import {lastingLabelOf} from '../../model/label.js';
import {isCode} from '../../model/timecode.js';
import {secondsIn} from '../../ui/clock.js';
import {fill, h, setText} from '../../ui/dom.js';
import {switchRow} from '../../ui/switch.js';
import {labelled} from '../../ui/widgets.js';

/** @typedef {import('../../model/cue.js').When} When */

const MOST_TOLD = 5;
const MOST_WORDS = 8;
const WHENS = {
	go: ['On GO', 'Delay after GO'],
	at: ['At a time', 'Time from GO or start'],
	after: ['After previous', 'Time after it'],
	with: ['With previous', ''],
};

const BLACKOUTS = {undefined: 'As it is', true: 'Go black', false: 'Come back'};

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

/** @param {Record<string, string>} options @param {string} first */
function choice(options, first) {
	const select = h(
		'select',
		{},
		...Object.entries(options).map(([value, text]) =>
			h('option', {value, selected: value === first}, text),
		),
	);
	return {select, changed: () => select.value !== first};
}

/** @param {Message} cue @param {TimecodeBase} [timecode] Its show's. */
function whenFields(cue, timecode) {
	const when = whenOf(cue, timecode);
	const time = field(when.code ?? rounded(when.seconds));
	const names = Object.fromEntries(Object.entries(WHENS).map(([kind, [name]]) => [kind, name]));
	if (timecode) delete names.go;
	const {select, changed} = choice(names, when.kind);
	const kind = () => /** @type {When['kind']} */ (select.value);
	const row = labelled('', time.input);
	function lay() {
		row.hidden = kind() === 'with';
		setText(row.children[0], timecode && kind() === 'at' ? 'Timecode' : WHENS[kind()][1]);
		// The code of a moment, were it read as a delay, would be hours.
		if (!when.code || !timecode || time.changed()) return;
		time.reset(kind() === when.kind ? when.code : asCode({...when, kind: kind()}, timecode).code);
	}

	/** @returns {When} */
	function typed() {
		const code = time.input.value.trim();
		if (timecode && isCode(code)) return {kind: kind(), seconds: NaN, code};
		if (timecode && Number.isNaN(secondsIn(code || '0')))
			throw new Error(`Give the time as timecode, such as ${timecode.start}, or as seconds`);
		return {kind: kind(), seconds: timeIn(time, 'time')};
	}
	select.onchange = lay;
	lay();
	return {
		rows: [labelled('Runs', select), row],
		/** @param {Message} base */
		over: base =>
			time.changed() || changed()
				? withWhen(base, row.hidden ? {kind: kind(), seconds: 0} : typed())
				: base,
	};
}

/** Only what the user has changed is laid over a cue, which may meanwhile have become another. */
export function cueForm(/** @type {App} */ {mirror, playback}, /** @type {Message} */ cue) {
	const [label, comment] = [field(cue.label ?? ''), field(cue.comment ?? '', 'textarea')];
	const timecode = playback.status?.timecode;
	const fade = field(rounded(fadeOf(cue, timecode)));
	const words = wordsIn(cue)
		.slice(0, MOST_WORDS)
		.map(text => field(text, 'textarea'));
	const when = whenFields(cue, timecode);
	const dark = choice(BLACKOUTS, String(blackoutIn(cue)));
	const off = switchRow('Disabled', () => {});
	off.input.checked = Boolean(cue.disabled);
	const does = h('ul', {class: 'does note'});
	/** @type {Message[]} */
	let tweaks = [];

	/** @param {Message[]} commands */
	function takeTweaks(commands) {
		const tweaked = withTweaks(cue, (tweaks = commands), timecode);
		const told = stepsOf(tweaked).map(step =>
			sentenceFor(step, name => lastingLabelOf(name, mirror.objects.get(name))),
		);
		if (told.length > MOST_TOLD + 1)
			told.splice(MOST_TOLD, Infinity, `and ${told.length - MOST_TOLD} more`);
		fill(does, ...(told.length ? told : ['It only marks a place']).map(text => h('li', {}, text)));
		const spelt = wordsIn(tweaked);
		words.forEach((typed, i) => typed.changed() || typed.reset(spelt[i] ?? ''));
	}
	takeTweaks([]);
	words.forEach(({input}) => (input.required = true));

	return {
		body: [
			does,
			h(
				'div',
				{class: 'bars'},
				labelled('Label', label.input),
				...words.map(({input}, i) => labelled(i ? `Words ${i + 1}` : 'Words', input)),
				...when.rows,
				labelled('Fade', fade.input),
				labelled('Blackout', dark.select),
				labelled('Comment', comment.input),
				off.element,
			),
		],
		takeTweaks,
		/** @param {Message} base */
		over(base) {
			let next = tweaks.length > 0 ? withTweaks(base, tweaks, timecode) : base;
			words.forEach(
				(typed, i) => typed.changed() && (next = withWords(next, i, typed.input.value)),
			);
			if (dark.changed())
				next = withBlackout(next, {true: true, false: false}[dark.select.value], timecode);
			if (fade.changed()) {
				const duration = fade.input.value.trim();
				const seconds =
					timecode && isCode(duration) ? durationOf({duration}, timecode) : timeIn(fade, 'fade');
				if (seconds > 0 && !stepsOf(next).some(canFade))
					throw new Error('Nothing in this cue fades');
				next = withFade(next, seconds, timecode);
			}
			next = when.over(next);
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

// Runs a show, and edits it.
import {CueEditor} from '../../model/cue_editor.js';
import {button, iconButton} from '../../ui/button.js';
import {clock, wholeClock} from '../../ui/clock.js';
import {bind} from '../../ui/control.js';
import {h, setPressed, setText} from '../../ui/dom.js';
import {fader} from '../../ui/fader.js';
import {plainly} from '../../ui/plain.js';
import {once, settle} from '../../ui/slip.js';
import {complain, warn} from '../../ui/toast.js';
import {undoButton} from '../../ui/undo.js';
import {chaseDisplay} from './chase.js';
import {cueList} from './cues.js';
import {beginScrub, jumpTo} from './seeking.js';
import {addCue, editCue} from './sheet.js';
import {showLibrary} from './shows.js';
import {transport} from './transport.js';

const CLOCK_MS = 100;

/** @param {App} app */
function scrubBar(app) {
	const {connection, playback} = app;
	const length = () => playback.status?.length || 1;
	const taper = {
		value: (/** @type {number} */ travel) => travel * length(),
		travel: (/** @type {number} */ time) => time / length(),
	};
	const scrub = bind({get: () => playback.time, begin: () => beginScrub(app)}, edit =>
		fader({label: 'Position', caption: '', taper, format: clock}, edit),
	);
	const [title, time] = [h('b'), h('span')];
	const element = h('div', {class: 'bar scrub'}, scrub.element, h('p', {}, title, time));
	function tick() {
		if (!playback.status || !element.offsetParent || connection.status !== 'open') return;
		const {name, state} = playback.status;
		setText(title, name ?? 'untitled');
		setText(time, `${state} · ${clock(playback.time)} / ${wholeClock(playback.status.length)}`);
		scrub.update();
	}
	setInterval(tick, CLOCK_MS);
	return {element, tick};
}

/** Its code comes only when it is first opened. @param {App} app @param {CueEditor} cues */
function timelineButton(app, cues) {
	/** @type {HTMLElement | undefined} */
	let timeline;
	async function toggle() {
		const shown = timeline?.hidden !== false;
		timeline ??= await import('../../timeline/index.js').then(
			code => element.closest('main')?.appendChild(new code.Timeline(app, cues).element),
			() => void warn('The timeline did not arrive. Load the page again.'),
		);
		timeline?.toggleAttribute('hidden', !shown);
		setPressed(element, timeline?.hidden === false);
	}
	const element = button('Timeline', once(toggle), {icon: 'timeline', class: 'roomy'});
	return element;
}

/** @type {Panel} */
export const show = {
	label: 'Show',
	icon: 'play',
	build(app) {
		const {connection, history, playback, stored} = app;
		const cues = new CueEditor(app);
		const scrub = scrubBar(app);
		const list = cueList(app, cues, cue =>
			playback.editing && cue.cue_json ? editCue(app, cues, cue) : jumpTo(app, cue),
		);
		const library = showLibrary(app, isNew => turnTo(false, isNew));
		const shows = button('Shows', () => turnTo(!browsing, playback.editing));
		const edit = iconButton('edit', 'Edit cues', () =>
			turnTo(false, browsing || !playback.editing),
		);
		const head = h('div', {class: 'row'}, scrub.element, edit, shows);
		const add = once(() => addCue(app, cues).catch(complain));
		const tools = h(
			'div',
			{class: 'row quiet'},
			button('Add cue', add, {icon: 'plus'}),
			timelineButton(app, cues),
			undoButton(history, 'back', 'Undo in the show'),
		);
		let browsing = false;

		/** @param {boolean} browse @param {boolean} editing */
		function turnTo(browse, editing) {
			[browsing, playback.editing] = [browse, editing];
			[list.element, library].forEach(part => settle(part));
			lay(true);
		}

		function lay(afresh = false) {
			const {status} = playback;
			head.hidden = !status;
			list.element.hidden = browsing || !status;
			library.hidden = !list.element.hidden;
			tools.hidden = list.element.hidden || !playback.editing;
			head.closest('.panel')?.classList.toggle('editing', !tools.hidden);
			setPressed(shows, browsing);
			setPressed(edit, !tools.hidden);
			if (list.element.offsetParent && connection.status === 'open') list.follow(afresh);
			scrub.tick();
		}

		playback.changed.listen(lay);
		connection.on('cue_failed', ({cue, error}) =>
			warn(`Cue ${cue.cue} failed. ${plainly(error.message)}`),
		);
		connection.on('reload_failed', ({error}) =>
			warn(`The show was not reloaded. ${plainly(error.message)}`),
		);
		lay();
		return {
			body: [head, chaseDisplay(app), tools, list.element, library],
			foot: transport(app),
			open() {
				lay(true);
				return stored.read(['show']);
			},
		};
	},
};

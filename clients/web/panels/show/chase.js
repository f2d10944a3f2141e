// The timecode that comes in, and whether the show follows it.
import {button} from '../../ui/button.js';
import {h, setText} from '../../ui/dom.js';
import {plainly} from '../../ui/plain.js';
import {once} from '../../ui/slip.js';

const NO_CODE = '--:--:--:--';
/** @type {Record<string, string>} */
const LOCKS = {none: 'No code', locked: 'Locked', freewheel: 'Freewheeling', stopped: 'Stopped'};

/** @param {Message | undefined} timecode @param {App['playback']} playback */
function wordsFor(timecode, {status, running}) {
	if (!timecode) return 'This show has timecode, but hearth was not started to listen for it.';
	if (!status?.timecode) return status ? 'This show does not follow timecode.' : '';
	if (!status.timecode.following)
		return running ? 'The show runs on its own clock.' : 'The show has let go.';
	if (timecode.lock === 'freewheel' && running)
		return 'The code has dropped out. The show runs on.';
	if (timecode.lock !== 'locked') return 'The show waits for code.';
	return status.state === 'stopped'
		? `The show waits for ${status.timecode.start}.`
		: 'The show follows the code.';
}

/** @param {App} app */
export function chaseDisplay({editor, inputs, playback}) {
	const [code, lock] = [h('b', {role: 'timer', 'aria-label': 'Timecode'}), h('span')];
	const [words, problem] = [h('p', {class: 'note', role: 'status'}), h('p', {class: 'wrong'})];
	// Play does the same, but gives way to Pause while the show runs on its own clock.
	const follow = button(
		'Follow',
		once(() => editor.run({cmd: 'show.play'})),
	);
	const element = h('div', {class: 'row chase'}, h('div', {}, code, lock, words, problem), follow);

	/** @param {Message | undefined} timecode */
	function show(timecode) {
		element.hidden = !timecode && !playback.status?.timecode;
		code.hidden = lock.hidden = !timecode;
		follow.hidden = !timecode || playback.status?.timecode?.following !== false;
		element.dataset.lock = timecode?.lock;
		setText(code, timecode?.code ?? NO_CODE);
		setText(lock, LOCKS[timecode?.lock] ?? '');
		setText(words, wordsFor(timecode, playback));
		setText(problem, plainly(timecode?.problem ?? ''));
	}
	inputs.watch(code, () => show(inputs.latest.timecode));
	playback.changed.listen(() => show(playback.timecode));
	show(playback.timecode);
	return element;
}

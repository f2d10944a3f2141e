// Records a show, and says so on every panel for as long as it does.
import {button} from './ui/button.js';
import {wholeClock} from './ui/clock.js';
import {ask, confirm, isAsking, mayReplace, nameField} from './ui/dialog.js';
import {h, setPressed, setText} from './ui/dom.js';
import {once} from './ui/slip.js';
import {tell} from './ui/toast.js';

const CLOCK_MS = 500;

/** Cancelling leaves it running, so that no take is lost by a slip. @param {App} app */
async function end({editor, stored}) {
	let take = 1;
	while (stored.names('show').includes(`take-${take}`)) take++;
	const input = nameField(`take-${take}`);
	const question = {title: 'End the recording', verb: 'Save', other: 'Discard', body: [input]};
	const answer = await ask(question);
	const name = input.value.trim();
	if (answer === 'Discard' && (await confirm('Throw this recording away?', 'Discard'))) {
		if (await editor.run({cmd: 'show.record', on: false, discard: true})) tell('Discarded');
	} else if (answer === 'Save' && (await mayReplace(name, stored.names('show')))) {
		if (await editor.run({cmd: 'show.record', on: false, name})) tell(`Saved “${name}”`);
	}
}

/** @param {App} app */
export function recordButton(app) {
	const {editor, playback} = app;
	const press = () => (playback.recording ? end(app) : editor.run({cmd: 'show.record', on: true}));
	const element = button('', once(press), {icon: 'record', class: 'record'});
	function update() {
		setPressed(element, Boolean(playback.recording));
		setText(element.children[1], playback.recording ? 'End' : 'Record');
	}
	playback.changed.listen(update);
	update();
	return element;
}

/** @param {App} app */
export function recordingLight(app) {
	const {playback} = app;
	const element = button(
		'',
		once(() => isAsking() || end(app)),
		{icon: 'record', class: 'record recording'},
	);
	element.append(h('b', {class: 'unseen'}, 'Recording'));
	function update() {
		element.hidden = !playback.recording;
		if (playback.recording)
			setText(
				element.children[1],
				playback.recording.full ? 'full' : wholeClock(playback.recorded),
			);
	}
	playback.changed.listen(update);
	setInterval(update, CLOCK_MS);
	update();
	return element;
}

// What is always in reach: the state of the connection, the master dimmer and blackout.
import {Coalescer} from './model/coalescer.js';
import {tidy} from './model/taper.js';
import {recordingLight} from './recording.js';
import {lamp} from './status.js';
import {button} from './ui/button.js';
import {bind} from './ui/control.js';
import {h, setPressed} from './ui/dom.js';
import {fader} from './ui/fader.js';
import {settle} from './ui/slip.js';

const BLACKOUT_SECONDS = 0.25;
const PANIC_MS = 700; // any tap this soon after a blackout began, whoever began it, means black

/** @param {App} app */
export function master(app) {
	const {connection, editor, mirror} = app;
	const format = (/** @type {number} */ level) => `${Math.round(level * 100) || Math.ceil(level)}%`;
	const output = h('output', {'aria-hidden': 'true'});
	const stream = new Coalescer(command => editor.run(command));
	// No change to the scene, so no step to undo.
	const gesture = {
		send: (/** @type {number} */ level) => stream.send({cmd: 'master', level}),
		end: async () => mirror.setMaster((await stream.drained())?.level ?? mirror.master),
	};
	const dimmer = bind({get: () => mirror.master, begin: () => gesture}, edit =>
		fader({label: 'Master', taper: {value: tidy, travel: Number}, format, output}, edit),
	);
	let wentBlack = -Infinity;
	let wasBlack = mirror.blackout;
	/** @param {Event} event Its own time counts, however late a busy phone gets round to it. */
	function toggle({timeStamp}) {
		const on = !mirror.blackout || timeStamp - wentBlack < PANIC_MS;
		editor.run({cmd: 'blackout', on, duration: BLACKOUT_SECONDS});
	}
	const blackout = button('Blackout', toggle, {class: 'blackout'});

	function update() {
		dimmer.update();
		document.body.classList.toggle('dark', mirror.master === 0);
		setPressed(blackout, mirror.blackout);
		if (mirror.blackout && !wasBlack) {
			wentBlack = performance.now();
			settle(blackout, PANIC_MS);
		} else if (!mirror.blackout) blackout.classList.remove('settling');
		wasBlack = mirror.blackout;
	}
	mirror.changed.listen(update);
	update();
	return h(
		'div',
		{class: 'master'},
		lamp(connection),
		recordingLight(app),
		h('div', {class: 'bar'}, dimmer.element),
		blackout,
	);
}

// Stop, play, pause, Back and GO.
import {button, iconButton} from '../../ui/button.js';
import {h, setText} from '../../ui/dom.js';
import {once, settle} from '../../ui/slip.js';
import {complain, tell} from '../../ui/toast.js';

/** @param {App['playback']} playback */
function whatGoDoes({status, running, timecode}) {
	const wait = (running || status?.next?.wait) && status?.next_wait;
	if (wait) return wait.label ?? `cue ${wait.cue}`;
	if (timecode && status?.timecode && timecode.lock !== 'locked') return 'without code';
	return status?.state === 'paused' ? 'resume' : 'start';
}

/** @param {App} app */
export function transport({connection, editor, playback}) {
	/** Play and Pause take each other's place. @param {string} cmd */
	const toggle = cmd => () => {
		[play, pause].forEach(each => settle(each));
		return editor.run({cmd});
	};
	const play = iconButton('play', 'Play', once(toggle('show.play')));
	const pause = iconButton('pause', 'Pause', once(toggle('show.pause')));
	const end = async () =>
		(await playback.mayInterrupt('Stop the show?', 'Stop')) &&
		editor.run({cmd: 'show.stop', duration: 1});
	const stop = iconButton('stop', 'Stop', once(end));
	const back = iconButton(
		'back',
		'Back',
		once(() => editor.run({cmd: 'show.seek', back: true})),
	);
	/** @param {Message} error */
	const refused = error => (error.code === 'too_soon' ? tell('That was one GO') : complain(error));
	const go = button('GO', () => connection.send({cmd: 'show.go'}).catch(refused), {
		class: 'primary go',
	});
	const fires = go.appendChild(h('small'));

	function update() {
		const {status, running, following} = playback;
		const isOn = running || following;
		const hadFocus = [play, pause].some(control => control === document.activeElement);
		play.hidden = isOn;
		pause.hidden = !isOn;
		if (hadFocus) (isOn ? pause : play).focus();
		play.disabled = stop.disabled = !status;
		back.disabled = !status?.current;
		go.disabled = !status || status.state === 'ended' || (running && !status.next_wait);
		setText(fires, go.disabled ? '' : whatGoDoes(playback));
	}
	playback.changed.listen(update);
	update();
	return [stop, play, pause, back, go];
}

// One cue in the list.
import {titleOfCue} from '../../model/cue.js';
import {lastingLabelOf} from '../../model/label.js';
import {codeInShow} from '../../model/timecode.js';
import {iconButton} from '../../ui/button.js';
import {clock} from '../../ui/clock.js';
import {h} from '../../ui/dom.js';
import {once, settle} from '../../ui/slip.js';
import {complain, tell} from '../../ui/toast.js';

/** @param {CueEditor} cues @param {Message} cue @param {-1 | 1} way */
function mover(cues, {id, cue: number}, way) {
	const word = way < 0 ? 'earlier' : 'later';
	const move = async () => {
		settle(element.closest('ol') ?? element);
		if (!(await cues.reorder(id, way))) tell(`It can go no ${word}`);
	};
	const label = `Move cue ${number} ${word}`;
	const element = iconButton(
		way < 0 ? 'up' : 'down',
		label,
		once(() => move().catch(complain)),
	);
	return element;
}

/** @param {App} app @param {CueEditor} cues @param {Message} cue @param {() => unknown} choose */
export function cueRow({mirror, playback}, cues, cue, choose) {
	const unfold = () => opener.setAttribute('aria-expanded', String(item.classList.toggle('open')));
	const opener = iconButton('note', `Comment of cue ${cue.cue}`, unfold);
	const editable = playback.editing && cue.cue_json;
	const timecode = playback.status?.timecode;
	const item = h(
		'li',
		{value: cue.cue, class: cue.disabled && 'disabled', 'data-id': cue.id},
		h(
			'button',
			{type: 'button', onclick: once(choose)},
			h('b', {}, String(cue.cue)),
			h(
				'span',
				{},
				titleOfCue(cue, name => lastingLabelOf(name, mirror.objects.get(name))),
				cue.comment && h('small', {}, cue.comment),
			),
			cue.cue_json?.wait
				? h('em', {}, cue.after ? `GO + ${cue.after}` : 'GO')
				: h('time', {}, timecode ? codeInShow(cue.time, timecode) : clock(cue.time)),
		),
		...(editable ? [mover(cues, cue, -1), mover(cues, cue, 1)] : [cue.comment && opener]),
	);
	return item;
}

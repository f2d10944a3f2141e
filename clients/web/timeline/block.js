// One command on the timeline. Its body moves its cue, and its end sets its fade.
import {canFade, shifted, stepsOf, withDuration, withSteps} from '../model/cue.js';
import {editCue} from '../panels/show/sheet.js';
import {clock} from '../ui/clock.js';
import {h} from '../ui/dom.js';
import {complain, hint} from '../ui/toast.js';

/** @typedef {import('./model.js').Block} Block */

const SLOP_PIXELS = 4;
const LEAST_PIXELS = 18;
const LETTER_PIXELS = 7;
const CAPTION_PIXELS = 160;
const GRID = 0.1; // seconds; Alt leaves it
const FINE_GRID = 0.01;

/** @param {Block} block @param {boolean} fade @param {number} by @param {TimecodeBase} [base] */
function changed({cue: {cue_json: cue, offset}, step, command, length}, fade, by, base) {
	if (!fade) return shifted(cue, offset, by, base);
	const steps = stepsOf(cue);
	steps[step] = withDuration(command, length + by);
	return withSteps(cue, steps);
}

/** Beside a block that is too short for it. @param {Block} block @param {number} scale */
function captionOf(block, scale) {
	const caption = h('span', {}, block.text);
	const drawn = Math.max(block.length * scale, LEAST_PIXELS);
	const beside = Math.min(block.room * scale - drawn, CAPTION_PIXELS);
	const fits = drawn >= block.text.length * LETTER_PIXELS + LEAST_PIXELS;
	if (!fits && beside > drawn) {
		caption.className = 'beside';
		caption.style.width = `${beside - SLOP_PIXELS}px`;
	} else caption.hidden = !fits && drawn < 2 * LEAST_PIXELS;
	return caption;
}

/** @param {import('./index.js').Timeline} host @param {Block} block */
export function blockElement(host, block) {
	const {app, cues, scale} = host;
	const {cue, command, start, length} = block;
	const end = cue.cue_json && canFade(command) && h('i');
	const element = h(
		'button',
		{
			type: 'button',
			class: `block ${command.cmd ?? 'mark'}${cue.disabled ? ' disabled' : ''}`,
			'data-cue': cue.id,
			'data-key': `${cue.id}.${block.step}`,
			'aria-label': `Cue ${cue.cue}, ${block.text}, at ${clock(start)}`,
			title: [`Cue ${cue.cue}: ${block.text}`, cue.comment].filter(Boolean).join('\n'),
		},
		captionOf(block, scale),
		end,
	);
	const size = (/** @type {number} */ seconds) => (element.style.width = `${seconds * scale}px`);
	element.style.left = `${start * scale}px`;
	element.style.setProperty('--lane', String(block.lane));
	size(length);
	if (!cue.cue_json) return element;

	/** Neither before its GO, nor shorter than nothing. @param {boolean} fade @param {number} by */
	const allowed = (fade, by) => Math.max(by, fade ? -length : -cue.offset);

	/** @param {boolean} fade @param {number} by */
	async function commit(fade, by) {
		if (Math.abs(by) >= FINE_GRID / 2)
			await cues.set(cue, changed(block, fade, by, app.playback.status?.timecode)).catch(complain);
		host.hold(null);
	}

	let dragged = false;
	element.onclick = ({detail}) => (dragged && detail > 0) || editCue(app, cues, cue);
	element.onkeydown = event => {
		if (event.key === 'Escape') element.onpointercancel?.(new PointerEvent('pointercancel'));
		const way = {ArrowLeft: -1, ArrowRight: 1}[event.key];
		if (!way) return;
		event.preventDefault();
		if (element.classList.contains('held') || (event.shiftKey && !end)) return;
		element.classList.add('held');
		commit(event.shiftKey, allowed(event.shiftKey, way * GRID));
	};
	element.onpointerdown = down => {
		if (down.button !== 0) return;
		const fade = down.target === end;
		const from = fade ? length : cue.offset;
		let by = 0;
		dragged = false;
		host.hold(block);
		element.focus({preventScroll: true});
		element.setPointerCapture(down.pointerId);
		element.onpointermove = ({clientX, altKey}) => {
			if (!(dragged ||= Math.abs(clientX - down.clientX) > SLOP_PIXELS)) return;
			const grid = altKey ? FINE_GRID : GRID;
			by = allowed(
				fade,
				Math.round((from + (clientX - down.clientX) / scale) / grid) * grid - from,
			);
			element.classList.add('held');
			hint.textContent = fade ? `Fade ${(length + by).toFixed(2)} s` : clock(start + by);
			if (fade) size(length + by);
			else host.hold(block, by);
		};
		element.onpointerup = element.onpointercancel = ({type}) => {
			element.onpointermove = element.onpointerup = element.onpointercancel = null;
			hint.replaceChildren();
			commit(fade, type === 'pointerup' ? by : 0);
		};
	};
	return element;
}

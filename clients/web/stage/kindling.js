// The match and water, which operator and guests share. They act under each finger that is down.
import {ring} from './marks.js';

const MOST_FINGERS = 10;
const GAP_MS = 85; // keeps that many fingers within a guest's quota

/** Each `reach` is the twin of one in server/control/tools/tools.c. */
const KINDS = /** @type {const} */ ({
	match: {label: 'Match', reach: 0.07, hint: 'Touch paper, wood or a wick to light it'},
	water: {label: 'Water', reach: 0.14, hint: 'Touch a burning thing to put it out'},
});

/**
 * One round of commands is on its way at a time, so a slow network builds no queue.
 * @param {Connection} connection
 * @param {keyof typeof KINDS} cmd
 * @param {() => unknown} missed Hears of a tap or a drag that has changed nothing.
 * @param {(why: Message) => unknown} refused
 * @param {(reply: Message) => unknown} [answered] Hears each reply.
 * @returns {Tool}
 */
export function kindlingTool(connection, cmd, missed, refused, answered) {
	const {label, reach, hint} = KINDS[cmd];
	/** @type {Point[]} */
	let held = [];
	/** @type {Point[]} Fingers that lifted before their turn, which is in the next round. */
	let lifted = [];
	/** @type {Point[]} The last round. */
	let sent = [];
	let busy = false;
	let gestures = 0;

	/** @param {Point} point @returns {Promise<boolean>} Whether there was nothing to act on. */
	const misses = point =>
		connection.send({cmd, point}).then(
			reply => {
				answered?.(reply);
				return reply.matched === 0;
			},
			why => {
				refused(why);
				return false;
			},
		);

	async function work() {
		let lastUseful = 0; // a quick tap may join the rounds of the gesture before it
		busy = true;
		while (lifted.length + held.length > 0) {
			const gap = new Promise(resolve => setTimeout(resolve, GAP_MS));
			sent = [...lifted, ...held].slice(-MOST_FINGERS);
			lifted = [];
			const gesture = gestures;
			if ((await Promise.all(sent.map(misses))).includes(false)) lastUseful = gesture;
			await gap;
		}
		busy = false;
		if (lastUseful !== gestures) missed();
	}

	return {
		label,
		icon: cmd,
		hint,
		touch(fingers) {
			const gone = fingers.length < held.length ? held.filter(at => !fingers.includes(at)) : [];
			lifted = [...lifted, ...gone.filter(at => !sent.includes(at))].slice(-MOST_FINGERS);
			if (held.length === 0 && fingers.length > 0) gestures++;
			held = fingers.slice(0, MOST_FINGERS);
			if (!busy && held.length > 0) work();
		},
		marks: () => held.map(point => ring(point, reach)).join(''),
	};
}

// Times written as "HH:MM:SS:FF". At 29.97 the labels are drop-frame.

const CODE = /^(\d\d?):(\d\d):(\d\d)[:;](\d\d)$/;
const DROP_MINUTE = 60 * 30 - 2; // frames; each tenth minute keeps its first two labels
const DROP_TEN_MINUTES = 10 * DROP_MINUTE + 2;

/** @param {unknown} time @returns {time is string} */
export const isCode = time => typeof time === 'string' && CODE.test(time);

const drops = (/** @type {number} */ fps) => !Number.isInteger(fps);
const exactly = (/** @type {number} */ fps) => (drops(fps) ? 30 / 1.001 : fps);

/** Since 00:00:00:00. @param {string} code @param {number} fps */
export function secondsOfCode(code, fps) {
	const [hours, minutes, seconds, frames] = (CODE.exec(code) ?? []).slice(1).map(Number);
	const allMinutes = 60 * hours + minutes;
	const dropped = drops(fps) ? 2 * (allMinutes - Math.floor(allMinutes / 10)) : 0;
	return ((60 * allMinutes + seconds) * Math.round(fps) + frames - dropped) / exactly(fps);
}

/** Of the nearest frame. @param {number} time Seconds since 00:00:00:00. @param {number} fps */
export function codeOf(time, fps) {
	let count = Math.round(time * exactly(fps));
	if (drops(fps)) {
		const rest = Math.max((count % DROP_TEN_MINUTES) - 2, 0);
		count += 2 * (9 * Math.floor(count / DROP_TEN_MINUTES) + Math.floor(rest / DROP_MINUTE));
	}
	const seconds = count / Math.round(fps);
	const [h, m, s, f] = [
		(seconds / 3600) % 24,
		(seconds / 60) % 60,
		seconds % 60,
		count % Math.round(fps),
	].map(part => String(Math.floor(part)).padStart(2, '0'));
	return `${h}:${m}:${s}${drops(fps) ? ';' : ':'}${f}`;
}

/** The code at a time in a show. @param {number} time @param {TimecodeBase} base */
export const codeInShow = (time, {start, fps}) => codeOf(secondsOfCode(start, fps) + time, fps);

/** The time in a show of a code, be it past midnight. @param {string} code */
export function timeInShow(code, /** @type {TimecodeBase} */ {start, fps}) {
	const day = secondsOfCode('24:00:00:00', fps);
	const time = secondsOfCode(code, fps) - secondsOfCode(start, fps);
	return time < -day / 2 ? time + day : time;
}

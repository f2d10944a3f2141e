// Times as people read and type them.

/** "1:05.0" for 65. @param {number} seconds */
export function clock(seconds) {
	const tenths = Math.round(seconds * 10);
	return `${Math.floor(tenths / 600)}:${((tenths % 600) / 10).toFixed(1).padStart(4, '0')}`;
}

/** "1:05" for 65. @param {number} seconds */
export const wholeClock = seconds => clock(seconds).slice(0, -2);

/** Of 65, "1,5", "3 s" or "1:05"; NaN for what is no time. @param {string | number} time */
export function secondsIn(time) {
	if (typeof time === 'number') return time;
	const text = time.trim().replace(',', '.').replace(/\s*s$/, '');
	if (!/^(\d+:){0,2}(\d+\.?\d*|\.\d+)$/.test(text)) return NaN;
	return text.split(':').reduce((sum, part) => sum * 60 + Number(part), 0);
}

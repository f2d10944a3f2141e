// Linear timecode at 25 frames a second, as a WAV file.
const RATE = 16_000;
const FPS = 25;
const HALF_BIT = RATE / FPS / 160; // samples
const SYNC = '0011111111111101';

/** Each part's units and tens, least bit first, with user bits between. @param {number} frame */
function bitsOf(frame) {
	const seconds = Math.floor(frame / FPS);
	const parts = [
		frame % FPS,
		seconds % 60,
		Math.floor(seconds / 60) % 60,
		Math.floor(seconds / 3600),
	];
	const digits = parts.flatMap(part => [part % 10, Math.floor(part / 10)]);
	const bytes = digits.flatMap(digit => Array.from({length: 8}, (_, bit) => (digit >> bit) & 1));
	return [...bytes, ...[...SYNC].map(Number)];
}

/** @param {number} from Seconds since 00:00:00:00. @param {number} seconds */
export function ltcWave(from, seconds) {
	const samples = new Int16Array(seconds * RATE);
	let [at, level] = [0, 12_000];
	for (let frame = 0; frame < seconds * FPS; frame++) {
		for (const bit of bitsOf(from * FPS + frame)) {
			// The level turns at each bit's start, and in the middle of a 1.
			for (const turns of [1, bit]) samples.fill((level *= turns ? -1 : 1), at, (at += HALF_BIT));
		}
	}
	const header = Buffer.from('RIFF____WAVEfmt ____________________data____');
	const words = {4: 36 + samples.byteLength, 16: 16, 20: 0x10001, 24: RATE, 28: 2 * RATE};
	for (const [place, word] of Object.entries({...words, 32: 0x100002, 40: samples.byteLength}))
		header.writeUInt32LE(word, Number(place));
	return Buffer.concat([header, Buffer.from(samples.buffer)]);
}

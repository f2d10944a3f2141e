// A whole show as rows of blocks: a row for each object, and a block for each command.
import {durationOf, sentenceFor, stepsOf, whenOf} from '../model/cue.js';
import {lastingLabelOf} from '../model/label.js';

/**
 * @typedef {object} Block
 * @property {Message} cue As it is listed.
 * @property {number} step Which of its commands.
 * @property {Message} command
 * @property {number} start
 * @property {number} length
 * @property {number} lane Blocks of one row that overlap lie one under the other.
 * @property {number} room Until the next in its lane starts.
 * @property {string} text
 */
/**
 * @typedef {{label: string, lasts: Block[], blocks: Block[]}} Row `lasts` has one for each lane.
 */
/** @typedef {{rows: Row[], gos: Message[], byId: Map<number, Message>, revision: number}} Score */

const AT_ONCE = 1000;
const MOST_LANES = 4;
const LEAST_SECONDS = 0.5; // that a block takes up in its lane
const WHOLE_SHOW = ''; // the row of what has no object

/** Null if it was edited meanwhile. @param {CueEditor} editor @param {TimecodeBase} [base] */
export async function readScore(editor, base) {
	/** @type {Message[]} */
	const cues = [];
	const first = await editor.list({count: AT_ONCE});
	for (let reply = first; reply.revision === first.revision;) {
		cues.push(...reply.cues);
		if (cues.length >= reply.total) return scoreOf(cues, first.revision, base);
		reply = await editor.list({from: cues.length + 1, count: AT_ONCE});
	}
	return null;
}

/** In the first lane that is free, or else the one that is free soonest. */
function place(/** @type {Row} */ {lasts, blocks}, /** @type {Block} */ block) {
	const ends = lasts.map(({start, length}) => start + Math.max(length, LEAST_SECONDS) - 1e-6);
	const free = [...ends, ...(ends.length < MOST_LANES ? [0] : [])].findIndex(
		end => end <= block.start,
	);
	block.lane = free >= 0 ? free : ends.indexOf(Math.min(...ends));
	const last = lasts[block.lane];
	if (last) last.room = block.start - last.start;
	blocks.push((lasts[block.lane] = block));
}

/** @param {string} label @returns {Row} */
const rowFor = label => ({label, lasts: [], blocks: []});

/** @param {Message[]} cues @param {number} revision @param {TimecodeBase} [base] */
function scoreOf(cues, revision, base) {
	const rows = new Map([[WHOLE_SHOW, rowFor('Show')]]);
	let began = 0; // the last GO, or the start
	for (const cue of cues) {
		const {cue_json: json = {}, time, offset = 0} = cue;
		if (json.wait || !cue.cue_json) began = time;
		const steps = stepsOf(json);
		(steps.length > 0 ? steps : [{}]).forEach((command, step) => {
			const name = command.name ?? cue.name ?? WHOLE_SHOW;
			const row = rows.get(name) ?? rowFor(lastingLabelOf(name, command));
			const does = command.cmd ? sentenceFor(command, () => '').replace(/ (of )?$/, '') : 'Mark';
			const [start, length] = [began + offset, durationOf(command, base)];
			const text = (step === 0 && cue.label) || does;
			place(row, {cue, step, command, start, length, text, lane: 0, room: Infinity});
			rows.set(name, row);
		});
	}
	return {
		rows: [...rows.values()].filter(({blocks}) => blocks.length > 0),
		gos: cues.filter(({wait}) => wait),
		byId: new Map(cues.map(cue => [cue.id, cue])),
		revision,
	};
}

/** The ids of a cue, and of those below it whose times hang on its. @param {Score} score */
export function chainOf({byId}, /** @type {Message} */ cue) {
	const ids = new Set([cue.id]);
	const hangs = (/** @type {Message} */ {cue_json: json}) =>
		['after', 'with'].includes(whenOf(json).kind);
	for (let next = byId.get(cue.followed_by); next && hangs(next); next = byId.get(next.followed_by))
		ids.add(next.id);
	return ids;
}

// What is wrong at the server.
import {fill, h, whenChanged} from '../ui/dom.js';

/** @param {Message} source */
function lossOf({name, kind, problem}) {
	const what = kind === 'video' ? `The camera “${name}”` : 'The sound';
	return problem ? `${what} is lost: ${problem}` : `${what} is lost`;
}

/** @param {Message} output */
const videoTrouble = ({target, state, problem}) =>
	state === 'lost'
		? [`The video to ${target} is lost: ${problem}`]
		: state === 'stalled'
			? [`The reader of the video at ${target} has stalled`]
			: [];

/** Guests get the `stats` event too, so only the reply has these. @param {Connection} connection */
export function problemList(connection) {
	const list = h('section', {class: 'problems', hidden: true});
	const lay = whenChanged((/** @type {string[]} */ texts) => {
		fill(list, h('h2', {}, 'Problems'), ...texts.map(text => h('p', {}, text)));
		list.hidden = texts.length === 0;
	});
	connection.on('stats', async () => {
		const stats = await connection.send({cmd: 'stats'}).catch(() => null);
		/** @type {Message[]} */
		const sources = stats?.sources ?? [];
		const lost = sources.filter(({state}) => state === 'lost');
		if (stats)
			lay([
				...lost.map(lossOf),
				...(stats.video_out ?? []).flatMap(videoTrouble),
				...(stats.storage?.problems ?? []),
			]);
	});
	return list;
}

// The guest's page: the fire, and a match and water while the operator lends them.
import {View} from './model/view.js';
import {kindlingTool} from './stage/kindling.js';
import {toolPicker} from './stage/picker.js';
import {steerTool} from './stage/steer.js';
import {Surface} from './stage/surface.js';
import {troubleNotice} from './status.js';
import {signOut} from './token.js';
import {button} from './ui/button.js';
import {h} from './ui/dom.js';
import {tell} from './ui/toast.js';

/** @param {Message} answer */
function explain({blackout, code}) {
	if (blackout) tell('The fire is out for now');
	if (code === 'rate_limited') tell('Let a few flames die down first');
}

/** @param {Connection} connection */
export function guestPage(connection) {
	/** @param {Point} point */
	const tap = point => connection.send({cmd: 'throw', point}).then(explain, explain);
	/** @param {Message} why */
	const refused = ({code}) => code === 'forbidden' && lend(false);
	const play = {
		...steerTool(connection, tap, explain),
		label: 'Play',
		hint: 'Drag to bend it. Tap to throw a flame.',
	};
	/** @param {'match' | 'water'} cmd @param {string} miss */
	const kindling = (cmd, miss) => kindlingTool(connection, cmd, () => tell(miss), refused, explain);
	const tools = [
		play,
		kindling('match', 'Nothing to light there'),
		kindling('water', 'Nothing there that water puts out'),
	];
	const surface = new Surface(connection, new View(connection), play);
	const hint = h('p');
	const picker = toolPicker(surface, tools, hint);

	/** @param {boolean} lent */
	function lend(lent) {
		picker.element.hidden = !lent;
		if (lent || surface.tool === play) return;
		picker.use(play);
		tell('The match and water are put away for now');
	}
	lend(false);
	connection.on('stats', stats => lend(Boolean(stats.guest_tools)));

	surface.element.append(troubleNotice(connection));
	return h(
		'main',
		{class: 'guest'},
		h('h1', {}, 'Play with fire'),
		surface.element,
		h('footer', {}, hint, picker.element),
		button('Sign in', () => signOut(['guest']), {class: 'door'}),
	);
}

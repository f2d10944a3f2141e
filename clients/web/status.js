// Says whether the connection is alive.
import {h, setText} from './ui/dom.js';

/** A light, with the output's frame rate under it. @param {Connection} connection */
export function lamp(connection) {
	const text = h('span', {}, 'live');
	connection.on('status', status => setText(text, status === 'open' ? 'live' : 'offline'));
	connection.on('stats', ({fps}) => setText(text, `${fps.toFixed(fps < 1 ? 1 : 0)} fps`));
	return h('p', {class: 'lamp'}, text);
}

/** Why there is no connection, or nothing while there is one. @param {Connection} connection */
export function trouble({status, refusal, role}) {
	if (status === 'open') return '';
	if (refusal?.code === 'guests_off') return 'The fire is closed to guests for now.';
	return refusal?.message ?? (role ? 'Reconnecting…' : 'Connecting…');
}

/** @param {Connection} connection */
export function troubleNotice(connection) {
	const notice = h('p', {class: 'trouble', role: 'status'});
	connection.on('status', () => setText(notice, trouble(connection)));
	return notice;
}

// The address and QR code of each role, with a button that changes its token.
import {keepToken} from '../token.js';
import {button} from '../ui/button.js';
import {confirm} from '../ui/dialog.js';
import {fill, h, setPressed, titleOf, whenChanged} from '../ui/dom.js';
import {drawing} from '../ui/icon.js';
import {once} from '../ui/slip.js';
import {tell} from '../ui/toast.js';
import {labelled} from '../ui/widgets.js';

const QUIET_MODULES = 4;
const IS_LOCAL = /^(localhost|127\..*|\[::1\])$/;

/** The address that others can reach is this page's, unless it is on the server's own machine. */
export const base = () =>
	IS_LOCAL.test(location.hostname) ? undefined : new URL('.', location.href).href;

/** @param {string[]} rows */
function qrCode(rows) {
	const outline = rows.flatMap((row, y) =>
		[...row.matchAll(/1+/g)].map(
			({index, 0: {length}}) => `M${index} ${y}h${length}v1h${-length}z`,
		),
	);
	const side = rows.length + 2 * QUIET_MODULES;
	return drawing(`${-QUIET_MODULES} ${-QUIET_MODULES} ${side} ${side}`, outline.join(''), 'qr');
}

/** @param {string} role */
function addressField(role) {
	const link = h('input', {
		readonly: true,
		'aria-label': `The ${role}’s address`,
		onfocus: () => link.select(),
	});
	return link;
}

/**
 * @param {App['editor']} editor
 * @param {string} role
 * @returns {Promise<string | null>} The new one.
 */
async function changeToken(editor, role) {
	const warning = `Every other ${role} is signed out, and the old code stops working.`;
	if (!(await confirm(`Change the ${role}’s token?`, 'Change', warning))) return null;
	const reply = await editor.run({cmd: 'token.change', role});
	if (!reply) return null;
	tell(
		reply.stored
			? 'The token is changed'
			: 'Changed until the next start, when --token replaces it',
	);
	return reply.token;
}

/** @param {App} app @param {'guest' | 'operator'} role @param {() => Promise<void>} refresh */
export function invitation({catalog, connection, editor}, role, refresh) {
	const code = h('div');
	const link = addressField(role);
	let showing = false;
	let placed = 'bottom_right';
	/** @type {Promise<unknown>} Until it has ended, `showing` may be out of date. */
	let toggling = Promise.resolve();

	/** @param {Message} status As `join.get`, `join.show` and `join.hide` give it. */
	function follow(status) {
		showing = role === 'guest' ? Boolean(status.guest_code) : status.showing === role;
		corner.value = placed = (role === 'guest' && status.guest_code?.corner) || placed;
		setPressed(onOutput, showing);
	}

	/** @param {string} at */
	const putUp = at => editor.run({cmd: 'join.show', role, base: base(), corner: at});
	async function toggle() {
		const status = await (showing ? editor.run({cmd: 'join.hide', role}) : putUp(corner.value));
		if (status) follow(status);
	}
	async function move() {
		const wanted = corner.value;
		await toggling;
		if (!showing || (await putUp(wanted))) placed = wanted;
		corner.value = placed;
	}
	const onOutput = button(
		'Show on output',
		once(() => (toggling = toggle())),
	);
	const corner = h(
		'select',
		{onchange: move},
		...(catalog.commands['join.show'].fields.corner.choices ?? []).map(value =>
			h('option', {value}, titleOf(value)),
		),
	);

	async function change() {
		const token = await changeToken(editor, role);
		if (token && role === 'operator') keepToken((connection.token = token), role);
		if (token) await refresh();
	}

	const element = h(
		'div',
		{class: 'invitation'},
		code,
		onOutput,
		button('Change token', once(change)),
		labelled('Place on the output', corner),
		link,
	);
	const lay = whenChanged((/** @type {Message} */ {url, qr}) => {
		link.value = url;
		fill(code, qrCode(qr));
	});
	return {
		element,
		/** @param {Message} access The reply to `join.get`. */
		show(access) {
			element.hidden = !access[role];
			follow(access);
			if (access[role]) lay(access[role]);
		},
	};
}

/** The page that shows only the fire. It is asked for when it is unfolded. @param {App} app */
export function watching({editor}) {
	const code = h('div');
	const link = addressField('viewer');
	const transparent = addressField('transparent page');

	async function refresh() {
		const reply = element.open && (await editor.run({cmd: 'join.watch', base: base()}));
		if (!reply) return;
		const {url} = reply.viewer;
		link.value = url;
		transparent.value = `${url}${url.includes('?') ? '&' : '?'}alpha=1`;
		fill(code, qrCode(reply.viewer.qr));
	}
	const change = async () => (await changeToken(editor, 'viewer')) && refresh();
	const element = h(
		'details',
		{ontoggle: refresh},
		h('summary', {}, 'A spare screen, or OBS'),
		h('p', {class: 'note'}, 'This page shows only the fire, and its token can only watch.'),
		h(
			'div',
			{class: 'invitation short'},
			code,
			button('Change token', once(change)),
			link,
			h('p', {class: 'note'}, 'Transparent, for a browser source in OBS:'),
			transparent,
		),
	);
	return {element, refresh};
}

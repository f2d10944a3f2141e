// Lets others in: the guests' code and switch, the operator's code, and new tokens for either.
import {keepToken, signOut} from '../token.js';
import {button} from '../ui/button.js';
import {confirm} from '../ui/dialog.js';
import {fill, h, section, setPressed, setText, titleOf, whenChanged} from '../ui/dom.js';
import {drawing} from '../ui/icon.js';
import {once} from '../ui/slip.js';
import {switchRow} from '../ui/switch.js';
import {tell} from '../ui/toast.js';
import {labelled} from '../ui/widgets.js';
import {problemList} from './problems.js';

const QUIET_MODULES = 4;
const IS_LOCAL = /^(localhost|127\..*|\[::1\])$/;

/** The address that others can reach is this page's, unless it is on the server's own machine. */
const base = () =>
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

/** @param {App} app @param {'guest' | 'operator'} role @param {() => Promise<void>} refresh */
function invitation({catalog, connection, editor}, role, refresh) {
	const code = h('div');
	const link = h('input', {
		readonly: true,
		'aria-label': `The ${role}’s address`,
		onfocus: () => link.select(),
	});
	let showing = false;
	const putUp = () => editor.run({cmd: 'join.show', role, base: base(), corner: corner.value});
	const onOutput = button(
		'Show on output',
		once(() => (showing ? editor.run({cmd: 'join.hide', role}) : putUp())),
	);
	let placed = 'bottom_right';
	const corner = h(
		'select',
		{
			async onchange() {
				if (!showing || (await putUp())) placed = corner.value;
				corner.value = placed;
			},
		},
		...(catalog.commands['join.show'].fields.corner.choices ?? []).map(value =>
			h('option', {value}, titleOf(value)),
		),
	);

	async function changeToken() {
		const warning = `Every other ${role} is signed out, and the old code stops working.`;
		if (!(await confirm(`Change the ${role}’s token?`, 'Change', warning))) return;
		const reply = await editor.run({cmd: 'token.change', role});
		if (!reply) return;
		if (role === 'operator') keepToken((connection.token = reply.token), role);
		tell(
			reply.stored
				? 'The token is changed'
				: 'Changed until the next start, when --token replaces it',
		);
		await refresh();
	}

	const element = h(
		'div',
		{class: 'invitation'},
		code,
		onOutput,
		button('Change token', once(changeToken)),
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
			showing = role === 'guest' ? Boolean(access.guest_code) : access.showing === role;
			corner.value = placed = (role === 'guest' && access.guest_code?.corner) || placed;
			setPressed(onOutput, showing);
			if (access[role]) lay(access[role]);
		},
	};
}

/** @type {Panel} */
export const share = {
	label: 'Share',
	icon: 'code',
	build(app) {
		const {catalog, connection, editor, playback} = app;
		const [guest, operator] = [
			invitation(app, 'guest', refresh),
			invitation(app, 'operator', refresh),
		];
		const guests = switchRow('Let guests play with the fire', () => allow(guests.input));
		const tools = switchRow('Lend them the match and water', () =>
			allow(tools.input, {tools: tools.input.checked}),
		);

		/** @param {HTMLInputElement} changed Goes back if the server does not take it. */
		async function allow(changed, more = {}) {
			const {checked} = changed;
			if (!(await editor.run({cmd: 'guests', on: guests.input.checked, ...more})))
				changed.checked = !checked;
		}

		let known = false;
		async function refresh() {
			const access = await editor.run({cmd: 'join.get', base: base()});
			if (!access) return;
			known = true;
			guests.input.checked = access.guests;
			tools.input.checked = access.tools;
			guest.show(access);
			operator.show(access);
		}
		connection.on('access', refresh);
		guest.element.hidden = true;

		const about = h('p', {class: 'note'});
		connection.on('stats', ({width, height, quality, renderer, clients}) =>
			setText(
				about,
				`hearth ${catalog.version} · ${width}×${height}, ${quality} quality, ` +
					`on ${renderer} · ${clients} connected`,
			),
		);

		const leave = async () =>
			(await playback.mayInterrupt('Sign out while the show is on?', 'Sign out')) && signOut();
		return {
			body: [
				problemList(connection),
				section('Guests', h('div', {class: 'bars'}, guests.element, tools.element), guest.element),
				h(
					'details',
					{},
					h('summary', {}, 'Another operator'),
					h('p', {class: 'note'}, 'Whoever scans this code controls everything.'),
					operator.element,
				),
				about,
				button('Sign out', once(leave), {class: 'wide'}),
			],
			open: refresh,
			known: () => known,
		};
	},
};

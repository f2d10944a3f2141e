// Lets others in: guests, another operator, and screens that only watch.
import {signOut} from '../token.js';
import {button} from '../ui/button.js';
import {h, section, setText} from '../ui/dom.js';
import {once} from '../ui/slip.js';
import {switchRow} from '../ui/switch.js';
import {base, invitation, watching} from './invitations.js';
import {problemList} from './problems.js';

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
		const viewer = watching(app);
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
			await viewer.refresh();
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
				viewer.element,
				about,
				button('Sign out', once(leave), {class: 'wide'}),
			],
			open: refresh,
			known: () => known,
		};
	},
};

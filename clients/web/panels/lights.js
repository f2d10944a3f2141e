// Lists the lights, and flashes one so that it can be found in the room.
import {fill, h, setPressed, setText, whenChanged} from '../ui/dom.js';
import {complain, tell} from '../ui/toast.js';

/** @typedef {import('../model/lights.js').Light} Light */

const LISTED_MOST = 100;
const FILTER_FROM = 12;

/** @param {Light} light */
function describe({columns, rows, layout, bits, outside}) {
	const size = columns > 1 && rows > 1 ? `${columns}×${rows}` : columns * rows;
	return [
		size !== 1 && `${size} pixels`,
		layout === 'dimmer' ? 'Dimmer' : layout.toUpperCase(),
		bits === 16 && '16-bit',
		outside && 'outside the picture',
	]
		.filter(Boolean)
		.join(' · ');
}

/** As a desk writes it: 1/12 is channel 12 of universe 1. @param {Light} light */
function addressOf({universe, channel, last}) {
	const [first, end] = [`${universe}/${channel}`, `${last.universe}/${last.channel}`];
	return first === end ? first : `${first}–${last.universe === universe ? last.channel : end}`;
}

/** @type {Panel} */
export const lights = {
	label: 'Lights',
	icon: 'bulb',
	wanted: app => app.lights.all.length > 0,
	build({connection, lights}) {
		const list = h('div', {class: 'lights'});
		const more = h('p', {class: 'note'});
		const trouble = h('p', {class: 'note alarm', role: 'status'});
		const filter = h('input', {
			type: 'search',
			placeholder: 'Name or address',
			'aria-label': 'Find a light',
			oninput: update,
		});

		/** @param {string} name */
		const identify = name =>
			lights
				.identify(name)
				.then(
					lit => lit || tell('It stays dark until the blackout is lifted and the master is up'),
					complain,
				);

		/** @param {Light} light */
		const row = light =>
			h(
				'button',
				{type: 'button', value: light.name, onclick: () => identify(light.name)},
				h('span', {}, light.name),
				h('span', {class: 'note'}, addressOf(light)),
				h('small', {class: light.outside ? 'alarm' : undefined}, describe(light)),
			);
		const lay = whenChanged((/** @type {Light[]} */ shown) => fill(list, ...shown.map(row)));

		function update() {
			const words = filter.value.trim().toLowerCase();
			const found = lights.all.filter(light =>
				`${light.name} ${addressOf(light)}`.toLowerCase().includes(words),
			);
			filter.hidden = lights.all.length < FILTER_FROM;
			lay(found.slice(0, LISTED_MOST));
			setText(more, found.length > LISTED_MOST ? `And ${found.length - LISTED_MOST} more` : '');
			for (const button of list.querySelectorAll('button'))
				setPressed(button, button.value === lights.flashing);
		}
		lights.changed.listen(update);

		async function open() {
			await lights.read();
			const venue = await connection.send({cmd: 'venue'}).catch(() => null);
			/** @type {Message[]} */
			const outputs = venue?.lights?.outputs ?? [];
			setText(trouble, outputs.flatMap(({problem}) => problem ?? []).join('\n'));
		}
		return {
			body: [h('p', {class: 'note'}, 'Tap a light to flash it.'), trouble, filter, list, more],
			open,
		};
	},
};

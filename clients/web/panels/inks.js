// What of the chosen logo burns: a picture of each choice, from the server.
import {h, setPressed, whenChanged} from '../ui/dom.js';
import {strip, tile} from '../ui/tiles.js';

/** @type {Record<string, [label: string, help: string]>} */
const INKS = {
	auto: ['Stencil', 'The logo, with its markings cut out'],
	opaque: ['Whole', 'All that is not transparent, as for a poster'],
	dark: ['Darks', 'Its dark parts'],
	light: ['Lights', 'Its light parts'],
	edges: ['Edges', 'The lines between its colours'],
};

/** @param {App} app @param {() => void} changed */
export function inks({connection}, changed) {
	const element = strip('Burn');
	element.classList.add('inks');
	const note = h('p', {class: 'note', role: 'status'});
	let chosen = 'auto';
	/** @type {{asset?: string, pictures?: Record<string, string | null>}} */
	let shown = {};

	const tiles = Object.entries(INKS).map(([ink, [label, help]]) => {
		const image = h('img', {alt: '', draggable: 'false'});
		function choose() {
			chosen = ink;
			changed();
		}
		const button = element.appendChild(tile(label, image, choose, help));
		button.setAttribute('aria-label', label);
		return {ink, image, button};
	});

	function paint() {
		const {pictures} = shown;
		for (const {ink, image, button} of tiles) {
			setPressed(button, ink === chosen);
			button.classList.toggle('blank', pictures?.[ink] === null);
			image.hidden = !pictures?.[ink];
			if (pictures?.[ink] && image.src !== pictures[ink]) image.src = pictures[ink];
		}
		note.textContent =
			pictures?.[chosen] === null ? 'Nothing of this picture would burn that way.' : '';
		note.hidden = !note.textContent;
	}

	// Without pictures, the names still serve.
	const load = whenChanged((/** @type {string | undefined} */ asset) => {
		const asked = (shown = /** @type {typeof shown} */ ({asset}));
		if (!asset) return;
		connection.send({cmd: 'asset.inks', name: asset}).then(
			reply => {
				asked.pictures = reply.inks;
				paint();
			},
			() => {},
		);
	});

	return {
		element: h('div', {class: 'stack'}, element, note),
		/** One that suits one logo seldom suits the next. @param {string} asset */
		choiceFor(asset) {
			if (asset !== shown.asset) chosen = 'auto';
			return chosen;
		},
		/** @param {string | undefined} asset */
		update(asset) {
			load(asset);
			paint();
		},
	};
}

// Line drawings on a grid of 24.
const PATHS = {
	flame:
		'M12 2.5c.5 4.5 6.5 6.5 6.5 12.5a6.5 6.5 0 0 1-13 0c0-2.5 1.3-4 2.5-5.3.3 1.6 1 2.4 1.8 2.8C9.3 8.5 10 5 12 2.5z',
	tune: 'M4 7h9m4 0h3M4 17h3m4 0h9M13 7a2 2 0 1 0 4 0 2 2 0 1 0-4 0M7 17a2 2 0 1 0 4 0 2 2 0 1 0-4 0',
	smoke: 'M7 21c-3-4 3-6 0-10M12 21c-4-6 4-10 0-18M17 21c-3-5 3-8 0-13',
	play: 'M8 5v14l11-7z',
	pause: 'M8 5v14M16 5v14',
	stop: 'M6 6h12v12H6z',
	record: 'M6 12a6 6 0 1 0 12 0 6 6 0 1 0-12 0',
	designs: 'M12 3l9 5-9 5-9-5zM3 12.5l9 5 9-5M3 16.5l9 5 9-5',
	code: 'M4 4h6v6H4zM14 4h6v6h-6zM4 14h6v6H4zM14 14h2v2h-2zM20 14v2M14 20h2M19 19h1v1h-1z',
	steer:
		'M9 12V5a1.75 1.75 0 0 1 3.5 0v5l5 1a2.5 2.5 0 0 1 2 2.8L18.5 21H10l-5-6a1.6 1.6 0 0 1 2.3-2.2L9 14.5z',
	place:
		'M12 3v18M3 12h18M9.5 5.5L12 3l2.5 2.5M9.5 18.5L12 21l2.5-2.5M5.5 9.5L3 12l2.5 2.5M18.5 9.5L21 12l-2.5 2.5',
	draw: 'M3 17c3-9 6-13 8-12s-4 12-1 13 5-8 7-7-1 6 1 6l3-2',
	match:
		'M3 21l9.5-9.5M16 2c.3 2.6 4 3.8 4 7.2a4.2 4.2 0 0 1-8.4 0c0-1.4.7-2.4 1.5-3.2.3.8.7 1.3 1.2 1.5-.2-2 .4-4 1.7-5.5z',
	water:
		'M12 3c3 4.5 6.5 7.5 6.5 11.5a6.5 6.5 0 0 1-13 0C5.5 10.5 9 7.5 12 3zM9 14.5a3 3 0 0 0 3 3',
	undo: 'M9 5L4 10l5 5M4 10h10a5 5 0 0 1 0 10h-3',
	redo: 'M15 5l5 5-5 5M20 10H10a5 5 0 0 0 0 10h3',
	reset: 'M5 5v4.5h4.5M5.2 9.3A7.3 7.3 0 1 1 5 14',
	trash: 'M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13',
	burst: 'M12 2v5M12 17v5M2 12h5M17 12h5M5 5l3.5 3.5M15.5 15.5L19 19M19 5l-3.5 3.5M8.5 15.5L5 19',
	save: 'M6 3h12v18l-6-4.5L6 21z',
	picture: 'M3 5h18v14H3zM3 16l5-5 5 5 3-3 5 5M15.5 9h.1',
	wall: 'M6 6l13-2 2 16-18-2z',
	bulb: 'M9 17.5h6M10 21h4M9 17.5c0-3.5-3-4.5-3-8.5a6 6 0 0 1 12 0c0 4-3 5-3 8.5',
	close: 'M6 6l12 12M18 6L6 18',
	plus: 'M12 5v14M5 12h14',
	back: 'M6 5v14M19 5v14l-10-7z',
	edit: 'M4 20l1-4.5L16.5 4 20 7.5 8.5 19zM14 6.5l3.5 3.5',
	up: 'M6 15l6-6 6 6',
	down: 'M6 9l6 6 6-6',
	note: 'M4 5h16v11H10l-4 4v-4H4zM8 9h8M8 12h5',
	timeline: 'M3 6h9M8 12h13M5 18h8',
	wave: 'M3 12c2-9 6-9 9 0s7 9 9 0',
	camera: 'M3 7h12v10H3zM15 11l6-3.5v9L15 13',
	word: 'M5 7V5h14v2M12 5v14M9 19h6',
	upload: 'M12 16V4M7 9l5-5 5 5M4 16v4h16v-4',
	download: 'M12 4v12M7 11l5 5 5-5M4 16v4h16v-4',
};

/** @typedef {keyof typeof PATHS} IconName */

/** @param {string} viewBox @param {string} outline @param {string} className */
export function drawing(viewBox, outline, className) {
	const namespace = 'http://www.w3.org/2000/svg';
	const svg = document.createElementNS(namespace, 'svg');
	svg.setAttribute('viewBox', viewBox);
	svg.setAttribute('class', className);
	svg.setAttribute('aria-hidden', 'true');
	svg.appendChild(document.createElementNS(namespace, 'path')).setAttribute('d', outline);
	return svg;
}

/** @param {IconName} name */
export function icon(name) {
	return drawing('0 0 24 24', PATHS[name], 'icon');
}

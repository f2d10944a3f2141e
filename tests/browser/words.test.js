// Where words go, and what they become.
import assert from 'node:assert/strict';
import {Hearth, until} from './hearth.js';
import {HOST} from './phone.js';
import {anotherPhone, hearth, light, phone, scenario} from './venue.js';

/** @import {Message} from '../../clients/web/connection.mjs' */

const DARK = {intensity: 0};
const HALF = [16 / 9, 1];

/** @param {string} text */
const type = text => phone.page.getByLabel('Word').fill(text);

/** The object with those words, and its true box in the picture. @param {string} text */
function burning(text, server = hearth) {
	return until(async () => {
		const {objects, shapes, stage, fading} = await server.do('state');
		const name = Object.keys(objects).find(name => objects[name].shape.text === text) ?? '';
		const {position, scale} = objects[name].params;
		assert(shapes[name].ready && !fading[name]?.position);
		const [min, max] = ['min', 'max'].map(end =>
			[0, 1].map(i => (position[i] + scale * shapes[name].bounds[end][i]) * stage.camera_zoom),
		);
		return {...objects[name], name, min, max};
	});
}

/** @param {Message} word */
const assertInPicture = ({min, max}) =>
	assert(
		HALF.every((half, i) => min[i] > -half && max[i] < half),
		`${min} to ${max}`,
	);

scenario('each word finds a free place, and its chip shows it', async () => {
	await phone.openPanel('Create');
	await phone.press('Flame');
	const words = [];
	for (const text of ['Ophelia', 'HAMLET', 'Laertes', 'Yorick']) {
		await type(text);
		await phone.press('Light');
		const word = await burning(text);
		assertInPicture(word);
		for (const {min, max} of words)
			assert(
				[0, 1].some(i => word.min[i] > max[i] || word.max[i] < min[i]),
				text,
			);
		words.push(word);
		await hearth.do('set', {name: word.name, params: DARK});
	}
	assert.deepEqual(await phone.page.locator('.objects button').allTextContents(), [
		...['Stage', 'Ophelia', 'HAMLET', 'Laertes', 'Yorick'],
	]);
});

scenario('a paper word is not put in another’s flames', async () => {
	await light('title', {
		shape: {type: 'text', text: 'HAMLET'},
		params: {position: [0, -0.2], ...DARK},
	});
	await burning('HAMLET');
	await phone.openPanel('Create');
	await type('END');
	await phone.press('Solid', 'Paper', 'Light', 'Flame');
	const [paper, title] = [await burning('END'), await burning('HAMLET')];
	assert(paper.max[1] < title.min[1], `${paper.max} and ${title.min}`);
});

scenario('a word comes back from a heart in its own font, over any time', async () => {
	await light('title', {shape: {type: 'text', text: 'A', font: 'Serif'}, params: DARK});
	await phone.openPanel('Create');
	await phone.page.getByLabel('Morph time').fill('3,25');
	await phone.press('Heart', /^Morph/);
	await hearth.onlyObject(({shape}) => shape.type === 'heart');
	await type('Ada');
	await phone.page.keyboard.press('Enter');
	await hearth.onlyObject(({shape}) => shape.text === 'Ada' && shape.font === 'Serif');
	assert.match(JSON.stringify(phone.sent.filter(({cmd}) => cmd === 'morph')), /3\.25.*3\.25/);
	await phone.page.getByLabel('Morph time').fill('0');
});

scenario('Morph takes the fire in sight, and not smoke or what is off the picture', async () => {
	await light('fire', {effect: 'blaze', preset: 'campfire', params: DARK});
	await light('lost', {params: {position: [9, 0], ...DARK}});
	await phone.openPanel('Smoke');
	await phone.press('Steam');
	await until(async () => Object.keys(await hearth.objects()).length === 3);
	await phone.openPanel('Create');
	await type('Ada');
	await phone.press(/^Morph/);
	const word = await burning('Ada');
	assert(word.name === 'fire' && word.params.legibility > 0.7);
	assertInPicture(word);
});

scenario('on a first visit the name takes the fire from the demo', async t => {
	const fresh = await new Hearth().start(undefined, {demo: true});
	t.after(() => fresh.stop());
	const visitor = await anotherPhone(t, `http://${HOST}:${fresh.port}/?token=${fresh.token}`);
	await visitor.page.getByLabel('Word').fill('Ada');
	await visitor.page.getByLabel('Morph time').fill('0');
	await visitor.press(/^Morph/);
	assertInPicture(await burning('Ada', fresh));
	await fresh.onlyObject();
	assert.equal((await fresh.do('state')).show, null);
});

scenario('a word in a wild look can be read, and is within the picture', async () => {
	await hearth.do('blackout', {on: true});
	await phone.openPanel('Create');
	await phone.press('Blaze');
	for (const look of ['Inferno', 'Wall of fire', 'Flamethrower', 'Campfire']) {
		await type(look);
		await phone.press(look, 'Light');
		const word = await burning(look);
		const {legibility, height, jet} = word.params;
		assert(legibility > 0.7 && height < 2 && Math.hypot(...jet) < 0.6, look);
		assertInPicture(word);
		await hearth.do('clear');
	}
	await phone.press('Flame');
});

scenario('a greeting is wrapped, and fits a camera that is zoomed in', async () => {
	await hearth.do('blackout', {on: true});
	await phone.openPanel('Create');
	await phone.press('Flame');
	for (const [text, zoom] of /** @type {const} */ ([
		['Happy 80th birthday, Grandma Margaret!', 1],
		['HAPPY BIRTHDAY TO MY WONDERFUL MUM, WOW', 2.5],
		['Hello', 3],
	])) {
		await hearth.do('set', {name: 'stage', params: {camera_zoom: zoom}});
		await type(text);
		await phone.press('Light');
		const word = await burning(text);
		assertInPicture(word);
		assert(
			word.shape.size * word.params.scale * zoom > 0.18 && word.max[1] - word.min[1] > 0.45,
			text,
		);
		await hearth.do('clear');
	}
	await type('');
});

scenario('Place keeps to the selected word, and nothing is lost past the edge', async () => {
	await light('haze', {effect: 'smoke', params: {position: [0.6, 0.1], ...DARK}});
	await light('logo', {
		shape: {type: 'box', size: [3, 0.05, 0.1]},
		params: {position: [0, 0.3], ...DARK},
	});
	await light('word', {shape: {type: 'text', text: 'HAMLET'}, params: DARK});
	await burning('HAMLET');
	await phone.openPanel('Tune');
	await phone.press(/^HAMLET/, 'Place');
	const at = await phone.picture();
	await phone.drag([at(0.6, 0.2)], [at(0.6, -1)], [at(0.6, -4)]);
	await phone.lift();
	await until(async () => (await hearth.objects()).word.params.position[1] < -0.9);
	const moved = await hearth.objects();
	assert(moved.word.params.position[1] >= -1.01);
	assert.deepEqual([moved.haze.params.position[1], moved.logo.params.position[1]], [0.1, 0.3]);

	await until(async () => {
		// The last of the drag may still be on its way.
		await hearth.do('set', {name: 'word', params: {position: [40, 0]}});
		return phone.page.locator('.marks path[d*="a"]').count();
	});
	await phone.drag([at(-1, -0.7)], [at(-1.2, -0.7)], [at(-1.3, -0.7)]);
	await phone.lift();
	await until(async () => (await hearth.objects()).word.params.position[0] < HALF[0]);
	await phone.press('Steer');
});

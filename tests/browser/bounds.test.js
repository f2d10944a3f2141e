import assert from 'node:assert/strict';
import {mkdirSync, rmSync, writeFileSync} from 'node:fs';
import {join} from 'node:path';
import {until} from './hearth.js';
import {assertNear, hearth, light, phone, scenario} from './venue.js';

const FRAME_MARGIN = 0.06;
const TALL =
	'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9">' +
	'<rect x="4" width="1" height="9" fill="#fff"/></svg>';
const WORD = {type: 'text', text: 'WWWWW', size: 0.35};

/** Puts a file in the store unchecked, for one test. @param {import('node:test').TestContext} t */
function store(t, /** @type {string} */ name, /** @type {string} */ text) {
	mkdirSync(join(hearth.state, 'assets'), {recursive: true});
	writeFileSync(join(hearth.state, 'assets', name), text);
	t.after(() => rmSync(join(hearth.state, 'assets', name)));
}

/** The left, bottom, right and top of what is lit in the preview. */
const litBox = () =>
	phone.page.locator('.preview').evaluate((/** @type {HTMLCanvasElement} */ canvas) => {
		const {width, height} = canvas;
		const pixels = canvas.getContext('2d')?.getImageData(0, 0, width, height).data ?? [];
		const lit = [...Array(width * height).keys()].filter(i => pixels[4 * i] > 40);
		const xs = lit.map(i => (2 * (i % width) + 1 - width) / height);
		const ys = lit.map(i => 1 - (2 * Math.floor(i / width) + 1) / height);
		return [Math.min(...xs), Math.min(...ys), Math.max(...xs), Math.max(...ys)];
	});

/** The same of what the frame is round. */
async function framedBox() {
	const [x, y, width, height] = await phone.page
		.locator('.marks path')
		.evaluate((/** @type {SVGPathElement} */ path) => {
			const {x, y, width, height} = path.getBBox();
			return [x, y, width, height];
		});
	return [x + FRAME_MARGIN, y + FRAME_MARGIN, x + width - FRAME_MARGIN, y + height - FRAME_MARGIN];
}

scenario('the frame and a tap find a wide word, a tall logo and a repeat', async t => {
	store(t, 'tall.svg', TALL);
	await hearth.do('set', {name: 'stage', params: {bloom: 0}});
	await light('other', {params: {position: [1.6, -0.9], intensity: 0}});
	await phone.openPanel('Tune');
	await phone.press('Place');
	t.after(() => phone.press('Steer'));
	const at = await phone.picture();
	/** @param {string} name */
	const chosen = (/** @type {string} */ name) =>
		phone.page.locator(`.objects [title=${name}][aria-pressed=true]`);

	for (const [shape, params] of [
		[WORD, {}],
		[{type: 'image', asset: 'tall.svg', size: 1.6}, {position: [-0.5, 0.1]}],
		[{type: 'repeat', shape: {type: 'sphere', radius: 0.1}, count: 6}, {scale: 0.8}],
		[
			{type: 'box', size: [1.6, 0.2, 0.5], position: [0.3, 0.1]},
			{rotation: [90, 40, 90], scale: 0.7},
		],
	]) {
		await light('it', {effect: 'solid', replace: true, shape, params: {glow: 1, ...params}});
		const [left, bottom, right, top] = await until(async () => {
			assert((await hearth.do('state')).shapes.it.ready);
			const {frames} = await hearth.do('stats');
			await until(async () => (await hearth.do('stats')).frames > frames + 1);
			await phone.page.getByTitle('it', {exact: true}).tap();
			const box = await litBox();
			assertNear(await framedBox(), box, 0.08);
			return box;
		});
		await phone.press('other');
		await phone.tapAt(at(right + 0.4, top));
		await phone.page.evaluate(() => new Promise(requestAnimationFrame));
		assert.equal(await chosen('other').count(), 1);
		await phone.tapAt(at(left, bottom));
		await chosen('it').waitFor();
	}
});

scenario('the frame follows a morph, with no new reading of the scene', async t => {
	await light('it', {params: {intensity: 0}});
	await phone.openPanel('Tune');
	await phone.press('it', 'Place');
	t.after(() => phone.press('Steer'));
	phone.sent.length = 0;
	await hearth.do('morph', {name: 'it', shape: {...WORD, text: 'MMMM'}, duration: 0});
	await until(async () => {
		const {min, max} = (await hearth.do('state')).shapes.it.bounds;
		assertNear(await framedBox(), [min[0], min[1], max[0], max[1]], 0.05);
		return true;
	});
	assert(!phone.sent.some(({cmd}) => cmd === 'state'));
});

scenario('a problem of the picture is shown until it is mended', async t => {
	store(t, 'broken.svg', TALL.slice(0, -20));
	await phone.openPanel('Share');
	await light('logo', {shape: {type: 'image', asset: 'broken.svg'}});
	const problem = phone.page.getByText("'broken.svg' is left out");
	await problem.waitFor();
	await phone.checkAccess();
	await phone.openPanel('Tune');
	const colours = await phone.page
		.locator('.tabs button')
		.evaluateAll(tabs => tabs.map(tab => getComputedStyle(tab).color));
	assert.equal(colours.indexOf(colours.at(-1) ?? ''), colours.length - 1, 'only Share is marked');
	await hearth.do('remove', {name: 'logo', duration: 0});
	await problem.waitFor({state: 'detached'});
});

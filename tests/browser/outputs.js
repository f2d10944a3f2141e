// The page that only watches, and the lights. They need a server that has some.
import assert from 'node:assert/strict';
import {createSocket} from 'node:dgram';
import {once} from 'node:events';
import {writeFileSync} from 'node:fs';
import {join} from 'node:path';
import {after, before, describe, test} from 'node:test';
import {Hearth, scratch, until} from './hearth.js';
import {boxOf, HOST} from './phone.js';
import {anotherPhone, assertNear} from './venue.js';

const MARKUP = '<i>left';
const LIGHTS = [
	{name: MARKUP, universe: 1, channel: 1, layout: 'rgb', at: [-1, 0.5], radius: 0.3},
	{name: 'beyond', universe: 1, channel: 4, layout: 'dimmer', at: [5, 0]},
	{universe: 2, channel: 1, layout: 'grb', from: [-1.5, -0.8], to: [1.5, -0.8], count: 200},
];
const SCREEN = {viewport: {width: 160, height: 90}, isMobile: false};

/** The colour of a page at a pixel, with its alpha. @param {any} page @param {number[]} at */
async function colorAt(page, [x, y]) {
	const png = await page.screenshot({omitBackground: true, clip: {x, y, width: 1, height: 1}});
	return page.evaluate(
		async (/** @type {number[]} */ bytes) => {
			const context = new OffscreenCanvas(1, 1).getContext('2d');
			context?.drawImage(await createImageBitmap(new Blob([new Uint8Array(bytes)])), 0, 0);
			return [...(context?.getImageData(0, 0, 1, 1).data ?? [])];
		},
		[...png],
	);
}

describe('outputs', () => {
	const server = new Hearth();
	const node = createSocket('udp4');
	const address = (path = '') => `http://${HOST}:${server.port}/${path}`;
	/** @type {string[]} */
	let flags = [];
	let red = 0;

	before(async () => {
		await once(node.bind(0, '127.0.0.1'), 'listening');
		node.on('message', packet => packet[14] === 1 && (red = packet[18]));
		const path = join(scratch, 'lights.json');
		writeFileSync(path, JSON.stringify({version: 1, lights: LIGHTS}));
		flags = ['--size', '160x90', '--fps', '5', '--lights', path, '--video-out', 'raw:/no/such'];
		await server.start((flags = [...flags, '--artnet-out', `127.0.0.1:${node.address().port}`]));
	});
	after(async () => {
		await server.stop();
		node.close();
	});

	test('the page shows where the lights lie, and flashes one', async t => {
		const phone = await anotherPhone(t, address(`?token=${server.token}`));
		await phone.seesFire();
		const label = phone.page.locator('.light-marks').getByText(MARKUP);
		assert(!(await label.isVisible()));
		await phone.openPanel('Lights');
		await phone.button(/beyond.*1\/4.*outside the picture/).waitFor();
		await phone.button(/^3.*2\/1–3\/90.*200 pixels · GRB/).waitFor();
		const {x, y, width, height} = await boxOf(label);
		assertNear([x + width / 2, y + height / 2], (await phone.picture())(-1, 0.5), 3);
		await phone.checkAccess();

		await phone.press(/<i>left/);
		await until(() => red === 255);
		await until(() => red === 0);
		await server.do('blackout', {on: true});
		await phone.press(/<i>left/);
		await phone.page.locator('.toast', {hasText: 'until the blackout'}).waitFor();
		await server.do('blackout', {on: false});

		await phone.openPanel('Share');
		await phone.page.getByText('The video to raw:/no/such is lost').waitFor();
		await phone.page.getByText('A spare screen, or OBS').tap();
		const token = new URL((await server.do('join.watch')).viewer.url).search;
		const link = phone.page.getByLabel('The transparent page’s address');
		await until(async () => (await link.inputValue()) === address(`watch${token}&alpha=1`));
	});

	test('the watch page has the fire alone, alpha if asked, and no words once on air', async t => {
		await server.do('set', {name: 'stage', params: {background: '#0000c0'}});
		await server.do('spawn', {effect: 'solid', shape: {type: 'sphere', radius: 0.5}, duration: 0});
		const token = new URL((await server.do('join.watch')).viewer.url).search;
		const {page: wrong} = await anotherPhone(t, address('watch?token=wrong'), SCREEN);
		await wrong.getByText('The token is wrong').waitFor();

		const {page: opaque} = await anotherPhone(t, address(token), SCREEN); // which leads to /watch
		const {page: keyed} = await anotherPhone(t, address(`watch${token}&alpha=1`), SCREEN);
		const shows = (
			/** @type {any} */ page,
			/** @type {number[]} */ at,
			/** @type {number[]} */ color,
		) => until(async () => (assertNear(await colorAt(page, at), color, 6), true));
		await shows(opaque, [5, 5], [0, 0, 192, 255]);
		await shows(keyed, [80, 35], await colorAt(opaque, [80, 35]));
		await shows(keyed, [5, 5], [0, 0, 0, 0]);

		await server.stop();
		await shows(opaque, [5, 5], [0, 0, 0, 255]);
		await shows(keyed, [80, 35], [0, 0, 0, 0]);
		await server.start(flags);
		await server.do('set', {name: 'stage', params: {background: '#00c000'}});
		await shows(opaque, [5, 5], [0, 192, 0, 255]);
		await server.do('token.change', {role: 'viewer'});
		await shows(opaque, [5, 5], [0, 0, 0, 255]);
		assert.equal(await opaque.locator('body').innerText(), '');
	});
});

// One server, one browser and one operator's phone, which the tests share and use in turn.
import assert from 'node:assert/strict';
import {test} from 'node:test';
import {Hearth, until} from './hearth.js';
import {HOST, launchBrowser, Phone} from './phone.js';

/** @import {TestContext} from 'node:test' */
/** @import {BrowserContextOptions} from 'playwright-core' */

export const hearth = await new Hearth().start();
export const browser = await launchBrowser();
export const address = (token = hearth.token) => `http://${HOST}:${hearth.port}/?token=${token}`;
export const phone = await Phone.open(browser, address());

const {stage} = await hearth.do('state');
const RESET = [
	{cmd: 'clear'},
	{cmd: 'blackout', on: false},
	{cmd: 'set', name: 'stage', params: stage},
];

/**
 * A test that starts on an empty stage, and fails if the page has thrown.
 * @param {string} name
 * @param {(t: TestContext) => Promise<void>} body
 */
export function scenario(name, body) {
	test(name, async t => {
		await hearth.do('batch', {commands: RESET});
		await hearth.do('master', {level: 1});
		await until(async () => (await phone.page.locator('.objects button').count()) === 1);
		await phone.page.locator('.fault button').dispatchEvent('click');
		phone.sent.length = 0;
		await body(t);
		assert.deepEqual(phone.faults.splice(0), []);
	});
}

/** For one test only. @param {TestContext} t @param {BrowserContextOptions} [options] */
export async function anotherPhone(t, url = address(), options) {
	const other = await Phone.open(browser, url, options);
	t.after(() => other.close());
	return other;
}

/** Lights a cheap flame, and waits until the phone lists it. @param {string} name */
export async function light(name, fields = {}) {
	await hearth.do('spawn', {effect: 'flame', name, ...fields});
	await phone.page.locator('.objects').getByTitle(name, {exact: true}).waitFor({state: 'attached'});
}

/**
 * Stores a show as `act`, and plays it for one test.
 * @param {TestContext} t
 * @param {object[]} cues
 */
export async function playing(t, cues) {
	await hearth.do('show.save', {name: 'act', show: {cues}});
	await hearth.do('show.load', {name: 'act', play: true});
	t.after(() => hearth.do('show.stop', {unload: true}));
}

/** @returns {Promise<Record<string, any>[]>} */
export const storedCues = async () => (await hearth.do('show.get', {name: 'act'})).show.cues;

/** @param {number[]} actual @param {number[]} expected */
export function assertNear(actual, expected, within = 0.03) {
	assert(
		expected.every((value, i) => Math.abs(actual[i] - value) <= within),
		`${actual} is not within ${within} of ${expected}`,
	);
}

/** The middle of the light in a phone's preview, in the picture's units; NaN while it is dark. */
export function middleOfLight(viewer = phone) {
	return viewer.page.locator('.preview').evaluate((/** @type {HTMLCanvasElement} */ canvas) => {
		const {width, height} = canvas;
		const pixels = canvas.getContext('2d')?.getImageData(0, 0, width, height).data ?? [];
		let [x, y, count] = [0, 0, 0];
		for (let i = 0; i < width * height; i++) {
			if (pixels[4 * i] > 60)
				[x, y, count] = [x + (i % width), y + Math.floor(i / width), count + 1];
		}
		return [((2 * x) / count + 1 - width) / height, 1 - ((2 * y) / count + 1) / height];
	});
}

/** Answers the file dialog that a button opens. @param {string} button @param {string} name */
export async function chooseFile(button, name, mimeType = '', buffer = Buffer.alloc(0)) {
	const [chooser] = await Promise.all([
		phone.page.waitForEvent('filechooser'),
		phone.press(button),
	]);
	await chooser.setFiles({name, mimeType, buffer});
}

/** What a button downloads. @param {string} button */
export async function downloaded(button) {
	const [download] = await Promise.all([phone.page.waitForEvent('download'), phone.press(button)]);
	const chunks = [];
	for await (const chunk of await download.createReadStream()) chunks.push(chunk);
	return {name: download.suggestedFilename(), bytes: Buffer.concat(chunks)};
}

/** Gives a name to the dialog that asks for one. @param {string} name */
export async function saveAs(name) {
	await phone.page.getByRole('dialog').getByLabel('Name').fill(name);
	await phone.page.keyboard.press('Enter');
}

/** @param {string | RegExp} text */
export const toast = text => phone.page.locator('.toast', {hasText: text}).waitFor();

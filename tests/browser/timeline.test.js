// The timeline, with a mouse.
import assert from 'node:assert/strict';
import {until} from './hearth.js';
import {boxOf, LAPTOP} from './phone.js';
import {address, anotherPhone, hearth, playing, scenario, storedCues} from './venue.js';

/** @import {Locator} from 'playwright-core' */

const CUES = [
	{at: 1, cmd: 'spawn', effect: 'flame', name: 'title', params: {intensity: 0}, duration: 2},
	{at: '0:04', cmd: 'set', name: 'title', params: {height: 3}, duration: 2},
	{after: 2, cmd: 'set', name: 'stage', params: {bloom: 2}},
	{at: 20, cmd: 'clear'},
];

/** @param {import('node:test').TestContext} t */
async function openTimeline(t) {
	const laptop = await anotherPhone(t, address(), {
		viewport: LAPTOP,
		isMobile: false,
		hasTouch: false,
	});
	for (const name of ['Show', 'Edit cues', 'Timeline']) await laptop.button(name).click();
	return laptop;
}

scenario('cues and fades are dragged, the ruler scrubs, and undo takes it back', async t => {
	await playing(t, CUES);
	await hearth.do('show.pause');
	const laptop = await openTimeline(t);
	const {page} = laptop;
	const block = page.getByRole('group', {name: 'title'}).getByRole('button', {name: /^Cue 2/});
	const second = (await boxOf(block)).width / 2;

	/** @param {Locator} part @param {number} seconds */
	async function drag(part, seconds) {
		const {x, y} = await boxOf(part);
		await page.mouse.move(x + 4, y + 8);
		await page.mouse.down();
		await page.mouse.move(x + 4 + seconds * second, y + 8, {steps: 3});
		await page.mouse.up();
	}
	await drag(block, 3);
	await page.getByRole('button', {name: /^Cue 3.* at 0:09.0/}).waitFor();
	await drag(block.locator('i'), 2);
	await until(async () => (await boxOf(block)).width > 3.9 * second);
	await until(async () => (await storedCues())[1].duration !== 2);
	assert.deepEqual(await storedCues(), [
		CUES[0],
		{...CUES[1], at: 7, duration: 4},
		...CUES.slice(2),
	]);

	await drag(page.locator('.ruler'), 9 - 4 / second);
	await hearth.onlyObject(({params}) => Math.abs(params.height - 2.2) < 0.05);

	await block.press('ArrowLeft');
	await page.getByRole('button', {name: /^Cue 2.* at 0:06.9/}).waitFor();
	await page.keyboard.press('Enter');
	assert.equal(await page.getByRole('dialog').getByLabel('Fade').inputValue(), '4');
	await page.keyboard.press('Escape');
	for (let i = 0; i < 3; i++) await page.keyboard.press('Control+z');
	await until(async () => JSON.stringify(await storedCues()) === JSON.stringify(CUES));
	await laptop.checkAccess();
});

scenario('of 10,000 cues it draws those in sight', async t => {
	const many = Array.from({length: 10_000}, (_, i) => ({at: 100 + i, label: `Q${i + 1}`}));
	await playing(t, many);
	const {page} = await openTimeline(t);
	await page.locator('.block').first().waitFor({state: 'attached'});
	await page.locator('.timeline').evaluate(element => (element.scrollLeft = element.scrollWidth));
	await page.getByRole('button', {name: /^Cue 10000,/}).waitFor();
	assert((await page.locator('.block').count()) < 200);
});

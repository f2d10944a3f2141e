// Two operators at once, panel by panel.
import assert from 'node:assert/strict';
import {until} from './hearth.js';
import {boxOf} from './phone.js';
import {
	address,
	anotherPhone,
	assertNear,
	chooseFile,
	downloaded,
	hearth,
	light,
	phone,
	playing,
	scenario,
	storedCues,
	toast,
} from './venue.js';

const DARK = {params: {intensity: 0}};
const SVG = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 2"><path d="M0 0h2v2z"/></svg>';
const calibration = async () => (await hearth.do('calibration.get')).calibration;
const square = (/** @type {number} */ x, side = 0.1) => ({
	points: [0, 1, 2, 3].map(i => [x + (i === 1 || i === 2 ? side : 0), 0.4 + (i > 1 ? side : 0)]),
});

scenario('undoing Clear stage leaves what the other has lit and set since', async () => {
	await light('mine', DARK);
	await phone.openPanel('Designs');
	await phone.press('Clear stage');
	await until(() => phone.sent.filter(({cmd}) => cmd === 'scene.get').length === 2);
	await light('theirs', DARK);
	await hearth.do('set', {name: 'stage', params: {bloom: 2}});
	const names = async () => String(Object.keys(await hearth.objects()).sort());
	await phone.press('Undo');
	await until(async () => (await names()) === 'mine,theirs');
	await phone.press('Redo');
	await until(async () => (await names()) === 'theirs');
	assert.equal((await hearth.do('state')).stage.bloom, 2);

	await hearth.do('clear');
	await phone.openPanel('Create');
	await phone.page.getByLabel('Word').fill('Mine');
	await phone.press('Flame', 'Light');
	await phone.page.locator('.objects button', {hasText: 'Mine'}).waitFor({state: 'attached'});
	await hearth.do('morph', {name: '*', shape: {type: 'text', text: 'Theirs'}});
	await phone.page.locator('.objects button', {hasText: 'Theirs'}).waitFor({state: 'attached'});
	await phone.press('Undo');
	await toast('“Theirs” has been changed since');
	await hearth.onlyObject();
	await phone.page.getByLabel('Word').fill('');
});

scenario('what one stores or deletes the other sees, and a bundle brings it back', async t => {
	const other = await anotherPhone(t);
	await phone.openPanel('Create');
	await chooseFile('Logo', 'crest.svg', 'image/svg+xml', Buffer.from(SVG));
	await other.press('crest.svg');
	await light('crest', {shape: {type: 'image', asset: 'crest.svg'}, ...DARK});
	await phone.openPanel('Designs');
	await hearth.do('scene.save', {name: 'arms'});
	const {name, bytes} = await downloaded('Download arms');
	assert.equal(name, 'arms.zip');

	await other.press('Delete this logo', 'Delete');
	await other.button('crest.svg').waitFor({state: 'detached'});
	await other.openPanel('Designs');
	await other.press('Delete arms', 'Delete');
	await phone.button('arms').waitFor({state: 'detached'});
	await chooseFile('Import', name, 'application/zip', bytes);
	await toast('Imported the design “arms”');
	await other.button('arms').waitFor();
	await hearth.do('scene.load', {name: 'arms'});

	await hearth.do('show.stop', {unload: true});
	await other.openPanel('Show');
	await hearth.do('show.save', {name: 'theirs', show: {cues: []}});
	await other.button('theirs').waitFor();
	await hearth.do('show.delete', {name: 'theirs'});
	await other.button('theirs').waitFor({state: 'detached'});
	await hearth.do('scene.delete', {name: 'arms'});
	await hearth.do('asset.delete', {name: 'crest.svg'});
});

scenario('Smoke shows every fire’s, as the other changes it', async () => {
	await light('a', {params: {smoke: 0, intensity: 0}});
	await light('b', {params: {smoke: 0, intensity: 0}});
	await phone.openPanel('Smoke');
	await hearth.do('set', {name: 'b', params: {smoke: 0.8}});
	await phone.page.getByText('Each fire, from 0 to 0.8').waitFor();
	assert.equal(await phone.page.getByLabel('From the fires, as a number').inputValue(), '0.8');
});

scenario('a cue that the other has changed is not overwritten in silence', async t => {
	await playing(t, [{at: 500, label: 'first'}]);
	const other = await anotherPhone(t);
	await other.openPanel('Show');
	await other.press('Edit cues', /first/);
	await other.page.getByLabel('Comment').fill('Mine');
	const [{id}] = (await hearth.do('show.cues')).cues;
	await hearth.do('cue.set', {cue_id: id, cue: {at: 400, label: 'theirs'}});
	await other.press('Save');
	await other.page.getByText('Someone else has changed this cue').waitFor();
	assert.deepEqual(await storedCues(), [{at: 400, label: 'theirs'}]);
	await other.press('Save');
	await other.page.locator('.cues small', {hasText: 'Mine'}).waitFor();
	assert.deepEqual(await storedCues(), [{at: 400, label: 'theirs', comment: 'Mine'}]);

	await hearth.do('cue.set', {cue_id: id, cue: {at: 300}});
	await other.press('Undo in the show');
	await other.page.getByText('Someone else has changed this cue').waitFor();
	assert.deepEqual(await storedCues(), [{at: 300}]);
});

scenario('on the wall both changes hold, and each keeps to its own mask', async t => {
	t.after(() => hearth.do('calibration.reset'));
	await hearth.do('calibration.set', {masks: [square(0.1), square(0.4), square(0.7)]});
	await phone.openPanel('Wall');
	await phone.page.getByLabel('What to move').selectOption('Mask 2');
	const release = await phone.stall();
	await phone.press('Nudge Right');
	const {corners} = await calibration();
	await hearth.do('calibration.set', {
		corners: {...corners, top_left: [0.1, 0.1]},
		masks: [square(0.4), square(0.7)],
	});
	await release();
	await until(async () => (await calibration()).masks[0].points[0][0] > 0.4);
	const after = await calibration();
	assert.deepEqual([after.corners.top_left, after.masks.length], [[0.1, 0.1], 2]);
	assertNear(after.masks[1].points[0], [0.7, 0.4], 1e-6);
	assert.equal(
		await phone.page.locator('[aria-label="What to move"] :checked').innerText(),
		'Mask 1',
	);

	await phone.press('+ Point');
	await until(async () => (await calibration()).masks[0].points.length === 5);
	const {masks} = await calibration();
	masks[0].points[4] = [0.3, 0.9];
	await hearth.do('calibration.set', {masks});
	await phone.press('Undo on the wall');
	await until(async () => (await calibration()).masks[0].points.length === 4);
	assertNear((await calibration()).masks[0].points[3], [0.3, 0.9], 1e-6);

	await phone.press('Reset all', 'Reset');
	await until(async () => (await calibration()).masks.length === 0);
	await hearth.do('calibration.set', {masks: [square(0.1)]});
	await phone.press('Undo on the wall');
	await until(async () => (await calibration()).masks.length === 3);
	assert.deepEqual((await calibration()).corners.top_left, [0.1, 0.1]);
});

scenario('on a turned wall a finger takes the nearest point, and Tab takes none', async t => {
	t.after(() => hearth.do('calibration.reset'));
	const {points} = square(0.4, 0.15);
	await hearth.do('calibration.set', {rotation: 90, masks: [{points}]});
	await phone.openPanel('Wall');
	await phone.page.getByLabel('What to move').selectOption('Mask 1');
	await until(async () => {
		const {width, height} = await boxOf(phone.page.locator('.frame'));
		return width < height;
	});
	await phone.page.locator('.frame').evaluate(frame => frame.scrollIntoView());
	const {x, y} = await boxOf(phone.button('Point 1'));
	await phone.drag(...[0, 10, 20].map(by => [[x + 22 - by, y + 22]]));
	await phone.lift();
	await until(async () => (await calibration()).masks[0].points[0][0] < 0.3);

	await phone.button('Point 2').press('Enter');
	while (!(await phone.button('− Point').evaluate(own => own === document.activeElement)))
		await phone.page.keyboard.press('Tab');
	await phone.page.keyboard.press('Enter');
	await until(async () => (await calibration()).masks[0].points.length === 3);
	assertNear((await calibration()).masks[0].points.slice(1).flat(), points.slice(2).flat(), 1e-6);

	await hearth.do('calibration.reset');
	await phone.openPanel('Create');
	await phone.page.locator('.preview[width="160"]').waitFor();
});

scenario('the guests’ code outlasts the operator’s, and can be moved', async t => {
	t.after(() => hearth.do('join.hide').then(() => hearth.do('guests', {on: false})));
	await hearth.do('guests', {on: true});
	const other = await anotherPhone(t);
	for (const each of [phone, other]) await each.openPanel('Share');
	const showing = (/** @type {string} */ role) =>
		until(async () => (await hearth.do('join.get')).showing === role);
	const place = (on = phone) => on.page.getByLabel('Place on the output').first();
	await phone.button('Show on output').waitFor();
	const release = await phone.stall(); // so that the place is chosen before the code is up
	await phone.press('Show on output');
	await place().selectOption('Top left');
	await release();
	await showing('guest');
	for (const each of [other, phone])
		await until(async () => (await place(each).inputValue()) === 'top_left');

	await other.page.getByText('Another operator').tap();
	await other.button('Show on output').last().tap();
	await showing('operator');
	await other.page.locator('details [aria-pressed=true]').tap();
	await showing('guest');
});

scenario('a reload keeps the panel, Sign out reaches every tab, and a guest can leave', async t => {
	t.after(() => hearth.do('guests', {on: false}));
	await hearth.do('guests', {on: true});
	const {guest} = await hearth.do('join.get');
	const {page} = await anotherPhone(t);
	const second = await page.context().newPage();
	await second.goto(address().split('?')[0]);
	await second.getByRole('button', {name: 'Blackout'}).waitFor();
	await page.getByRole('button', {name: 'Share'}).tap();
	await page.reload();
	await page.getByRole('button', {name: 'Sign out'}).tap();
	await second.getByLabel('Token').waitFor();

	await page.getByLabel('Token').fill(guest.url);
	await page.keyboard.press('Enter');
	await page.getByRole('button', {name: 'Sign in'}).tap();
	await page.getByLabel('Token').fill(hearth.token);
	await page.keyboard.press('Enter');
	await page.getByRole('button', {name: 'Blackout'}).waitFor();
});

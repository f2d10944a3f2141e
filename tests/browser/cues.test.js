// Building and editing a show on a phone.
import assert from 'node:assert/strict';
import {until} from './hearth.js';
import {boxOf, PORTRAIT} from './phone.js';
import {hearth, light, phone, playing, saveAs, scenario, storedCues, toast} from './venue.js';

const DARK = {intensity: 0};
const sheet = phone.page.getByRole('dialog');
const row = (/** @type {string | RegExp} */ text) =>
	phone.page.locator('.cues li > :first-child', {hasText: text});

/** Waits until the stored cues have these labels. @param {string} labels */
const ordered = labels =>
	until(async () => (await storedCues()).map(({label}) => label).join(' ') === labels);

scenario('a whole show is built from the stage, and plays as it was built', async t => {
	await hearth.do('show.stop', {unload: true});
	await phone.openPanel('Show');
	await phone.press('New');
	await saveAs('act');
	t.after(() => hearth.do('show.delete', {name: 'act'}));
	t.after(() => hearth.do('show.stop', {unload: true}));
	await phone.button('Add cue').waitFor();

	await light('title', {shape: {type: 'text', text: 'HAMLET'}, params: DARK});
	await phone.press('Add cue');
	await sheet.getByText('Light HAMLET').waitFor();
	await sheet.getByLabel('Label').fill('one');
	await sheet.getByLabel('Fade').fill('2,5');
	await sheet.getByLabel('Comment').fill('House out');
	await phone.checkAccess();
	await phone.press('Add');
	await row('one').waitFor();

	await hearth.do('morph', {name: 'title', shape: 'heart', duration: 6});
	await hearth.do('set', {name: 'title', params: {height: 2}});
	await phone.press('Add cue');
	await sheet.getByLabel('Label').fill('one');
	await sheet.getByLabel('Delay after GO').fill('0:03');
	await phone.press('Add');
	await sheet.getByText(/has the label 'one' already/).waitFor();
	await sheet.getByLabel('Label').fill('two');
	await phone.press('Add');
	await ordered('one two');
	const shape = {type: 'text', text: 'HAMLET'};
	const spawn = {cmd: 'spawn', name: 'title', effect: 'flame', shape, params: DARK, duration: 2.5};
	const commands = [
		{cmd: 'morph', name: 'title', shape: {type: 'heart'}, duration: 6},
		{cmd: 'set', name: 'title', params: {height: 2}, duration: 6},
	];
	assert.deepEqual(await storedCues(), [
		{wait: 'go', label: 'one', comment: 'House out', ...spawn},
		{wait: 'go', after: 3, label: 'two', cmd: 'batch', commands},
	]);

	await phone.press('Back');
	await hearth.onlyObject(({shape}) => shape.text === 'HAMLET');
	await phone.press('Back');
	await until(async () => Object.keys(await hearth.objects()).length === 0);
	await row('one').tap();
	await phone.press('Show it');
	await hearth.onlyObject();
	await hearth.do('set', {name: 'title', params: {speed: 3}});
	await row('one').tap();
	await phone.press('Update from the stage');
	await toast('Save to keep');
	await sheet.getByLabel('Words').fill('LEAR');
	await phone.press('Save');
	await hearth.onlyObject(({shape}) => shape.text === 'LEAR');
	assert.deepEqual((await storedCues())[0].params, {...DARK, speed: 3});

	await hearth.do('show.stop');
	assert.deepEqual(await hearth.objects(), {});
	await phone.press(/^GO ?one/);
	await hearth.onlyObject(({shape, params}) => shape.text === 'LEAR' && params.speed === 3);
});

scenario('cues are reordered, disabled, deleted and brought back as the show plays', async t => {
	const cues = [
		{at: '5:00', label: 'a'},
		{after: 10, label: 'b', comment: 'Kept'},
		{after: 20, label: 'c'},
		{wait: 'go', label: 'X'},
		{after: 1, label: 'x'},
		{wait: 'go', label: 'Y'},
	];
	await playing(t, cues);
	await phone.openPanel('Show');
	await phone.page.locator('.cues small', {hasText: 'Kept'}).waitFor();
	await phone.press('Edit cues');
	await phone.doubleTap(phone.button('Move cue 1 later'));
	await ordered('b a c X x Y');
	assert.deepEqual((await storedCues()).slice(0, 3), [
		{at: '5:00', label: 'b', comment: 'Kept'},
		{after: 10, label: 'a'},
		cues[2],
	]);
	await phone.press('Move cue 6 earlier');
	await ordered('b a c Y X x');

	await row(/^3c/).tap();
	await sheet.getByLabel('Disabled').tap();
	await sheet.getByLabel('Runs').selectOption('At a time');
	await sheet.getByLabel('Time from GO').fill('6:30');
	await phone.press('Save');
	await phone.page.locator('.cues .disabled').waitFor();
	assert.deepEqual((await storedCues())[2], {at: 390, label: 'c', disabled: true});

	await row(/^5X/).tap();
	await phone.doubleTap(sheet.getByRole('button', {name: 'Delete'}));
	await ordered('b a c Y x');
	await phone.checkAccess();
	for (let i = 0; i < 4; i++) await phone.press('Undo in the show');
	await ordered('a b c X x Y');
	assert.deepEqual(await storedCues(), cues);
	assert.equal((await hearth.do('state')).show.state, 'playing');
});

scenario('a small screen shows the next cue, opens its comment, and fires a label', async t => {
	t.after(() => phone.page.setViewportSize(PORTRAIT));
	await phone.page.setViewportSize({width: 375, height: 553});
	const comment = 'Wait for the ghost to reach the top of the stairs, and count three. '.repeat(2);
	const cues = [1, 2, 3, 4, 5, 6].map(n => ({wait: 'go', label: `Q${n}`, comment}));
	await playing(t, cues);
	await hearth.do('show.go', {label: 'Q3'});
	await phone.openPanel('Show');
	const next = phone.page.locator('.cues .next', {hasText: 'Q4'});
	await until(async () => {
		const [{y, height}, list] = [await boxOf(next), await boxOf(next.locator('../..'))];
		return y >= list.y - 1 && y + height <= list.y + list.height + 1;
	});
	await phone.press('Comment of cue 4');
	assert(await next.locator('small').evaluate(text => text.scrollWidth <= text.clientWidth));

	await row('Q6').tap();
	await phone.press('GO it');
	await until(async () => (await hearth.do('state')).show.current.label === 'Q6');
});

scenario('a form that was open while the show went on leaves the show where it is', async t => {
	/** @param {string} name */
	const spawn = name => ({
		wait: 'go',
		label: name,
		cmd: 'spawn',
		effect: 'flame',
		name,
		params: DARK,
	});
	await playing(t, [spawn('a'), spawn('b'), spawn('c')]);
	await hearth.do('show.go', {label: 'a'});
	await phone.openPanel('Show');
	await phone.page.locator('.cues .next', {hasText: 'b'}).waitFor();
	await phone.press('Edit cues', 'Add cue');
	await sheet.getByLabel('Label').fill('dark');
	await sheet.getByLabel('Blackout').selectOption('Come back');
	await hearth.do('show.go', {label: 'b'});
	await phone.page.locator('.cues .next', {hasText: 'c'}).waitFor();
	await phone.press('Add');
	await ordered('a dark b c');
	assert.equal((await hearth.do('state')).show.current.label, 'b');
	assert.deepEqual((await storedCues())[1], {
		wait: 'go',
		label: 'dark',
		cmd: 'blackout',
		on: false,
	});

	await hearth.do('set', {name: '*', params: {speed: 2}});
	await row(/^1a/).tap();
	await phone.press('Update from the stage');
	await toast('other objects were left out');
	await phone.press('Save');
	await until(async () => (await storedCues())[0].params.speed === 2);
	assert.equal((await storedCues())[0].cmd, 'spawn');
});

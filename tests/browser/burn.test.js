import assert from 'node:assert/strict';
import {setTimeout as sleep} from 'node:timers/promises';
import {until} from './hearth.js';
import {PORTRAIT} from './phone.js';
import {address, anotherPhone, assertNear, hearth, light, phone, scenario, toast} from './venue.js';

/** A small block, which flames until it is doused. @param {string} name */
const tinder = (name, x = 0) =>
	light(name, {
		effect: 'solid',
		shape: {type: 'box', size: [0.1, 0.1, 0.02]},
		params: {position: [x, 0], flammable: 1, spread: 2, burn_time: 3600, flame_height: 0.05},
	});

/** Waits until just these are alight. @param {string[]} names */
const alight = (...names) =>
	until(async () => {
		const burning = Object.entries(await hearth.objects()).filter(([, {burning}]) => burning > 0);
		assert.deepEqual(burning.map(([name]) => name).sort(), names.sort());
		return true;
	});

/** Waits until the server can find it under a finger. @param {string} name */
const baked = name => until(async () => (await hearth.do('state')).shapes[name].ready);

/** @param {string} cmd */
const sent = (cmd, by = phone) => by.sent.filter(command => command.cmd === cmd);

scenario('the match and water act under fingers and keys, and say when they miss', async t => {
	t.after(() => phone.press('Steer'));
	await phone.press('Match');
	const at = await phone.picture();
	await phone.tapAt(at(0.5, 0.5));
	await toast('Nothing is flammable yet');
	assertNear(sent('match')[0].point, [0.5, 0.5]);

	await Promise.all([tinder('west', -1), tinder('mid'), tinder('east', 1)]);
	await baked('east');
	const reads = sent('state').length;
	await phone.tapAt(at(0.5, 0.5));
	await toast('Nothing flammable is there');
	await phone.drag([at(-1, 0.5), at(1, 0.5)], [at(-1, 0), at(1, 0)]);
	await alight('west', 'east');
	await phone.lift();
	await phone.page.getByRole('application').press('Enter');
	await alight('west', 'mid', 'east');

	await phone.press('Water');
	await phone.tapAt(at(1, 0));
	await alight('west', 'mid');
	await phone.page.getByRole('application').press('Space');
	await alight('west');
	await phone.tapAt(at(0.5, 0.5));
	await toast('Water puts out');
	assert.equal(sent('state').length, reads, 'the mirror needs no reading for them');
});

scenario('a resting match strikes about 12 times a second, and never queues', async t => {
	t.after(() => phone.press('Steer'));
	await phone.press('Match');
	const at = await phone.picture();
	const start = Date.now();
	await phone.drag([at(-1, 0)]);
	await until(() => sent('match').length >= 4);
	assert(sent('match').length <= 1 + (Date.now() - start) / 83);

	const release = await phone.stall();
	await sleep(100);
	for (const x of [-0.5, 0, 0.5, 1]) await phone.touch('touchMove', at(x, 0));
	await sleep(200);
	await phone.lift();
	await phone.tapAt(at(0, 0.5));
	const held = await release();
	assert(held.filter(({cmd}) => cmd === 'match').length <= 1, JSON.stringify(held));
	await until(() => sent('match').at(-1)?.point[1] > 0.4);
	assertNear(sent('match').at(-2)?.point, [1, 0]);
});

scenario('Tune ignites, douses and tunes a wooden word, and undo brings it back', async () => {
	await phone.openPanel('Create');
	await phone.page.getByLabel('Word').fill('I');
	await phone.page.getByLabel('Effect').getByText('Solid').tap();
	await phone.press('Wood', 'Light');
	await toast('Touch it with the Match');
	await hearth.onlyObject(({shape, burning}) => shape.text === 'I' && burning === 0);
	await phone.page.getByLabel('Word').fill('');
	await phone.page.getByLabel('Effect').getByText('Flame').tap();
	const [name] = Object.keys(await hearth.objects());

	await phone.openPanel('Tune');
	await phone.press('Douse');
	await toast('is not alight');
	const group = phone.page.locator('[aria-label=Tune] summary', {hasText: 'Burning'});
	await group.tap();
	await phone.page.getByLabel('Spread, as a number').fill('2');
	await phone.page.keyboard.press('Enter');
	await hearth.onlyObject(({params}) => params.spread === 2);
	await group.tap();
	await phone.press('Ignite');
	await alight(name);
	await phone.checkLayout();

	await phone.openPanel('Designs');
	await phone.press('Clear stage');
	await alight();
	await phone.press('Undo');
	await alight(name);
	await phone.openPanel('Tune');
	await phone.press('Douse');
	await alight();
	await phone.press('Remove', 'Undo');
	await toast('Undone: put out I');
	await hearth.onlyObject(({params, burnt}) => params.spread === 2 && burnt === 0);
});

scenario('a fuse is drawn as thin as its preset, and Enter draws a dot', async t => {
	t.after(() => phone.press('Steer'));
	await phone.openPanel('Create');
	await phone.page.getByLabel('Effect').getByText('Solid').tap();
	await phone.press('Fuse', 'Draw');
	await phone.page.getByRole('application').press('Enter');
	const {shape, params} = await hearth.onlyObject();
	const {fuse} = (await hearth.do('describe')).effects.solid.presets;
	assert.deepEqual([shape.type, shape.radius, params.flammable], ['path', fuse.shape.radius, 1]);
	await phone.page.getByLabel('Effect').getByText('Flame').tap();
});

scenario('Tune snuffs a torch and relights it', async () => {
	await light('candle', {effect: 'torch', preset: 'candle'});
	/** @param {string} kind The last thing done to it, as a saved scene has it. */
	const lastly = kind =>
		until(async () => {
			const {ignite} = (await hearth.do('scene.get')).scene.objects.candle;
			return ignite[0].history.marks.at(-1).kind === kind;
		});
	await phone.openPanel('Tune');
	await phone.press('candle', 'Snuff');
	await lastly('douse');
	await phone.press('Relight');
	await lastly('ignite');
});

scenario('guests have the match and water only while the operator lends them', async t => {
	t.after(() => hearth.do('guests', {on: false, tools: false}));
	await tinder('log');
	await phone.openPanel('Share');
	const lend = phone.page.getByRole('switch', {name: 'Lend them the match and water'});
	await lend.tap();
	await until(async () => (await hearth.do('join.get')).tools);
	assert.equal((await hearth.do('join.get')).guests, false);
	await hearth.do('guests', {on: true});

	const token = new URL((await hearth.do('join.get')).guest.url).searchParams.get('token') ?? '';
	const guest = await anotherPhone(t, address(token));
	await guest.press('Match');
	await guest.checkLayout();
	const middle = [PORTRAIT.width / 2, PORTRAIT.height / 2];
	await guest.drag([middle]);
	await alight('log');
	await guest.lift();
	await guest.press('Water');
	await guest.drag([middle]);
	await alight();

	await hearth.do('guests', {on: true, tools: false});
	await guest.page.getByText('The match and water are put away').waitFor();
	assert.deepEqual(await guest.page.getByRole('button').allInnerTexts(), ['Sign in']);
	await guest.lift();
	await guest.drag([middle], [[80, 300]]);
	await until(() => sent('touch', guest).length > 0);
	await until(async () => !(await lend.isChecked()));

	const fetched = await guest.page.evaluate(() =>
		performance.getEntriesByType('resource').map(({name}) => name),
	);
	assert(fetched.some(name => name.endsWith('/guest.js')));
	assert(!fetched.some(name => name.endsWith('/operator.js')));
});

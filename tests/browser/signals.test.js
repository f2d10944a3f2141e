import assert from 'node:assert/strict';
import {canBeDriven} from '../../clients/web/model/modulator.js';
import {until} from './hearth.js';
import {anotherPhone, hearth, light, phone, playing, scenario, storedCues} from './venue.js';

const DARK = {params: {intensity: 0}};
const BY_THE_DOOR = {param: 'height', signal: 'door', amount: 0.5};

/** Without phases, which move, and the easing that is none. @param {unknown} value */
const plain = value =>
	JSON.parse(JSON.stringify(value), (key, part) =>
		key === 'phase' || (part === 0 && ['attack', 'release'].includes(key)) ? undefined : part,
	);

/** @param {string} name @returns {Promise<Modulator[]>} */
async function modulators(name) {
	const state = await hearth.do('state');
	return plain((name === 'stage' ? state : state.objects[name])?.modulate ?? []);
}

/** @param {string} name @param {object[]} expected */
const drivenAs = (name, expected) =>
	until(async () => (assert.deepEqual(await modulators(name), expected), true));

/** @param {string} option */
const pick = (option, on = phone) =>
	on.page.getByRole('combobox', {name: 'Signal'}).selectOption({label: option});

/** @param {string} label @param {string} number */
async function type(label, number) {
	await phone.page.getByLabel(`${label}, as a number`).fill(number);
	await phone.page.keyboard.press('Enter');
}

/** @param {string} label @param {string} level */
const meterShows = (label, level, on = phone) =>
	on.page.locator(`.meter[aria-label$="${label}"][aria-valuenow="${level}"]`).waitFor();

/** @param {boolean} on */
const subscribed = on =>
	until(
		() =>
			phone.sent
				.filter(({topics}) => topics)
				.at(-1)
				?.topics.includes('signals') === on,
	);

scenario('a fader is given a signal, which two phones meter, and it is undone', async t => {
	const name = '<i>pedal';
	await light('fire', DARK);
	await hearth.do('signal', {name, value: 0.25});
	await phone.openPanel('Tune');
	await phone.press('Signal for Height');
	await pick(name);
	await meterShows('Height', '0.25');
	await subscribed(true);
	await type('Amount', '-0,5');
	await type('Release (seconds)', '2');
	const pedal = {param: 'height', signal: name, amount: -0.5, release: 2};
	await drivenAs('fire', [pedal]);

	const other = await anotherPhone(t);
	await other.openPanel('Tune');
	await other.page.locator('.level').getByText(name).waitFor();
	await hearth.do('signal', {name, value: 0.75});
	await Promise.all([phone, other].map(each => meterShows('Height', '0.75', each)));

	await pick('Square');
	await type('Rate (Hz)', '3');
	await drivenAs('fire', [{...pedal, signal: {type: 'square', rate: 3}}]);
	await other.page.getByText('Square 3 Hz').waitFor();
	await other.page.reload();
	await other.page.getByText('Square 3 Hz').waitFor();
	const levels = new Set();
	const meter = other.page.getByRole('meter');
	await until(async () => levels.add(await meter.getAttribute('aria-valuenow')).size > 2);
	await phone.checkAccess();

	await pick('None');
	await drivenAs('fire', []);
	await subscribed(false);
	await meter.waitFor({state: 'hidden'});
	await phone.press('Undo', 'Undo', 'Undo');
	await drivenAs('fire', [pedal]);
	await subscribed(true);
	await phone.openPanel('Create');
	await subscribed(false);
	assert(!phone.sent.some(({cmd}) => cmd === 'state'), 'the mirror follows by itself');
});

scenario('on a slow link, an edit of a modulator or a shape keeps the one before', async () => {
	const sine = {param: 'intensity', signal: {type: 'sine', rate: 1}, amount: 1};
	await light('fire', {...DARK, shape: 'torus', modulate: [sine]});
	await phone.openPanel('Tune');
	await phone.press('Signal for Intensity');
	let release = await phone.stall();
	await type('Amount', '-0,5');
	await pick('Square');
	await type('Rate (Hz)', '3');
	await type('Release (seconds)', '2');
	await release();
	await drivenAs('fire', [{...sine, signal: {type: 'square', rate: 3}, amount: -0.5, release: 2}]);
	await phone.press('Signal for Intensity');

	const fold = phone.page.locator('summary:visible', {hasText: /^Shape$/});
	await fold.tap();
	await phone.slider('Thickness').waitFor();
	release = await phone.stall();
	await type('Radius', '0.7');
	await type('Thickness', '0.2');
	await release();
	await hearth.onlyObject(({shape}) => shape.radius === 0.7 && shape.thickness === 0.2);
	await fold.tap();
});

scenario('the stage’s colour is driven by a sensor that has yet to speak', async t => {
	t.after(() => hearth.do('modulate', {name: 'stage', signal: null}));
	await phone.openPanel('Tune');
	await phone.press('Signal for Background');
	await pick('Kick drum');
	await phone.page.getByText('Start it with --audio').waitFor();
	await pick('Another name…');
	await phone.page.getByRole('dialog').getByLabel('Name').fill('lux');
	await phone.page.keyboard.press('Enter');
	await until(async () => (await modulators('stage'))[0].signal === 'lux');
	await type('Amount blue', '0.5');
	await drivenAs('stage', [{param: 'background', signal: 'lux', amount: [0.2, 0.2, 0.5]}]);

	await hearth.do('modulate', {name: 'stage', param: 'background', signal: 'lux', amount: 0.1});
	const green = phone.page.getByLabel('Amount green, as a number');
	await until(async () => (await green.inputValue()) === '0.1');
	await phone.press('Signal for Background');
});

scenario('modulators come back with what is put out, restyled or swapped', async t => {
	t.after(() => hearth.do('modulate', {name: 'stage', signal: null}));
	const swell = {param: 'scale', signal: {type: 'sine', rate: 0.5}, amount: 0.1};
	const bloom = {param: 'bloom', signal: 'door', amount: 1};
	const tip = {param: 'tip_color', signal: 'door', amount: [0, 0, 1]};
	await light('fire', {...DARK, modulate: [swell, tip]});
	const both = await modulators('fire');
	await phone.openPanel('Tune');
	await phone.press('Put out', 'Undo');
	await drivenAs('fire', both);

	await phone.openPanel('Create');
	await phone.press('Solid', /^Give this look/);
	await drivenAs('fire', [swell]);
	await phone.press('Undo');
	await drivenAs('fire', both);
	await phone.press('Flame');

	await hearth.do('scene.save', {name: 'calm'});
	t.after(() => hearth.do('scene.delete', {name: 'calm'}));
	await hearth.do('modulate', {name: 'stage', ...bloom});
	await hearth.do('modulate', {name: 'f*', param: 'scale', signal: null});
	await phone.openPanel('Designs');
	await phone.press('calm');
	await drivenAs('stage', []);
	await drivenAs('fire', both);
	await phone.press('Undo');
	await drivenAs('stage', [bloom]);
	await drivenAs('fire', [tip]);
});

scenario('a signal is offered for just the parameters that the server lets it drive', async () => {
	const {effects, stage} = await hearth.do('describe');
	for (const [name, {params}] of Object.entries({...effects, stage: {params: stage}})) {
		const commands = name === 'stage' ? [] : [{cmd: 'spawn', effect: name, name, ...DARK}];
		for (const [param, spec] of Object.entries(params)) {
			const drive = {cmd: 'modulate', name, param, signal: 'door', amount: 0};
			if (canBeDriven(param, spec)) commands.push(/** @type {any} */ (drive));
			else {
				const refused = hearth.do('batch', {commands: [...commands, drive]});
				await assert.rejects(refused, new RegExp(`bad_value.*'${param}'`));
			}
		}
		const undo = [{cmd: 'clear'}, {cmd: 'modulate', name: 'stage', signal: null}];
		await hearth.do('batch', {commands: [...commands, ...undo]});
	}
});

scenario('a cue tells of its modulators, and takes one in from the stage', async t => {
	const kick = {param: 'scale', signal: 'audio.kick', amount: 0.1};
	await playing(t, [
		{at: 0, cmd: 'spawn', effect: 'flame', name: 'wick', ...DARK, modulate: [kick]},
		{at: 0, cmd: 'modulate', name: 'wick', ...BY_THE_DOOR},
		{wait: 'go', cmd: 'modulate', name: 'wick', signal: null},
	]);
	await phone.openPanel('Show');
	await phone.button(/Light wick, driven by Kick drum/).waitFor();
	await phone.button(/Stop driving anything of wick/).waitFor();
	await hearth.do('modulate', {name: 'wick', ...BY_THE_DOOR, amount: 2});
	await phone.press('Edit cues', /Let door drive height of wick/, 'Update from the stage');
	await phone.page.getByText('Save to keep that').waitFor();
	await phone.press('Save');
	await until(async () => (await storedCues())[1].amount === 2);
	const [spawn, second] = plain(await storedCues());
	assert.deepEqual(spawn.modulate, [kick]);
	assert.deepEqual(second, {at: 0, cmd: 'modulate', name: 'wick', ...BY_THE_DOOR, amount: 2});
});

// Double taps, stray drags and other slips that must do no harm.
import assert from 'node:assert/strict';
import {until} from './hearth.js';
import {boxOf} from './phone.js';
import {chooseFile, hearth, light, phone, playing, scenario, toast} from './venue.js';

const DARK = {params: {intensity: 0}};
const SVG = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 2"><path d="M0 0h2v2z"/></svg>';
const CUES = [
	{cmd: 'spawn', effect: 'flame', name: 'title', ...DARK},
	{at: 30, cmd: 'morph', name: 'title', shape: 'torus'},
	{at: 600, cmd: 'clear'},
];

const question = () => phone.page.getByRole('dialog');
const names = async () => Object.keys(await hearth.objects());

/** How many the page has sent, once nothing more can come of its taps. @param {string} cmd */
async function sent(cmd) {
	await phone.settled();
	return phone.sent.splice(0).filter(command => command.cmd === cmd).length;
}

scenario('Blackout goes black on a double tap, and while a question is open', async () => {
	await phone.doubleTap(phone.button('Blackout'));
	await phone.page.locator('.blackout[aria-pressed=true]').waitFor();
	await phone.settled();
	assert.equal((await hearth.do('state')).blackout, true);
	await hearth.do('blackout', {on: false});
	await phone.page.locator('.blackout[aria-pressed=false]').waitFor();

	// Another operator's comes first, by a moment.
	await phone.button('Blackout').evaluate((/** @type {HTMLElement} */ own) =>
		new MutationObserver((_, watch) => {
			if (own.ariaPressed === 'true') (watch.disconnect(), own.click());
		}).observe(own, {attributes: true}),
	);
	phone.sent.length = 0;
	await hearth.do('blackout', {on: true});
	assert.equal((await until(() => phone.sent.find(({cmd}) => cmd === 'blackout'))).on, true);
	await hearth.do('blackout', {on: false});

	await phone.openPanel('Designs');
	await phone.press('Save');
	await question().getByLabel('Name').fill('half typed');
	await phone.press('Blackout');
	await until(async () => (await hearth.do('state')).blackout);
	assert.equal(await question().getByLabel('Name').inputValue(), 'half typed');
	await phone.checkAccess();
	await phone.page.keyboard.press('Escape');
	await question().waitFor({state: 'detached'});
});

scenario('a double tap lights one, puts out one, and deletes one mask or point', async t => {
	t.after(() => hearth.do('calibration.reset'));
	await phone.openPanel('Create');
	await phone.page.getByLabel('Word').fill('');
	await phone.press('Flame');
	await phone.doubleTap(phone.button('Light'));
	assert.equal(await sent('spawn'), 1);

	await light('other', DARK);
	await phone.openPanel('Tune');
	await phone.doubleTap(phone.button('Put out'));
	assert.deepEqual([await sent('remove'), await names()], [1, ['other']]);

	await light('haze', {effect: 'smoke', ...DARK});
	await light('mist', {effect: 'smoke', ...DARK});
	await phone.openPanel('Smoke');
	await phone.doubleTap(phone.button('Put out'));
	assert.equal(await sent('remove'), 1);

	const points = [0, 1, 2, 3, 4].map(i => [0.5 + Math.cos(i) / 4, 0.5 + Math.sin(i) / 4]);
	await hearth.do('calibration.set', {masks: [{points}, {points}]});
	await phone.openPanel('Wall');
	await phone.page.getByLabel('What to move').selectOption('Mask 2');
	await phone.doubleTap(phone.button('− Point'));
	assert.equal(await sent('calibration.set'), 1);
	await phone.doubleTap(phone.button('Delete mask'));
	assert.equal(await sent('calibration.set'), 1);
	const masks = async () => (await hearth.do('calibration.get')).calibration.masks;
	assert.equal((await masks()).length, 1);

	await phone.page.keyboard.press('Control+z');
	await until(async () => (await masks())[1]?.points.length === 4);
	assert.equal((await names()).length, 2);
});

scenario('a double tap neither answers a question nor goes through it', async t => {
	await playing(t, CUES);
	await hearth.do('scene.save', {name: 'doomed'});
	await hearth.do('preset.save', {name: 'lost', from: 'title'});
	await hearth.do('asset.save', {name: 'gone.svg', data: btoa(SVG)});
	await hearth.do('show.record', {on: true});

	/** @type {[string, (string | RegExp)[], string, string, string][]} */
	const cases = [
		['Designs', [], 'Delete doomed', 'Delete', 'scene.delete'],
		['Designs', [], 'Delete lost', 'Delete', 'preset.delete'],
		['Create', ['gone.svg'], 'Delete this logo', 'Delete', 'asset.delete'],
		['Create', [/Recording$/], 'Discard', 'Discard', 'show.record'],
		['Wall', [], 'Reset all', 'Reset', 'calibration.reset'],
		['Designs', [], 'Clear stage', 'Clear', 'clear'],
		['Show', ['Shows'], 'Delete act', 'Delete', 'show.delete'],
		['Show', ['Shows', 'Pause'], 'Stop', 'Stop', 'show.stop'],
	];
	for (const [panel, first, control, verb, cmd] of cases) {
		await phone.openPanel(panel);
		await phone.press(...first);
		phone.sent.length = 0;
		await phone.doubleTap(phone.button(control));
		await phone.settled();
		assert(!phone.sent.some(command => command.cmd === cmd), control);
		if (cmd === 'show.delete') await question().getByText('This show is running').waitFor();
		await phone.doubleTap(question().getByRole('button', {name: verb}));
		assert.deepEqual([await sent(cmd), await question().count()], [1, 0], control);
	}
});

scenario('in a running show a slip on the scrub bar asks, and a tap’s fire passes', async t => {
	await playing(t, CUES);
	await phone.openPanel('Show');
	await phone.settled();
	const {x, y} = await boxOf(phone.slider('Position'));
	await phone.drag([[x + 60, y + 20]], [[x + 68, y + 20]], [[x + 80, y + 20]]);
	await phone.lift();
	await question()
		.getByText(/^Jump to \d/)
		.waitFor();
	await phone.press('Cancel');
	assert.equal(await sent('show.seek'), 0);

	await phone.openPanel('Create');
	await phone.press('Flame', 'Steer');
	await phone.doubleTap(phone.page.locator('.preview'));
	await toast('soon goes out');
	await phone.press('Draw');
	await phone.tapAt((await phone.picture())(1, 0));
	const lifetimes = () =>
		phone.sent.filter(({cmd}) => cmd === 'spawn').map(({lifetime}) => lifetime);
	await until(() => phone.sent.some(({shape}) => shape?.type === 'path'));
	assert.deepEqual(lifetimes(), [3, 3]);
	await phone.press('Steer');

	await playing(t, [{wait: 'go'}, {wait: 'go'}]);
	await phone.openPanel('Show');
	await phone.button(/^GO ?cue 1/).focus();
	for (let i = 0; i < 3; i++) await phone.page.keyboard.down('Enter');
	await phone.page.keyboard.up('Enter');
	await phone.button(/^GO ?cue 2/).waitFor();
	assert.equal(await sent('show.go'), 1);
});

scenario('a number box shows what was taken, and a font has no line break', async () => {
	await light('word', {shape: {type: 'text', text: 'A'}, ...DARK});
	await phone.openPanel('Tune');
	const box = phone.page.getByRole('textbox', {name: 'Height, as a number', exact: true});
	for (let i = 0; i < 2; i++) {
		await box.fill('999');
		await box.press('Enter');
		await until(async () => (await box.inputValue()) === '8');
	}
	await until(async () => {
		await hearth.do('set', {name: 'word', params: {height: 2}}); // the page's own may come later
		return (await box.inputValue()) === '2';
	});

	await phone.page.locator('summary:visible', {hasText: /^Shape$/}).tap();
	await phone.page.getByRole('textbox', {name: 'Font'}).fill('Serif');
	await phone.page.keyboard.press('Enter');
	await hearth.onlyObject(({shape}) => shape.font === 'Serif');
	await phone.page.locator('details[open] summary:visible').tap();
});

scenario('a stroke that the system cancels burns nothing', async () => {
	await phone.openPanel('Create');
	await phone.press('Flame', 'Draw');
	const at = await phone.picture();
	await phone.drag([at(-1, 0)], [at(0, 0.5)], [at(1, 0)]);
	await phone.touch('touchCancel');
	await phone.drag([at(0, -0.5)], [at(0, -2)], [at(0.5, -3)]);
	await phone.lift();
	const {shape, params} = await hearth.onlyObject();
	const lowest = Math.min(...shape.points.map((/** @type {number[]} */ [, y]) => y));
	assert(params.position[1] + lowest >= -1 && params.position[1] < -0.5, params.position);
	await phone.press('Steer');
});

scenario('faults are in plain words, all of a file’s, and stay until they are seen', async t => {
	t.after(() => hearth.do('show.stop', {unload: true}));
	await hearth.do('show.stop', {unload: true});
	await phone.openPanel('Show');
	/** @param {string} name @param {object[]} cues */
	const upload = (name, cues) =>
		chooseFile('Upload', name, 'application/json', Buffer.from(JSON.stringify({cues})));
	await upload('bad.json', [{cmd: 'morf'}, {aftr: 1}]);
	await toast(/cue 1: .*'morf'[^]*cue 2: .*'aftr'/);

	const theatre = 'Hamlet at the Royal Exchange Theatre - Act';
	const text = {type: 'text', text: 'A', font: 'Absent Grotesque'};
	await upload(`${theatre} 1.json`, [
		{cmd: 'spawn', effect: 'flame', name: 'title', shape: text},
		{cmd: 'remove', name: 'titel'},
	]);
	await toast(/Act 1”, but:\nCue 2: .*'titel'[^]*Cue 1: .*Absent Grotesque/);
	await upload(`${theatre} 2.json`, []);
	await upload("St. Mary’s & Joan's 1.5.json", []);
	for (const name of [`${theatre} 1`, `${theatre} 2`, "St. Mary’s & Joan's 1.5"]) {
		await phone.button(name).waitFor();
		await hearth.do('show.delete', {name});
	}
	const objects = {a: {effect: 'flame', shape: text}};
	await chooseFile('Upload', 'set.json', '', Buffer.from(JSON.stringify({objects})));
	await toast(/design “set”, but:\nThere is no font/);
	await hearth.do('scene.delete', {name: 'set'});
	await phone.press('Dismiss');

	await light('brief', DARK);
	await phone.openPanel('Tune');
	const release = await phone.stall();
	await phone.press('Put out');
	await hearth.do('remove', {name: 'brief'});
	await release();
	await toast(/^There is no object named 'brief'$/);
	await phone.press('Dismiss');
});

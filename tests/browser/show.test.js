import assert from 'node:assert/strict';
import {until} from './hearth.js';
import {chooseFile, downloaded, hearth, light, phone, saveAs, scenario, toast} from './venue.js';

const PLAY = JSON.stringify({
	version: 1,
	cues: [
		{at: 0, label: 'opening', cmd: 'spawn', effect: 'flame', name: 'title'},
		{wait: 'go', label: 'ring', cmd: 'morph', name: 'title', shape: 'torus'},
		{at: 600, label: 'curtain', cmd: 'clear'},
	],
});

const status = async () => (await hearth.do('state')).show;

scenario('a show is uploaded, run on GO, scrubbed and downloaded', async t => {
	t.after(() => hearth.do('show.stop', {unload: true}));
	await phone.openPanel('Show');
	await chooseFile(
		'Upload',
		'bad.json',
		'application/json',
		Buffer.from(PLAY.replace('morph', 'morf')),
	);
	await toast(/line 1, column \d+, cue 2/i);
	await chooseFile('Upload', 'hamlet.json', 'application/json', Buffer.from(PLAY));
	assert.equal(String((await downloaded('Download hamlet')).bytes), PLAY);

	await phone.press('hamlet', 'Play');
	await phone.page.locator('.cues [aria-current=true]', {hasText: 'opening'}).waitFor();
	await phone.page.locator('.cues .next', {hasText: 'ring'}).waitFor();
	await phone.press(/^GO ?ring/);
	await hearth.onlyObject(({shape}) => shape.type === 'torus');

	await phone.press('Pause');
	await phone.slide('Position', 0.4);
	await phone.lift();
	await until(async () => (await status()).time > 230);
	await phone.page.getByText(/^paused · [34]:/).waitFor();
	await phone.press(/opening/);
	await hearth.onlyObject(({shape}) => shape.type === 'sphere');

	await phone.press('Play');
	await phone.button('Pause').waitFor();
	await phone.press('Stop', 'Cancel');
	assert.notEqual((await status()).state, 'stopped');
});

scenario('GO says what it will do, and a show’s warnings are told as it loads', async t => {
	t.after(() => hearth.do('show.stop', {unload: true}));
	const cues = [{wait: 'go', label: 'first', cmd: 'remove', name: 'absent'}];
	await hearth.do('show.save', {name: 'brief', show: {cues}});
	await hearth.do('show.stop', {unload: true});
	await phone.openPanel('Create');
	await phone.openPanel('Show');
	await phone.press('brief');
	await toast(/^Cue 1: there is no object named 'absent'/);
	await phone.press(/^GO ?first/);
	await phone.page.getByRole('button', {name: 'GO', exact: true, disabled: true}).waitFor();
	await hearth.do('show.seek', {back: true});
	assert.equal((await status()).state, 'paused');
	await phone.button(/^GO ?first/).waitFor();
});

scenario('what is done on the phone is recorded as a show', async () => {
	await phone.openPanel('Show');
	await phone.press('Record');
	await phone.button('End').waitFor();
	await phone.press('Blackout');
	await phone.openPanel('Wall');
	await phone
		.button(/Recording$/)
		.getByText(/^0:0[1-9]|^0:[1-5]/)
		.waitFor();
	await phone.page.getByRole('button', {name: 'Blackout', pressed: true}).tap();
	await phone.openPanel('Create');
	await light('wick');
	await phone.press('Steer');
	const at = await phone.picture();
	await phone.drag([at(0, 0)], [at(0.5, 0)], [at(1, 0.5)]);
	await until(() => phone.sent.some(({points}) => points?.[0]?.[0] > 0.9));
	await phone.lift();
	await phone.press(/Recording$/);
	await saveAs('take');
	await phone.button(/Recording$/).waitFor({state: 'hidden'});
	await phone.openPanel('Show');
	await phone.button('take').waitFor();
	const {cues} = (await hearth.do('show.get', {name: 'take'})).show;
	assert.match(JSON.stringify(cues), /"blackout","on":true.*"blackout","on":false.*"steer"/);
});

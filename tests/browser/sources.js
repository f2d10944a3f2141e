// Sound, timecode and a camera. It runs on the server as restart.js leaves it.
import assert from 'node:assert/strict';
import {renameSync, writeFileSync} from 'node:fs';
import {fadeOf, shifted} from '../../clients/web/model/cue.js';
import {until} from './hearth.js';
import {ltcWave} from './ltc.js';
import {SOUND_FILE} from './restart.js';
import {hearth, light, phone, scenario, storedCues, toast} from './venue.js';

const TIMECODE = {start: '01:00:00:00', fps: 25};
const CUES = [
	{at: '01:00:00:00', label: 'top'},
	{at: '01:10:03:12', label: 'chorus'},
	{after: '00:00:02:05', label: 'echo'},
];

/** @param {string} text */
const says = text => phone.page.locator('.chase').getByText(text, {exact: true}).waitFor();

/** @param {import('node:test').TestContext} t */
async function loadShow(t, timecode = TIMECODE, cues = CUES) {
	await hearth.do('show.save', {name: 'act', show: {timecode, cues}});
	await hearth.do('show.load', {name: 'act'});
	t.after(() => hearth.do('show.stop', {unload: true}));
	await phone.openPanel('Show');
}

scenario('a show waits for a sound that is lost, then follows its code and lets go', async t => {
	await phone.openPanel('Share');
	const problem = phone.page.getByText(/^The sound is lost: /);
	await problem.waitFor();
	await loadShow(t);
	await says('No code');
	await says('The show waits for code.');
	await phone.press('Pause');
	await says('The show has let go.');
	await phone.press(/^GO ?without code/);
	await says('The show runs on its own clock.');
	await phone.press('Follow');
	await says('The show waits for code.');

	writeFileSync(`${SOUND_FILE}.part`, ltcWave(3660, 120));
	renameSync(`${SOUND_FILE}.part`, SOUND_FILE);
	await says('Locked');
	await says('The show follows the code.');
	const codes = new Set();
	await until(async () => codes.add(await phone.page.getByRole('timer').textContent()).size > 3);
	for (const code of codes) assert.match(code, /^01:0[12]:\d\d:[0-2]\d$/);
	await phone.press('Pause');
	await says('The show has let go.');
	await phone.checkAccess();
	await phone.press('Play');
	await says('The show follows the code.');
	await problem.waitFor({state: 'detached'});

	const modulate = [{param: 'height', signal: 'audio.level', amount: 1}];
	await light('fire', {params: {intensity: 0}, modulate});
	await phone.openPanel('Tune');
	const meter = phone.page.getByRole('meter');
	await meter.scrollIntoViewIfNeeded();
	await until(async () => Number(await meter.getAttribute('aria-valuenow')) > 0.2);
});

scenario('times that are timecode stay so through the cue editor', async t => {
	await loadShow(t);
	const dialog = phone.page.getByRole('dialog');
	await phone.press('Edit cues', /echo ?01:10:05:17/);
	assert.equal(await dialog.getByLabel('Time after it').inputValue(), '00:00:02:05');
	await dialog.getByRole('combobox', {name: 'Runs'}).selectOption('With previous');
	await dialog.getByRole('combobox', {name: 'Runs'}).selectOption('After previous');
	await dialog.getByLabel('Label').fill('tail');
	await phone.press('Save', 'Add cue');
	assert.match(await dialog.getByLabel('Timecode').inputValue(), /^01:\d\d:\d\d:\d\d$/);
	await dialog.getByLabel('Timecode').fill('1:20:04:3');
	await phone.page.keyboard.press('Enter');
	await dialog.getByText('Give the time as timecode').waitFor();
	await dialog.getByLabel('Timecode').fill('01:20:04:03');
	await phone.page.keyboard.press('Enter');
	await dialog.waitFor({state: 'detached'});
	const stored = await storedCues();
	assert.deepEqual(stored.slice(0, 3), [...CUES.slice(0, 2), {...CUES[2], label: 'tail'}]);
	assert.equal(stored[3].at, '01:20:04:03');
	assert.equal(fadeOf({cmd: 'clear', duration: '00:00:02:05'}, TIMECODE), 2.2);
});

scenario('a cue that is dragged keeps to the frames that the server counts', async t => {
	const base = {start: '23:50:00;00', fps: 29.97};
	const moves = [0.04, 59.99, 60.03, 540, 600.1, 3600];
	const cues = moves.map(by => shifted({at: '23:50:59;29', label: `by ${by}`}, 0, by, base));
	assert.equal(cues[0].at, '23:51:00;02');
	await loadShow(t, base, /** @type {any} */ (cues));
	const from = (1799 * 1.001) / 30;
	const listed = (await hearth.do('show.cues')).cues;
	moves.forEach((by, i) => assert(Math.abs(listed[i].time - from - by) < 0.018, cues[i].at));
	assert.deepEqual(shifted({after: '00:00:00:05'}, 9, -1, TIMECODE), {at: '01:00:08:00'});
	await phone.button(/by 3600 ?00:50:59;29/).waitFor();
});

scenario('a camera is lit in register, keyed, mirrored and shown the empty room', async () => {
	await phone.openPanel('Create');
	await phone.press('Flame', 'Camera', 'Learn the empty room');
	await toast('is the empty room');
	assert(phone.sent.some(({cmd, source}) => cmd === 'video.learn' && source === 'door'));
	await phone.checkLayout();
	await phone.page.getByRole('combobox', {name: 'Burn'}).selectOption('What moves');
	await phone.page.getByRole('switch', {name: 'Mirror'}).tap();
	await phone.press('Light');
	const {shape, params} = await hearth.onlyObject();
	assert.deepEqual(
		[shape.type, shape.source, shape.key, shape.mirror, params.position, params.scale],
		['video', 'door', 'motion', true, [0, 0, 0], 1],
	);

	await phone.openPanel('Tune');
	await phone.page.locator('[aria-label=Tune] summary', {hasText: 'Shape'}).tap();
	await phone.page.getByLabel('Crop left, as a number').fill('0.25');
	await phone.page.keyboard.press('Enter');
	await hearth.onlyObject(({shape}) => shape.crop_left === 0.25 && shape.source === 'door');
	await phone.button('Learn the empty room').waitFor();
});

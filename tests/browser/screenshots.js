// Takes the pictures in docs/phone.md, docs/editing.md and docs/lights.md.
import {writeFileSync} from 'node:fs';
import {join} from 'node:path';
import {Hearth, ROOT, scratch, until} from './hearth.js';
import {HOST, LAPTOP, launchBrowser, Phone} from './phone.js';

const WARM_FRAMES = 15;
const TITLE = {
	effect: 'blaze',
	name: 'title',
	shape: {type: 'text', text: 'HEARTH', size: 0.46},
	params: {position: [0, -0.4]},
};
const SHOW = {
	version: 1,
	name: 'opening',
	cues: [
		{at: 0, label: 'Title', comment: 'House lights out', cmd: 'spawn', ...TITLE},
		{
			wait: 'go',
			label: 'Heart',
			comment: 'On the first chord',
			cmd: 'morph',
			name: 'title',
			shape: 'heart',
		},
		{after: 4, cmd: 'steer', name: 'title', point: [-1, 0.5]},
		{wait: 'go', label: 'Curtain', cmd: 'clear', duration: 5},
	],
};

const LAMP = {universe: 1, layout: 'rgba', radius: 0.45};
const PIXELS = {channel: 1, layout: 'grb'};
const LIGHTS = [
	{...LAMP, name: 'left', channel: 1, at: [-0.55, -0.25]},
	{...LAMP, name: 'right', channel: 5, at: [0.55, -0.25]},
	{...PIXELS, name: 'kerb', universe: 2, from: [-1.6, -0.85], to: [1.6, -0.85], count: 240},
	{...PIXELS, name: 'panel', universe: 4, from: [-0.3, 0.9], to: [0.3, 0.3], columns: 16, rows: 16},
];

const hearth = await new Hearth().start(['--size', '640x360']);
const browser = await launchBrowser();
const address = `http://${HOST}:${hearth.port}/?token=${hearth.token}`;

/** @param {Phone} phone @param {string} panel @param {string} name */
async function shoot(phone, panel, name) {
	await phone.seesFire();
	await phone.openPanel(panel);
	await phone.page.waitForTimeout(1500);
	await phone.page.screenshot({path: join(ROOT, 'docs/pictures', `${name}.jpg`), quality: 80});
}

const phone = await Phone.open(browser, address, {
	viewport: {width: 360, height: 740},
	deviceScaleFactor: 1.5,
});
const laptop = await Phone.open(browser, address, {viewport: LAPTOP, isMobile: false});
await hearth.do('show.load', {show: SHOW, play: true});
const {frames} = await hearth.do('stats');
await until(async () => (await hearth.do('stats')).frames > frames + WARM_FRAMES);

await phone.page.getByLabel('Word').fill('HEARTH');
await phone.page.getByLabel('Word').blur();
await shoot(phone, 'Create', 'phone');
await shoot(phone, 'Show', 'phone-show');
await phone.press('Edit cues');
await shoot(phone, 'Show', 'phone-edit');
await phone.press(/^2.*Heart/);
await shoot(phone, 'Show', 'phone-cue');
await phone.press('Cancel', 'Edit cues');
await phone.openPanel('Tune');
await phone.press('Place');
await shoot(phone, 'Tune', 'phone-tune');
await shoot(laptop, 'Tune', 'phone-laptop');
await phone.press('Steer', 'Signal for Height');
await phone.page.getByRole('combobox', {name: 'Signal'}).selectOption('Sine');
await shoot(phone, 'Tune', 'phone-signal');

await hearth.do('show.load', {name: 'countdown'});
await hearth.do('show.seek', {to: 5.5});
await laptop.openPanel('Show');
await laptop.press('Edit cues', 'Timeline');
await laptop.page.waitForTimeout(4000);
await shoot(laptop, 'Show', 'phone-timeline');

await hearth.do('show.stop', {unload: true});
await hearth.do('clear');
await phone.openPanel('Create');
await phone.page.getByLabel('Word').fill('BURN');
await phone.press('Solid', 'Paper', 'Light', 'Match');
await phone.openPanel('Tune');
await phone.page.locator('.toast:empty').waitFor({state: 'attached'});
const at = await phone.picture();
await phone.drag([at(-0.85, -0.1)], [at(-0.3, -0.15)]);
await until(async () => (await hearth.onlyObject()).burnt > 0.02);
await shoot(phone, 'Tune', 'phone-burn');

const lights = join(scratch, 'lights.json');
writeFileSync(lights, JSON.stringify({version: 1, lights: LIGHTS}));
await hearth.stop();
await hearth.start(['--size', '640x360', '--lights', lights, '--artnet-out', '127.0.0.1']);
await hearth.do('spawn', {effect: 'blaze', preset: 'campfire'});
await phone.page.reload();
await until(async () => (await hearth.do('stats')).frames > 3 * WARM_FRAMES);
await shoot(phone, 'Lights', 'phone-lights');
await browser.close();
await hearth.stop();

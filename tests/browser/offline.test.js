// Every action, with no server to be reached.
import assert from 'node:assert/strict';
import {until} from './hearth.js';
import {Proxy} from './proxy.js';
import {anotherPhone, hearth, light, playing, scenario} from './venue.js';

/** @import {Phone} from './phone.js' */

const SVG = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 2"><path d="M0 0h2v2z"/></svg>';
const FILES = {
	Logo: {name: 'late.svg', mimeType: 'image/svg+xml', buffer: Buffer.from(SVG)},
	Import: {name: 'late.json', mimeType: 'application/json', buffer: Buffer.from('{"objects": {}}')},
	Upload: {name: 'late.json', mimeType: 'application/json', buffer: Buffer.from('{"cues": []}')},
};

/** All that an action could have changed. */
async function everything() {
	const asked =
		'scene.get calibration.get join.get show.get asset.list preset.list scene.list show.list';
	const {rev, master, recording, show} = await hearth.do('state');
	const replies = await Promise.all(asked.split(' ').map(cmd => hearth.do(cmd)));
	return {rev, master, recording, state: show.state, replies};
}

/** Works each control in sight, and agrees to whatever it asks. @param {Phone} phone */
function workEverything({page}) {
	return page.evaluate(async () => {
		const beat = () => new Promise(resolve => setTimeout(resolve));
		const parts = '.master, .tools, .panel:not([hidden])';
		document
			.querySelectorAll('.panel:not([hidden]) details')
			.forEach(fold => fold.setAttribute('open', ''));
		const controls = [
			...document.querySelectorAll(`:is(${parts}) :is(button, select, input)`),
		].filter(
			control =>
				control.checkVisibility() &&
				!/Sign out|^Shows|Timeline/.test(control.textContent ?? '') &&
				!control.closest('.file'),
		);
		for (const control of /** @type {HTMLInputElement[]} */ (controls)) {
			if (!control.checkVisibility()) continue;
			if (control.matches('.readout')) control.value = '0.37';
			if (control.matches('select, .readout')) control.dispatchEvent(new Event('change'));
			else if (control.matches('button, [type=checkbox]')) control.click();
			await beat();
			for (let form; (form = document.querySelector('dialog form')); await beat()) {
				if (form.querySelector('.wrong')?.textContent)
					form
						.querySelector('button[type=button]:not(.fields *)')
						?.dispatchEvent(new Event('click'));
				const name = form.querySelector('input');
				if (name) name.value = 'late';
				form.dispatchEvent(new Event('submit'));
			}
		}
		return controls.length;
	});
}

scenario('offline, nothing is shown as done, and nothing is sent later', async t => {
	t.after(() => hearth.do('calibration.reset'));
	await playing(t, [
		{wait: 'go', label: 'a'},
		{wait: 'go', label: 'b'},
	]);
	await light('word', {params: {intensity: 0}});
	await light('haze', {effect: 'smoke', params: {intensity: 0}});
	await hearth.do('calibration.set', {
		masks: [
			{
				points: [
					[0, 0],
					[0.2, 0],
					[0, 0.2],
				],
			},
		],
	});
	const proxy = await new Proxy(hearth.port).start();
	const phone = await anotherPhone(t, `${proxy.url}?token=${hearth.token}`);
	t.after(() => proxy.stop());
	const {page} = phone;
	const offline = () => (proxy.cut(), page.getByText('offline').waitFor());
	const online = () => (proxy.mend(), page.locator('[data-status=open]').waitFor());
	await phone.seesFire();
	const before = await everything();

	await offline();
	for (const panel of ['Wall', 'Share']) {
		await phone.openPanel(panel);
		await page
			.getByRole('region', {name: panel})
			.getByText('once the server has been reached')
			.waitFor();
		assert.equal(await page.getByRole('region', {name: panel}).getByRole('button').count(), 0);
	}
	await online();
	await phone.button('Sign out').waitFor();
	await phone.openPanel('Wall');
	await page.getByLabel('What to move').selectOption('Mask 1');
	await phone.openPanel('Show');
	await page.locator('.cues .next').waitFor();
	await phone.openPanel('Create');
	await page.getByLabel('Word').fill('late');

	await offline();
	/** @param {keyof typeof FILES} label */
	async function choose(label) {
		await page.locator('.fault button').dispatchEvent('click');
		const [chooser] = await Promise.all([page.waitForEvent('filechooser'), phone.press(label)]);
		await chooser.setFiles(FILES[label]);
		await page.getByText('Not connected, so nothing was sent').waitFor();
	}
	for (const panel of ['Create', 'Tune', 'Smoke', 'Designs', 'Share', 'Wall', 'Show']) {
		await phone.openPanel(panel);
		assert((await workEverything(phone)) > 6, panel);
		if (panel === 'Create') await choose('Logo');
		if (panel === 'Designs') await choose('Import');
		if (panel === 'Share')
			assert.equal(await page.locator('[role=switch]:checked:visible').count(), 0);
		if (panel === 'Wall') {
			assert.equal(
				await page.getByRole('button', {name: /Grid|Mirror|Invert/, pressed: true}).count(),
				0,
			);
			assert.equal(await page.locator('[aria-label="What to move"] option').count(), 2);
			assert.equal(await page.getByLabel('Left, as a number').inputValue(), '0');
			await phone.button('Turn 0°').waitFor();
		}
	}
	await phone.press('Shows');
	await choose('Upload');
	await workEverything(phone);

	await online();
	await until(() => phone.sent.at(-1)?.cmd === 'ping');
	assert.deepEqual(await everything(), before);
});

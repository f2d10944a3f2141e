import assert from 'node:assert/strict';
import {until} from './hearth.js';
import {LANDSCAPE, LAPTOP, PORTRAIT} from './phone.js';
import {
	anotherPhone,
	assertNear,
	chooseFile,
	downloaded,
	hearth,
	light,
	phone,
	saveAs,
	scenario,
	toast,
} from './venue.js';

/** @param {string} label */
const shown = async (label, on = phone) =>
	Number(await on.slider(label).getAttribute('aria-valuetext'));

scenario('smoke is one tap away, and is tuned, reset and undone', async () => {
	await phone.openPanel('Smoke');
	await phone.press('Steam');
	const {density} = (await hearth.onlyObject()).params;
	await phone.slide('Density', 0.3);
	await phone.lift();
	const tuned = await hearth.onlyObject(
		({params}) => Math.abs(params.density - density - 0.3) < 0.02,
	);

	await phone.page.getByLabel('Color', {exact: true}).fill('#ff0000');
	await hearth.onlyObject(({params}) => String(params.color) === '1,0,0');
	await phone.press('Reset Density');
	const {effects} = await hearth.do('describe');
	await hearth.onlyObject(({params}) => params.density === effects.smoke.params.density.default);
	await phone.press('Undo');
	await hearth.onlyObject(({params}) => params.density === tuned.params.density);

	await phone.page.getByLabel('Density, as a number').fill('0,25');
	await phone.page.keyboard.press('Enter');
	await hearth.onlyObject(({params}) => params.density === 0.25);
});

scenario('an object’s wind, a solid’s blocking and the shutter are a slide away', async () => {
	/** @param {string} name @param {string} group @param {string} label */
	async function slide(name, group, label) {
		await phone.press(name);
		const summary = phone.page.locator('[aria-label=Tune] summary', {hasText: group});
		await summary.tap();
		await phone.slide(label, 0.25);
		await phone.lift();
		await phone.checkLayout();
		await summary.tap();
	}
	await light('draught');
	await light('shelf', {effect: 'solid'});
	await phone.openPanel('Tune');
	await slide('draught', 'Motion', 'Wind x');
	await slide('shelf', 'Placement', 'Blocks');
	await slide('Stage', 'Camera', 'Shutter');
	await until(async () => (await hearth.do('state')).stage.shutter > 0.01);
	const {stage, objects} = await hearth.do('state');
	assertNear(objects.draught.params.wind, [2, 0, 0], 0.2);
	assertNear([objects.shelf.params.blocks], [0.25]);
	assert.deepEqual(stage.wind, [0, 0, 0]);
});

scenario(
	'every parameter that the server describes has a control, the main ones first',
	async () => {
		const {effects, stage} = await hearth.do('describe');
		await phone.openPanel('Tune');
		for (const [effect, {params, main}] of Object.entries({...effects, Stage: {params: stage}})) {
			if (main) await light(`a-${effect}`, {effect, params: {intensity: 0}});
			await phone.press(main ? `a-${effect}` : effect);
			const expected = [...(main ?? []), ...Object.keys(params)].map(
				name => `reset ${name.replaceAll('_', ' ')}`,
			);
			await until(async () => {
				const labels = await phone.page
					.locator('[aria-label=Tune] .control > button')
					.evaluateAll(buttons => buttons.map(button => button.ariaLabel?.toLowerCase()));
				assert.deepEqual(
					expected.filter(label => !labels.includes(label)),
					[],
				);
				return (
					!main ||
					(main.length > 0 &&
						String(labels.slice(0, main.length)) === String(expected.slice(0, main.length)))
				);
			});
		}
	},
);

scenario('two phones follow each other, but not under a finger', async t => {
	await light('fire');
	const other = await anotherPhone(t);
	for (const each of [phone, other]) {
		await each.openPanel('Tune');
		await each.press('fire');
	}
	await phone.slide('Turbulence', 0.2);
	const held = await until(async () => (await shown('Turbulence')) > 1.55 && shown('Turbulence'));
	await until(async () => (await shown('Turbulence', other)) === held);

	await hearth.do('set', {name: 'f*', params: {turbulence: 0.1, height: 3}, duration: 0.3});
	await until(
		async () => (await shown('Height')) === 3 && (await shown('Turbulence', other)) === 0.1,
	);
	assert.equal(await shown('Turbulence'), held);
	await phone.lift();
	await until(async () => (await shown('Turbulence')) === 0.1);

	await other.press('Blackout');
	await phone.page.getByRole('button', {name: 'Blackout', pressed: true}).tap();
	await other.page.getByRole('button', {name: 'Blackout', pressed: false}).waitFor();
	assert.equal((await hearth.do('state')).blackout, false);
});

scenario('designs and presets are saved, exported, imported and loaded', async () => {
	await light('fire', {params: {height: 2.5}});
	await phone.openPanel('Tune');
	await phone.press('fire', 'Preset');
	await saveAs('tall');
	await toast('Saved “tall”');
	await phone.openPanel('Designs');
	await phone.press('Save');
	await saveAs('première');
	const {name, bytes} = await downloaded('Download première');
	assert.equal(name, 'première.json');

	await phone.press('Clear stage');
	const asWindowsSavesIt = Buffer.from(`\ufeff${String(bytes).replaceAll('\n', '\r\n')}`);
	await chooseFile('Import', 'copy.json', 'application/json', asWindowsSavesIt);
	await phone.press('copy');
	await hearth.onlyObject(({params}) => params.height === 2.5);
	await phone.press('Undo');
	await until(async () => Object.keys(await hearth.objects()).length === 0);

	await chooseFile('Import', 'broken.json', 'application/json', bytes.subarray(0, 30));
	await toast(/line \d+/i);
	await chooseFile('Import', 'wide.json', '', Buffer.from(`\ufeff${bytes}`, 'utf16le'));
	await toast('“wide.json” is not in UTF-8');
	await chooseFile('Import', 'taller.json', '', (await downloaded('Download tall')).bytes);
	await toast('Imported the preset “taller”');
	await phone.press('Delete copy', 'Delete');
	await phone.button('copy').waitFor({state: 'detached'});
	await phone.openPanel('Create');
	await phone.page.getByLabel('Word').fill('A');
	await phone.press('Flame', 'Taller', 'Light');
	await hearth.onlyObject(({params}) => params.height === 2.5);
});

scenario('every panel is accessible, with targets of 44 pixels on any screen', async t => {
	t.after(() => phone.page.setViewportSize(PORTRAIT));
	await light('haze', {effect: 'smoke', params: {intensity: 0}});
	await light('word', {shape: 'text', params: {intensity: 0}});
	await hearth.do('show.load', {name: 'demo'});
	t.after(() => hearth.do('show.stop', {unload: true}));
	const labels = await phone.page.getByRole('navigation').getByRole('button').allInnerTexts();
	assert(labels.length >= 6);

	for (const viewport of [PORTRAIT, LANDSCAPE, LAPTOP]) {
		await phone.page.setViewportSize(viewport);
		for (const label of labels) {
			await phone.openPanel(label);
			const unfold = (/** @type {boolean} */ open) =>
				phone.page
					.locator('details')
					.evaluateAll(
						(all, open) => all.forEach(details => details.toggleAttribute('open', open)),
						open,
					);
			await unfold(true);
			await (viewport === PORTRAIT ? phone.checkAccess() : phone.checkLayout());
			await unfold(false);
		}
	}
});

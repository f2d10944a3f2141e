import assert from 'node:assert/strict';
import {until} from './hearth.js';
import {address, anotherPhone, hearth, middleOfLight, phone, scenario} from './venue.js';

scenario('the code’s address signs in on plain HTTP, and the token leaves it', async () => {
	await phone.seesFire();
	assert.equal(await phone.page.evaluate(() => isSecureContext), false);
	assert.equal(new URL(phone.page.url()).search, '');
	await phone.page.getByText(/^[\d.]+ fps$/).waitFor();
});

scenario('a wrong token asks for another, which is then remembered', async t => {
	const other = await anotherPhone(t, address('wrong'));
	await other.page.getByText('That token is wrong').waitFor();
	await other.checkAccess();
	await other.page.getByLabel('Token').fill(` ${address()} `);
	await other.press('Join');
	await other.seesFire();

	await other.page.evaluate(() => sessionStorage.clear());
	await other.page.reload();
	await other.seesFire();

	await phone.openPanel('Share');
	await phone.page.getByText('Another operator').tap();
	await phone.press('Change token', 'Change');
	await other.page.getByText('That token is wrong, or has been changed').waitFor();
	const link = phone.page.getByLabel('The operator’s address');
	await until(async () => !(await link.inputValue()).includes(hearth.token));
	hearth.token = new URL(await link.inputValue()).searchParams.get('token') ?? '';
	await phone.page.getByText('Another operator').tap();
	await hearth.do('ping');
});

scenario('in a blackout a guest is told why a tap or a drag does nothing', async t => {
	await hearth.do('guests', {on: true});
	await hearth.do('blackout', {on: true});
	const token = new URL((await hearth.do('join.get')).guest.url).searchParams.get('token') ?? '';
	const guest = await anotherPhone(t, address(token));
	t.after(() => hearth.do('guests', {on: false}));
	const at = await guest.picture();
	const notice = guest.page.getByText('The fire is out for now');
	await guest.tapAt(at(0, 0));
	await notice.waitFor();
	await notice.waitFor({state: 'hidden'});
	await guest.drag([at(0, 0)], [at(-1, 0.5)]);
	await notice.waitFor();
	await guest.lift();
});

scenario('a guest throws a few flames and steers, until guests are switched off', async t => {
	await phone.openPanel('Share');
	const allow = phone.page.getByRole('switch', {name: 'Let guests play'});
	await until(async () => !(await allow.isChecked()));
	await allow.tap();
	const link = phone.page.getByLabel('The guest’s address');
	await link.waitFor();
	await phone.press('Show on output');
	await until(async () => (await hearth.do('join.get')).showing === 'guest');
	await phone.page.getByRole('button', {name: 'Show on output', pressed: true}).tap();
	await until(async () => (await hearth.do('join.get')).showing === null);

	const token = new URL(await link.inputValue()).searchParams.get('token') ?? '';
	const guest = await anotherPhone(t, address(token));
	const at = await guest.picture();
	assert.deepEqual(await guest.page.getByRole('button').allInnerTexts(), ['Sign in']);
	await guest.checkAccess();

	await until(async () => {
		await guest.tapAt(at(1, -0.5));
		return (await middleOfLight(guest))[0] > 0.7;
	});
	await until(async () => {
		await Promise.all(Array.from({length: 4}, () => guest.tapAt(at(1, -0.5))));
		return guest.page.getByText('Let a few flames die down').isVisible();
	});
	assert(Object.keys(await hearth.objects()).length <= 8);
	assert.equal(await phone.page.locator('.objects button').count(), 1, 'they are not for tuning');
	await guest.drag([at(0, 0)], [at(-1, 0.5)]);
	await until(() => guest.sent.some(({cmd}) => cmd === 'touch'));
	await guest.lift();

	await allow.tap();
	await guest.page.locator('.trouble', {hasText: 'closed to guests'}).waitFor();
	await allow.tap();
	await guest.page.locator('[data-status=open]').waitFor();
	await hearth.do('guests', {on: false});
	await until(async () => !(await allow.isChecked()));
});

scenario('a guest loads at most 80 KB of code, and an operator 300 KB and no timeline', async t => {
	t.after(() => hearth.do('guests', {on: false}));
	await hearth.do('guests', {on: true});
	const guest = new URL((await hearth.do('join.get')).guest.url).searchParams.get('token') ?? '';
	for (const [token, most] of /** @type {const} */ ([
		[guest, 80_000],
		[hearth.token, 300_000],
	])) {
		const visitor = await anotherPhone(t, address(token));
		await visitor.seesFire();
		const loaded = await visitor.page.evaluate(() =>
			/** @type {PerformanceResourceTiming[]} */ (performance.getEntries())
				.filter(({name, entryType}) => entryType === 'navigation' || /\.(css|m?js)$/.test(name))
				.map(({name, decodedBodySize: bytes}) => ({name, bytes})),
		);
		const total = loaded.reduce((sum, {bytes}) => sum + bytes, 0);
		t.diagnostic(`${total} bytes`);
		assert(total > most / 2 && total <= most, `${total} bytes`);
		assert(!loaded.some(({name}) => name.includes('timeline')));
	}
});

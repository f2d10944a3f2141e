import assert from 'node:assert/strict';
import {setTimeout as sleep} from 'node:timers/promises';
import {until} from './hearth.js';
import {Proxy} from './proxy.js';
import {anotherPhone, hearth, playing, scenario} from './venue.js';

const STALE_MS = 5500; // past the timeout that the page asks the server for

scenario('behind a TLS proxy, a dead link is noticed and nothing stale is run', async t => {
	const proxy = await new Proxy(hearth.port).start();
	const other = await anotherPhone(t, `${proxy.url}?token=${hearth.token}`);
	t.after(() => proxy.stop());
	await other.seesFire();
	assert.equal(other.page.url(), proxy.url);
	await hearth.do('guests', {on: true});
	await other.openPanel('Share');
	const link = other.page.getByLabel('The guest’s address');
	await until(async () => (await link.inputValue()).startsWith(`${proxy.url}?token=`));
	await hearth.do('guests', {on: false});
	await other.openPanel('Tune');

	proxy.freeze();
	await other.press('Blackout');
	await other.page.locator('.trouble', {hasText: 'Reconnecting'}).waitFor();
	await other.page.getByText('so it may still happen').waitFor();
	await other.press('Blackout');
	await other.page.getByText('Not connected, so nothing was sent').waitFor();
	await hearth.do('spawn', {effect: 'flame', name: 'meanwhile'});
	await sleep(STALE_MS - 2000);
	proxy.thaw();

	await other.button('meanwhile').waitFor();
	assert.equal((await hearth.do('state')).blackout, false);
	assert.deepEqual(proxy.strays, []);
});

scenario('a page that was frozen, or has changed networks, catches up and works on', async t => {
	await playing(t, [
		{wait: 'go', label: 'one'},
		{wait: 'go', label: 'two'},
	]);
	const proxy = await new Proxy(hearth.port).start();
	const other = await anotherPhone(t, `${proxy.url}?token=${hearth.token}`);
	t.after(() => proxy.stop());
	await other.openPanel('Show');
	await other.button(/^GO ?one/).waitFor();

	await other.setFrozen(true);
	proxy.cut();
	await hearth.do('show.go');
	await hearth.do('scene.save', {name: 'meanwhile'});
	t.after(() => hearth.do('scene.delete', {name: 'meanwhile'}));
	proxy.mend();
	await other.setFrozen(false);
	await other.button(/^GO ?two/).waitFor();

	proxy.roam();
	await hearth.do('cue.add', {cue: {wait: 'go', label: 'three'}});
	await other.page.locator('.cues li', {hasText: 'three'}).waitFor();
	await other.press(/^GO ?two/);
	await other.button(/^GO ?three/).waitFor();
	await other.openPanel('Designs');
	const saved = other.page.waitForEvent('download');
	await other.press('Download meanwhile');
	await saved;
	assert.deepEqual(proxy.strays, []);
});

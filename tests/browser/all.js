// Runs every browser test in one process, so that they share a server and a browser:
//   HEARTH_BUILD=build node [--test-name-pattern=PATTERN] tests/browser/all.js
// LAG_MS=100 delays all that the page sends, which brings out races that are otherwise rare.
import {readdirSync} from 'node:fs';
import {describe, after} from 'node:test';
import {browser, hearth} from './venue.js';

describe('the page', async () => {
	after(async () => {
		await browser.close();
		await hearth.stop();
	});
	for (const file of readdirSync(new URL('.', import.meta.url))) {
		if (file.endsWith('.test.js')) await import(`./${file}`);
	}
	await import('./restart.js');
	await import('./sources.js');
	await import('./outputs.js');
});

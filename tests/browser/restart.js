// This leaves the server with other flags, so only sources.js runs after it.
import assert from 'node:assert/strict';
import {join} from 'node:path';
import {scratch} from './hearth.js';
import {assertNear, hearth, phone, scenario, toast} from './venue.js';

/** It is not there at the start. */
export const SOUND_FILE = join(scratch, 'code.wav');
const SOURCES = [
	...['--audio', SOUND_FILE, '--timecode', 'ltc'],
	...[
		'--video-in',
		'door=gst:videotestsrc is-live=true pattern=ball ! video/x-raw,width=96,height=54',
	],
];

scenario(
	'the page outlives a restart, and follows the picture’s new aspect and place on a wall',
	async () => {
		await phone.openPanel('Create');
		await phone.press('Flame', 'Steer');
		assert.equal(await phone.button(/^(Camera|Video)$/).count(), 0);
		await hearth.stop();
		await phone.page.getByText('offline').waitFor();
		await phone.press('Light');
		await toast('Not connected');

		// No side of its canvas is a power of two, for which llvmpipe would compile every shader anew.
		await hearth.start([
			...'--wall 720x360 --viewport 100x180+450+0 --fps 3'.split(' '),
			...SOURCES,
		]);
		await phone.page.waitForFunction(() => {
			const canvas = /** @type {HTMLCanvasElement} */ (document.querySelector('.preview'));
			return canvas.width < canvas.height;
		});
		await phone.page.getByText(/fps$/).waitFor();
		const at = await phone.picture();
		await phone.tapAt(at(0.4, 0.6));
		assertNear((await hearth.onlyObject()).params.position, [140 / 180 + 0.2, 0.8]);
	},
);

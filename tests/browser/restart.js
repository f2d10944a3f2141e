// This leaves the server with other flags, so it runs last.
import {assertNear, hearth, phone, scenario, toast} from './venue.js';

scenario(
	'the page outlives a restart, and follows the picture’s new aspect and place on a wall',
	async () => {
		await phone.openPanel('Create');
		await phone.press('Flame', 'Steer');
		await hearth.stop();
		await phone.page.getByText('offline').waitFor();
		await phone.press('Light');
		await toast('Not connected');

		// No side of its canvas is a power of two, for which llvmpipe would compile every shader anew.
		await hearth.start('--wall 720x360 --viewport 100x180+450+0 --fps 3'.split(' '));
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

import assert from 'node:assert/strict';
import {gzipSync} from 'node:zlib';
import {until} from './hearth.js';
import {LAPTOP} from './phone.js';
import {
	address,
	anotherPhone,
	assertNear,
	chooseFile,
	hearth,
	light,
	phone,
	scenario,
	toast,
} from './venue.js';

/** A picture file that the browser makes. @param {string} type @param {number} width */
async function pictureFile(type, width) {
	const url = await phone.page.evaluate(
		([type, width]) => {
			const canvas = Object.assign(document.createElement('canvas'), {
				width,
				height: Number(width) / 2,
			});
			canvas.getContext('2d')?.fillRect(canvas.width / 4, canvas.height / 4, canvas.width / 2, 10);
			return canvas.toDataURL(String(type));
		},
		[type, width],
	);
	return Buffer.from(url.split(',')[1], 'base64');
}

scenario('a word is lit in a preset’s look, then morphed over the chosen time', async () => {
	await phone.openPanel('Create');
	await phone.page.getByLabel('Word').fill('Été');
	await phone.press('Flame', 'Classic', 'Light');
	const {shape, params} = await hearth.onlyObject(({effect}) => effect === 'flame');
	const {classic} = (await hearth.do('describe')).effects.flame.presets;
	assert.deepEqual([shape.text, params.height], ['Été', classic.params.height]);

	await phone.page.getByLabel('Morph time').fill('4');
	await phone.press('Torus', /^Morph/);
	await hearth.onlyObject(({shape}) => shape.type === 'torus');
	assert.equal(phone.sent.find(({cmd}) => cmd === 'morph')?.duration, 4);

	await phone.page.getByLabel('Effect').getByText('Smoke').tap();
	await phone.press(/^Give this look/);
	await hearth.onlyObject(({effect, shape}) => effect === 'smoke' && shape.type === 'torus');
});

scenario('names typed one after another keep the lettering of the first', async t => {
	const lettering = {type: 'text', font: 'Serif', size: 0.3, width: 2, align: 'left'};
	await light('guest', {shape: {...lettering, text: 'Welcome'}});
	const laptop = await anotherPhone(t, address(), {
		viewport: LAPTOP,
		isMobile: false,
		hasTouch: false,
	});
	const {shape: first} = await hearth.onlyObject();
	const word = laptop.page.getByLabel('Word');
	/** @param {string} text */
	const burns = async text =>
		assert.deepEqual((await hearth.onlyObject(({shape}) => shape.text === text)).shape, {
			...first,
			text,
		});

	await word.fill('Ada');
	await laptop.button(/^Morph/).click();
	await burns('Ada');
	await word.fill('Grace');
	await word.press('Enter');
	await burns('Grace');
	await laptop.page.keyboard.type('Joan\n');
	await burns('Joan');
});

scenario('a word in place of one with no width is kept within the picture', async () => {
	await light('title', {shape: {type: 'text', text: 'A', size: 0.9}});
	await phone.openPanel('Create');
	await phone.page.getByLabel('Word').fill('Rosencrantz');
	await phone.press(/^Morph/);
	const {shape} = await hearth.onlyObject(({shape}) => shape.text === 'Rosencrantz');
	assert.deepEqual([shape.size, shape.fit], [0.9, 'shrink']);
	assert(shape.width > 2 && shape.width < 3.56, shape.width);
});

scenario('a character that no font has is told', async () => {
	await phone.openPanel('Create');
	await phone.page.getByLabel('Word').fill('A\u0378');
	await phone.press('Flame', 'Light');
	await toast('No font has \u0378,');
});

/** Uploads a PNG, and waits until it is chosen. @param {string} name @param {any} png */
async function chooseLogo(name, png) {
	await chooseFile('Logo', name, 'image/png', png);
	await phone.page.getByRole('button', {name, pressed: true}).waitFor();
}

scenario('logos upload under names of their own, whatever their format and size', async () => {
	await phone.openPanel('Create');
	const png = await pictureFile('image/png', 64);
	await chooseLogo('image.png', png);
	await phone.press('Flame', 'Light');
	await hearth.onlyObject(({shape}) => shape.asset === 'image.png');

	await chooseFile('Logo', 'image.webp', 'image/webp', await pictureFile('image/webp', 2200));
	await phone.button('image-2.png').waitFor();
	assert.equal((await hearth.do('asset.get', {name: 'image-2.png'})).width, 2048);
	assert.equal((await hearth.do('asset.get', {name: 'image.png'})).width, 64);

	await chooseFile('Logo', 'IMG_0001.HEIC', 'image/heic', Buffer.from('not a picture'));
	await toast('cannot read “IMG_0001.HEIC”');
	await chooseFile('Logo', 'cut.png', 'image/png', png.subarray(0, 50));
	await toast(/damaged/);

	const linked = '<svg viewBox="0 0 9 9"><image width="9" height="9" href="art.png"/></svg>';
	await chooseFile('Logo', 'linked.svgz', '', Buffer.from(gzipSync(linked)));
	await toast("'linked.svgz' has nothing to burn: it links to 'art.png'");
});

scenario('a mask is lit in register, wherever its preset or the finger would put it', async () => {
	await phone.openPanel('Create');
	const mask = phone.page.getByRole('switch', {name: 'Lay it over the whole stage'});
	await phone.page.getByLabel('Word').fill('x');
	assert(await mask.isHidden());
	await chooseLogo('facade.png', await pictureFile('image/png', 64));
	await mask.check();
	await phone.checkAccess();
	await phone.press('Torch', 'Light');
	const {shape, params} = await hearth.onlyObject();
	assert.deepEqual([shape.asset, shape.frame, params.position], ['facade.png', true, [0, 0, 0]]);

	await hearth.do('clear');
	await phone.press('Steer');
	await phone.tapAt((await phone.picture())(1, 0.5));
	assert.deepEqual((await hearth.onlyObject()).params.position, [0, 0, 0]);

	await mask.uncheck();
	await phone.press(/^Morph/);
	await hearth.onlyObject(({shape}) => shape.frame === false);
	await phone.press('facade.png');
});

scenario('a double tap lights one poster, which blocks and takes a match', async () => {
	await phone.openPanel('Create');
	await chooseLogo('poster.png', await pictureFile('image/png', 64));
	const inks = phone.page.getByRole('group', {name: 'Burn'});
	await until(async () => (await inks.locator('img[src^="data:image/png"]:visible').count()) === 4);
	await phone.press('Lights');
	await phone.page.getByText('Nothing of this picture would burn').waitFor();
	await phone.checkAccess();
	await phone.press('Whole');
	await phone.page.getByLabel('Effect').getByText('Solid').tap();
	await phone.press('Paper');
	await phone.button('Light').evaluate(async (/** @type {HTMLElement} */ button) => {
		button.click();
		await new Promise(resolve => setTimeout(resolve, 20));
		button.click();
	});
	await phone.page.locator('.objects button').nth(1).waitFor({state: 'attached'});
	const {shape, params} = await hearth.onlyObject();
	assert.deepEqual([shape.ink, params.picture, params.blocks], ['opaque', 1, 1]);
	assert.equal(phone.sent.filter(({cmd}) => cmd === 'spawn').length, 1);
	await until(async () => (await hearth.do('match', {point: [0, 0]})).matched === 1);

	await phone.press('Stencil');
	await phone.press(/^Morph/);
	await hearth.onlyObject(({shape}) => shape.ink === 'auto');
	await phone.press('poster.png');
	await phone.page.getByLabel('Effect').getByText('Flame').tap();
});

scenario('a morph to a mask brings its object into register, until it is undone', async () => {
	await light('aside', {params: {position: [1, 0.5], scale: 0.5}});
	await phone.openPanel('Create');
	await chooseFile('Logo', 'gable.png', 'image/png', await pictureFile('image/png', 64));
	const mask = phone.page.getByRole('switch', {name: 'Lay it over the whole stage'});
	await mask.check();
	await phone.page.getByLabel('Morph time').fill('0');
	await phone.press(/^Morph/);
	const {params} = await hearth.onlyObject(({shape}) => shape.frame);
	assertNear([...params.position, params.scale], [0, 0, 0, 1]);
	await phone.press('Undo');
	const back = await hearth.onlyObject(({shape}) => shape.type !== 'image');
	assertNear([...back.params.position, back.params.scale], [1, 0.5, 0, 0.5]);
	await mask.uncheck();
	await phone.press('gable.png');
	await phone.page.getByLabel('Morph time').fill('2');
});

scenario('a new solid blocks, unless it is told not to', async () => {
	/** @param {number} blocks */
	const solid = blocks =>
		hearth.onlyObject(({effect, params}) => effect === 'solid' && params.blocks === blocks);
	await phone.openPanel('Create');
	await phone.page.getByLabel('Word').fill('x');
	await phone.page.getByLabel('Word').fill('');
	await phone.press('Solid', 'Logs', 'Light');
	await solid(1);
	await phone.press('Undo', 'Redo');
	await solid(1);

	const [name] = Object.keys(await hearth.objects());
	await hearth.do('set', {name, params: {blocks: 0.25}});
	await hearth.do('preset.save', {name: 'Gauze', from: name});
	await hearth.do('clear');
	await phone.openPanel('Tune');
	await phone.openPanel('Create');
	await phone.press('Gauze', 'Light');
	await solid(0.25);
	await phone.press('Table', /^Give this look/);
	await hearth.onlyObject(({params}) => params.grain === 1 && params.glow === 0);
	await solid(0.25);
	await hearth.do('preset.delete', {name: 'Gauze'});

	await phone.page.getByLabel('Effect').getByText('Flame').tap();
	await phone.press(/^Give this look/);
	await hearth.onlyObject(({effect}) => effect === 'flame');
	await phone.page.getByLabel('Effect').getByText('Solid').tap();
	await phone.press(/^Give this look/);
	await solid(1);
	await phone.page.getByLabel('Effect').getByText('Flame').tap();
});

scenario('names and words that look like markup stay text', async () => {
	const name = '<img\u2800src=x\u2800onerror=alert(1)>'; // an object's name may have no space
	const markup = '<img src=x onerror=alert(1)>';
	await light(name, {shape: {type: 'text', text: markup, size: 0.1}, params: {intensity: 0}});
	await hearth.do('show.load', {
		show: {
			version: 1,
			name: markup,
			cues: [{wait: 'go', label: markup, comment: markup, cmd: 'clear'}],
		},
	});

	await phone.openPanel('Tune');
	await phone.page.getByTitle(name).tap();
	assert.equal(await phone.page.locator('textarea').first().inputValue(), markup);
	await phone.openPanel('Show');
	await phone.page.locator('.cues', {hasText: markup + markup}).waitFor();
	await hearth.do('show.stop', {unload: true});
	await phone.openPanel('Tune');
	await phone.press('Put out', 'Undo');
	await toast(`Undone: put out ${markup.slice(0, 24)}`);
	await until(async () => name in (await hearth.objects()));
	assert.equal(await phone.page.locator('[onerror], img[src=x]').count(), 0);
});

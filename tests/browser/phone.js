// Chromium as a phone: fingers, and the checks that hold on every screen.
import assert from 'node:assert/strict';
import {existsSync} from 'node:fs';
import {delimiter, join} from 'node:path';
import axe from 'axe-core';
import {chromium} from 'playwright-core';
import {PATIENCE_MS} from './hearth.js';

/** @import {Browser, BrowserContextOptions, CDPSession, Locator, Page} from 'playwright-core' */

/** Chromium maps it to loopback, but trusts it no more than plain HTTP on a LAN. */
export const HOST = 'fire.test';
export const PORTRAIT = {width: 360, height: 700};
export const LANDSCAPE = {width: 740, height: 360};
export const LAPTOP = {width: 1280, height: 760};
const LEAST_TARGET = 44;

const DISABLED_FEATURES = [
	// Each new window would load pages for its toolbar, and start a renderer to keep in reserve.
	...['InitialWebUI', 'WebUIReloadButton', 'WebUIOmniboxPopup', 'WebUIOmniboxAimPopup'],
	...['PreloadTopChromeWebUI', 'SpareRendererForSitePerProcess'],
	// Playwright's own, since Chromium heeds only the last such list.
	...['AvoidUnnecessaryBeforeUnloadCheckSync', 'BoundaryEventDispatchTracksNodeRemoval'],
	...['DestroyProfileOnBrowserClose', 'DialMediaRouteProvider', 'GlobalMediaControls'],
	...['HttpsUpgrades', 'LensOverlay', 'MediaRouter', 'OptimizationHints', 'PaintHolding'],
	...['RenderDocument', 'ThirdPartyStoragePartitioning', 'Translate'],
];

export function launchBrowser() {
	const onPath = (process.env.PATH ?? '').split(delimiter).map(folder => join(folder, 'chromium'));
	const executablePath = process.env.CHROMIUM ?? onPath.find(existsSync);
	assert(executablePath, 'install chromium, or name a build of it in CHROMIUM');
	return chromium.launch({
		executablePath,
		env: {...process.env, LC_ALL: 'C.UTF-8'}, // or a download loses a name that has an accent
		args: [
			'--disable-gpu',
			'--disable-quic',
			'--no-proxy-server',
			`--disable-features=${DISABLED_FEATURES}`,
			`--host-resolver-rules=MAP ${HOST} 127.0.0.1, MAP * ~NOTFOUND`,
		],
	});
}

/** Runs in the page. @param {number} ms */
function delaySends(ms) {
	const {send} = WebSocket.prototype;
	WebSocket.prototype.send = function (/** @type {string} */ text) {
		setTimeout(() => this.readyState === WebSocket.OPEN && send.call(this, text), ms);
	};
}

export class Phone {
	/** @type {string[]} Uncaught errors, and breaches of the Content-Security-Policy. */
	faults = [];
	/** @type {Record<string, any>[]} Every command that the page has sent. */
	sent = [];
	page;
	#devtools;

	/** @param {Page} page @param {CDPSession} devtools */
	constructor(page, devtools) {
		this.page = page;
		this.#devtools = devtools;
		page.setDefaultTimeout(PATIENCE_MS);
		page.on('pageerror', error => this.faults.push(String(error.stack)));
		page.on('console', message => {
			if (/Content.Security.Policy/.test(message.text())) this.faults.push(message.text());
		});
		page.on('websocket', socket =>
			socket.on('framesent', ({payload}) => this.sent.push(JSON.parse(String(payload)))),
		);
	}

	/** @param {Browser} browser @param {string} url @param {BrowserContextOptions} [options] */
	static async open(browser, url, options) {
		const context = await browser.newContext({
			viewport: PORTRAIT,
			hasTouch: true,
			isMobile: true,
			ignoreHTTPSErrors: true,
			reducedMotion: 'reduce',
			...options,
		});
		if (process.env.LAG_MS) await context.addInitScript(delaySends, Number(process.env.LAG_MS));
		const page = await context.newPage();
		const phone = new Phone(page, await context.newCDPSession(page));
		await page.goto(url);
		return phone;
	}

	async close() {
		await this.page.context().close();
		assert.deepEqual(this.faults, []);
	}

	/** @param {string | RegExp} name */
	button(name) {
		return this.page.getByRole('button', {name, exact: true});
	}

	/** @param {(string | RegExp)[]} names Buttons to tap in turn. */
	async press(...names) {
		for (const name of names) await this.button(name).tap();
	}

	/** @param {string} label */
	async openPanel(label) {
		const tab = this.page.getByRole('navigation').getByRole('button', {name: label});
		if ((await tab.getAttribute('aria-expanded')) !== 'true') await tab.tap();
	}

	/** @param {string} name */
	slider(name) {
		return this.page.getByRole('slider', {name, exact: true});
	}

	/** Waits for the first frame of the preview. */
	async seesFire() {
		await this.page.locator('.preview:not([width="0"])').waitFor();
	}

	/** Puts down or moves fingers, in page pixels. None lifts them all. @param {number[][]} points */
	async touch(type = 'touchStart', ...points) {
		await this.#devtools.send('Input.dispatchTouchEvent', {
			type: /** @type {any} */ (type),
			touchPoints: points.map(([x, y], id) => ({x, y, id})),
		});
	}

	/** Each step gives every finger's place, and they stay down. @param {number[][][]} steps */
	async drag(...steps) {
		await this.settled();
		for (const [i, step] of steps.entries())
			await this.touch(i ? 'touchMove' : 'touchStart', ...step);
	}

	/** Waits until nothing is still shut against a double tap. */
	settled() {
		return this.page.waitForFunction(() => !document.querySelector('.settling'));
	}

	/**
	 * Two taps on one spot, 150 ms apart, whatever is there by the second.
	 * @param {Locator} target
	 */
	async doubleTap(target) {
		await target.scrollIntoViewIfNeeded();
		await this.settled();
		const {x, y, width, height} = await boxOf(target);
		await this.tapAt([x + width / 2, y + height / 2]);
		await this.page.waitForTimeout(150);
		await this.tapAt([x + width / 2, y + height / 2]);
	}

	/** As a phone does to a page that is out of sight. @param {boolean} frozen */
	async setFrozen(frozen) {
		await this.#devtools.send('Page.setWebLifecycleState', {state: frozen ? 'frozen' : 'active'});
	}

	lift() {
		return this.touch('touchEnd');
	}

	/** Stamped as brief, however long a busy machine takes over it. @param {number[]} point */
	async tapAt([x, y]) {
		const timestamp = Date.now() / 1000;
		await Promise.all([
			this.#devtools.send('Input.dispatchTouchEvent', {
				type: 'touchStart',
				touchPoints: [{x, y}],
				timestamp,
			}),
			this.#devtools.send('Input.dispatchTouchEvent', {
				type: 'touchEnd',
				touchPoints: [],
				timestamp,
			}),
		]);
	}

	/** @returns {Promise<(x: number, y: number) => number[]>} From stage units to pixels. */
	async picture() {
		await this.seesFire();
		const box = await boxOf(this.page.locator('.preview'));
		return (x, y) => [box.x + (box.width + x * box.height) / 2, box.y + ((1 - y) * box.height) / 2];
	}

	/** Drags a fader a share of its way, and stays. @param {string} name @param {number} share */
	async slide(name, share) {
		await this.slider(name).scrollIntoViewIfNeeded();
		const {x, y, width, height} = await boxOf(this.slider(name).locator('..').locator('i'));
		await this.drag(
			...[0, 0.5, 1].map(part => [[x + width * (0.5 + part * share), y + height / 2]]),
		);
	}

	/**
	 * Holds back what the page sends, as a slow link does.
	 * @returns {Promise<() => Promise<Record<string, any>[]>>} Lets it all through, and gives it.
	 */
	async stall() {
		const release = await this.page.evaluateHandle(() => {
			const {send} = WebSocket.prototype;
			/** @type {[WebSocket, string][]} */
			const held = [];
			WebSocket.prototype.send = function (/** @type {unknown} */ text) {
				held.push([this, String(text)]);
			};
			return () => {
				WebSocket.prototype.send = send;
				held.forEach(([socket, text]) => socket.send(text));
				return held.map(([, text]) => JSON.parse(text));
			};
		});
		return () => release.evaluate(run => run());
	}

	/** No serious finding of axe-core, no small target, and nothing wider than the screen. */
	async checkAccess() {
		if (!(await this.page.evaluate(() => 'axe' in window))) await this.page.evaluate(axe.source);
		/** @type {axe.AxeResults} */
		const {violations} = await this.page.evaluate('axe.run({resultTypes: ["violations"]})');
		assert.deepEqual(
			violations
				.filter(({impact}) => impact === 'serious' || impact === 'critical')
				.map(({id, nodes}) => `${id}: ${nodes.map(({html}) => html)}`),
			[],
		);
		await this.checkLayout();
	}

	async checkLayout() {
		assert.deepEqual(
			await this.page.evaluate(least => {
				const targets = [...document.querySelectorAll('button, input, select, textarea, summary')];
				return targets
					.filter(target => !target.closest('.timeline')) // which is for a mouse
					.filter(target => {
						const {width, height, right} = target.getBoundingClientRect();
						const cutOff = right > innerWidth + 1 && !target.closest('.strip, .objects');
						return target.checkVisibility() && (Math.min(width, height) < least - 0.5 || cutOff);
					})
					.map(target => target.outerHTML);
			}, LEAST_TARGET),
			[],
		);
	}
}

/** @param {Locator} locator */
export async function boxOf(locator) {
	const box = await locator.boundingBox();
	assert(box);
	return box;
}

// Keeps the second half of a double tap from doing anything.

export const DOUBLE_TAP_MS = 450;

/** @type {WeakMap<Element, Timer>} */
const timers = new WeakMap();

/**
 * Lets no finger touch an element for a moment, as when something else has just come under it.
 * @param {Element} element
 */
export function settle(element, ms = DOUBLE_TAP_MS) {
	element.classList.add('settling');
	clearTimeout(timers.get(element));
	timers.set(
		element,
		setTimeout(() => element.classList.remove('settling'), ms),
	);
}

/**
 * Makes a button's listener that runs once for a double tap, and not again
 * until it has finished.
 * @param {() => unknown} action
 * @returns {(event: Event) => Promise<void>}
 */
export function once(action) {
	let busy = false;
	return async ({currentTarget}) => {
		const element = /** @type {Element} */ (currentTarget);
		if (busy || element.classList.contains('settling')) return;
		settle(element);
		busy = true;
		try {
			await action();
		} finally {
			busy = false;
		}
	};
}

// A key that is held down presses a button once.
addEventListener('keydown', event => {
	if (event.repeat && event.key === 'Enter' && event.target instanceof HTMLButtonElement)
		event.preventDefault();
});

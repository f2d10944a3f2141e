// Questions. The browser's own would stop the page and the connection's pulse, and a modal one
// would put Blackout out of reach.
import {button} from './button.js';
import {h, setText} from './dom.js';
import {wordsOf} from './plain.js';
import {settle} from './slip.js';

/** @type {((answer: string) => void) | null} Closes the one that is open. */
let closeOpen = null;

/** All but the master's row. @param {boolean} inert */
function holdPage(inert) {
	for (const part of document.querySelectorAll('main > :not(.master)')) {
		part.toggleAttribute('inert', inert);
		if (!inert) settle(part);
	}
}

export const isAsking = () => closeOpen !== null;

export const dismissQuestion = () => closeOpen?.('');

addEventListener('keydown', ({key}) => key === 'Escape' && dismissQuestion());

/**
 * @param {object} question
 * @param {string} question.title
 * @param {string} question.verb What the button that agrees says.
 * @param {Child[]} [question.body]
 * @param {string} [question.other] A third button.
 * @param {() => Promise<unknown>} [question.submit] If it fails the question stays, and says why.
 * @returns {Promise<string>} What the button that was pressed says; nothing for Cancel.
 */
export function ask({title, verb, body = [], other, submit}) {
	dismissQuestion();
	const opener = document.activeElement;
	return new Promise(resolve => {
		/** @param {string} answer */
		function close(answer) {
			if (!dialog.isConnected) return;
			closeOpen = null;
			dialog.remove();
			holdPage(false);
			if (opener instanceof HTMLElement) opener.focus({preventScroll: true});
			resolve(answer);
		}

		/** @param {Event} event */
		async function onsubmit(event) {
			event.preventDefault();
			agree.disabled = true;
			try {
				await submit?.();
				close(verb);
			} catch (error) {
				setText(trouble, wordsOf(error));
				agree.disabled = false;
				settle(agree);
			}
		}

		const trouble = h('p', {class: 'wrong', role: 'alert'});
		const agree = h('button', {class: 'primary'}, verb);
		const dialog = h(
			'dialog',
			{'aria-label': title},
			h(
				'form',
				{onsubmit},
				h('h2', {}, title),
				body.length > 0 && h('div', {class: 'fields'}, ...body),
				trouble,
				h(
					'div',
					{class: 'row'},
					button('Cancel', () => close('')),
					other && button(other, () => close(other), {class: 'danger'}),
					agree,
				),
			),
		);
		closeOpen = close;
		holdPage(true);
		settle(dialog);
		document.body.appendChild(dialog).show();
	});
}

/** @param {string} title @param {string} verb @param {string} [note] */
export async function confirm(title, verb, note) {
	return Boolean(await ask({title, verb, body: note ? [h('p', {}, note)] : []}));
}

export function nameField(value = '') {
	return h('input', {
		'aria-label': 'Name',
		placeholder: 'Name',
		value,
		required: true,
		pattern: String.raw`\s*[^\s.\/\\][^\/\\]*`,
		title: 'A name has no slash, and does not start with a dot.',
		autocapitalize: 'off',
		autocomplete: 'off',
	});
}

/**
 * Asks what to save something as, and asks again before it would replace one that is `taken`.
 * @param {string} title
 * @param {() => string[]} taken
 * @returns {Promise<string | null>}
 */
export async function askName(title, taken, verb = 'Save') {
	const input = nameField();
	if (!(await ask({title, verb, body: [input]}))) return null;
	const name = input.value.trim();
	return (await mayReplace(name, taken())) ? name : null;
}

/** @param {string} name @param {string[]} taken @param {string} [note] */
export async function mayReplace(name, taken, note) {
	return !taken.includes(name.normalize()) || confirm(`Replace “${name}”?`, 'Replace', note);
}

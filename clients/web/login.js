// What is shown until the server lets this page in, and again if it turns the token away.
import {trouble} from './status.js';
import {tokenIn} from './token.js';
import {h, setText} from './ui/dom.js';
import {icon} from './ui/icon.js';

/** @param {Connection} connection */
export function loginPage(connection) {
	const news = h('p', {role: 'status'}, trouble(connection));
	const input = h('input', {
		'aria-label': 'Token',
		placeholder: 'Token',
		required: true,
		autocomplete: 'off',
		autocapitalize: 'off',
		autocorrect: 'off',
		spellcheck: 'false',
	});
	const form = h(
		'form',
		{
			hidden: true,
			onsubmit: (/** @type {Event} */ event) => {
				event.preventDefault();
				connection.token = tokenIn(input.value.trim()) ?? input.value.trim();
				connection.retry();
			},
		},
		h('div', {class: 'row'}, input, h('button', {class: 'primary'}, 'Join')),
		h(
			'p',
			{class: 'note'},
			'hearth prints its code and token when it starts. Scan the code, or ' +
				'enter the token or the whole address.',
		),
	);

	connection.on('status', status => {
		const wrong = connection.token
			? 'That token is wrong, or has been changed.'
			: 'This fire needs a token.';
		setText(news, status === 'closed' ? wrong : trouble(connection));
		if (status === 'closed' || connection.refusal) form.hidden = false;
		if (status === 'open') form.reset();
	});
	return h('main', {class: 'login'}, icon('flame'), h('h1', {}, 'hearth'), news, form);
}

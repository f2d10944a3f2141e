// Joins the server, and shows the page for the role that it grants.
import {Connection} from './connection.mjs';
import {loginPage} from './login.js';
import {guestPage} from './guest.js';
import {forgetUntried, isSignedOut, keepToken, signOut, takeToken, tokenIn} from './token.js';
import {complain} from './ui/toast.js';

const STALE_SECONDS = 5;

const connection = new Connection(new URL('.', location.href), {
	token: takeToken(),
	timeout: STALE_SECONDS,
});
const login = loginPage(connection);
/** @type {HTMLElement | null} */
let page = null;
/** @type {string | null} */
let pageRole = null;

function showPageOrLogin() {
	const {status} = connection;
	document.body.dataset.status = status;
	if (!page || status === 'connecting') return;
	page.hidden = status === 'closed';
	login.hidden = !page.hidden;
}

/** Its code is fetched only now, so that a crowd of guests never asks for it. */
async function operatorPage() {
	const code = await import('./operator.js').catch(cause => {
		pageRole = 'none'; // a browser does not try a module twice, so the next connection reloads
		throw new Error('The page did not arrive whole. Load it again.', {cause});
	});
	return code.operatorPage(connection);
}

/** A tab that was frozen may have missed the event, so this is also asked when it wakes. */
function leaveIfSignedOut() {
	if (!pageRole || !isSignedOut()) return false;
	connection.close();
	signOut([]);
	return true;
}

/** A token that can only watch is not kept, so that it shuts nobody out of this page. */
function watchInstead() {
	forgetUntried();
	location.replace(connection.address('watch'));
}

connection.on('status', showPageOrLogin);
connection.on('hello', async ({role}) => {
	if (role === 'viewer') return watchInstead();
	if (leaveIfSignedOut()) return;
	keepToken(connection.token, role);
	if (pageRole) return void (role === pageRole || location.reload());
	pageRole = role;
	page = role === 'operator' ? await operatorPage() : guestPage(connection);
	login.after(page);
	showPageOrLogin();
});

const wake = () => connection.status === 'connecting' && !document.hidden && connection.retry();
addEventListener('online', wake);
document.addEventListener('visibilitychange', wake);
document.addEventListener('visibilitychange', leaveIfSignedOut);
addEventListener('storage', leaveIfSignedOut);
addEventListener('hashchange', () => tokenIn(location.hash) !== null && location.reload());
addEventListener('unhandledrejection', ({reason}) => complain(reason));
document.body.prepend(login);

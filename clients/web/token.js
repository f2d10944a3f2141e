// Where tokens are kept between visits: one for each role. A tab remembers only which role it has,
// so an operator who tries the guests' code is still the operator in the next tab, and signing out
// reaches every tab.

const KEY = `hearth token ${new URL('.', location.href).pathname}`;
const ROLES = ['operator', 'guest'];

/** @template T @param {() => T} use A browser that blocks cookies throws, and forgets. */
function stored(use) {
	try {
		return use();
	} catch {
		return null;
	}
}

/** What this tab keeps through a reload. @param {string} key @param {string} [value] A new one. */
export function remembered(key, value) {
	if (value !== undefined) stored(() => sessionStorage.setItem(`${KEY} ${key}`, value));
	return stored(() => sessionStorage.getItem(`${KEY} ${key}`));
}

/** @param {string} role */
const tokenOf = role => stored(() => localStorage.getItem(`${KEY} ${role}`));

/** @param {string} text A token, or an address with one in it. @returns {string | null} */
export function tokenIn(text) {
	return new URLSearchParams(/[?#&](token=[^&#]*)/.exec(text)?.[1]).get('token');
}

/** The token in the address, which is then wiped from it, or else the one kept. */
export function takeToken() {
	const given = tokenIn(location.href);
	if (given !== null) {
		history.replaceState(null, '', location.pathname);
		remembered('untried', given);
	}
	const own = remembered('role');
	return (
		given ??
		remembered('untried') ??
		[own ?? '', ...ROLES].map(tokenOf).find(token => token !== null) ??
		''
	);
}

/** @param {string} token One that the server has taken. @param {string} role */
export function keepToken(token, role) {
	stored(() => {
		localStorage.setItem(`${KEY} ${role}`, token);
		remembered('role', role);
	});
	forgetUntried();
}

export function forgetUntried() {
	stored(() => sessionStorage.removeItem(`${KEY} untried`));
}

/** Whether another tab has signed this one out. */
export function isSignedOut() {
	const own = remembered('role');
	return own !== null && tokenOf(own) === null;
}

/** Goes back to the door, or to the page of a role that is kept. */
export function signOut(roles = ROLES) {
	stored(() => {
		for (const role of roles) localStorage.removeItem(`${KEY} ${role}`);
		for (const key of ['role', 'untried', 'panel']) sessionStorage.removeItem(`${KEY} ${key}`);
	});
	location.reload();
}

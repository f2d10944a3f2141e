// Shows, designs and presets on their way to the device and from it.
import {warningsIn} from '../model/editor.js';
import {mayReplace} from '../ui/dialog.js';
import {download, fileButton, stemOf} from '../ui/files.js';
import {complain, tell, warn} from '../ui/toast.js';

const NOUNS = {show: 'show', scene: 'design', preset: 'preset'};
const BARE_BUNDLE_FILES = 2; // the document, and the file that names it

/** @typedef {keyof typeof NOUNS} Kind */

/** @param {Kind} kind @param {string} [name] */
const routeOf = (kind, name) => (name ? `${kind}s/${encodeURIComponent(name)}` : 'stage');

/** A zip's last record counts its files. @param {Blob} zip */
const filesIn = async zip =>
	new DataView(await zip.slice(-12, -10).arrayBuffer()).getUint16(0, true);

/** @param {Connection} connection @param {Kind} kind @param {string} [name] */
async function plainFile(connection, kind, name) {
	if (kind === 'show') return (await connection.fetch(routeOf(kind, name))).blob();
	const reply = await connection.send({cmd: `${kind}.get`, name});
	return new Blob([JSON.stringify(reply[kind], null, 2), '\n'], {type: 'application/json'});
}

/**
 * As a bundle; or as its own JSON, which can be edited, if it needs no other file.
 * @param {Connection} connection @param {Kind} kind
 * @param {string} [name] Left out, it is the live scene.
 */
export async function takeAway(connection, kind, name) {
	try {
		const zip = await (await connection.fetch(`bundles/${routeOf(kind, name)}`)).blob();
		const stem = name ?? 'design';
		if ((await filesIn(zip)) > BARE_BUNDLE_FILES) download(`${stem}.zip`, zip);
		else download(`${stem}.json`, await plainFile(connection, kind, name));
	} catch (error) {
		complain(error);
	}
}

/** @param {Connection} connection @param {string} route @param {File} body */
const put = async (connection, route, body) =>
	(await connection.fetch(route, {method: 'PUT', body})).json();

/** @param {File} file @param {ArrayBuffer} bytes */
function textOf(file, bytes) {
	try {
		return new TextDecoder('utf-8', {fatal: true}).decode(bytes);
	} catch (cause) {
		throw new Error(`“${file.name}” is not in UTF-8. Save it again as that.`, {cause});
	}
}

/** The server parses it, and can say where a slip is. @param {string} text */
function kindOf(text) {
	if (/"(cues|playlist)"\s*:/.test(text)) return 'show';
	if (/"(objects|stage)"\s*:/.test(text)) return 'scene';
	return /"effect"\s*:/.test(text) ? 'preset' : null;
}

/**
 * @param {App} app @param {File} file @param {Kind} usual
 * @returns {Promise<Message | null>} With its `kind` and `name`; null if the user thinks better.
 */
async function store({connection, playback, stored}, file, usual) {
	const bytes = await file.arrayBuffer();
	if (new TextDecoder().decode(bytes.slice(0, 2)) === 'PK') return put(connection, 'bundles', file);
	const text = textOf(file, bytes);
	const [kind, name] = [kindOf(text) ?? usual, stemOf(file)];
	const isLoaded = kind === 'show' && name === playback.status?.name;
	const note = isLoaded ? 'This show is loaded, so the stage changes with it at once.' : undefined;
	if (!(await mayReplace(name, stored.names(kind), note))) return null;
	await connection.send({cmd: 'ping'}); // the question may have outlasted the connection
	const reply = await (kind === 'show'
		? put(connection, routeOf(kind, name), file)
		: connection.send({cmd: `${kind}.save`, name, [kind]: text}));
	return {...reply, kind};
}

/**
 * It only stores the file, since the stage may have an audience.
 * @param {App} app @param {string} label @param {Kind} usual
 */
export function importButton(app, label, usual) {
	const accept = '.json,.zip,application/json,application/zip';
	return fileButton(app.connection, {label, icon: 'upload', accept}, async file => {
		const reply = await store(app, file, usual);
		if (!reply) return;
		const what = `the ${NOUNS[/** @type {Kind} */ (reply.kind)]} “${reply.name}”`;
		const warnings = warningsIn(reply);
		if (warnings) warn(`Stored ${what}, but:\n${warnings}`);
		else tell(`${label}ed ${what}`);
	});
}

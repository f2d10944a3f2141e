// The stored shows: load, upload, download, and begin or record a new one.
import {recordButton} from '../../recording.js';
import {button} from '../../ui/button.js';
import {askName} from '../../ui/dialog.js';
import {h} from '../../ui/dom.js';
import {once} from '../../ui/slip.js';
import {library} from '../library.js';
import {importButton} from '../transfer.js';

/** @param {App} app @param {(isNew: boolean) => void} loaded */
export function showLibrary(app, loaded) {
	const {editor, playback, stored} = app;

	/** @param {string} name */
	async function open(name) {
		if (!(await playback.mayInterrupt(`Stop this show and load “${name}”?`, 'Load'))) return;
		if (await editor.run({cmd: 'show.load', name})) loaded(false);
	}

	async function begin() {
		if (!(await playback.mayInterrupt('Stop this show and begin another?', 'Begin'))) return;
		const name = await askName('New show', () => stored.names('show'), 'Create');
		if (!name || !(await editor.run({cmd: 'show.save', name, show: {cues: []}}))) return;
		const reply = await editor.run({cmd: 'show.load', name});
		if (!reply) return;
		playback.hear(reply);
		loaded(true);
	}

	/** @param {string} name */
	function caution(name) {
		if (name !== playback.status?.name) return undefined;
		const state = playback.underway ? 'running' : 'loaded';
		return `This show is ${state}. It stays so until another is loaded, and is then gone.`;
	}
	return h(
		'div',
		{class: 'scroller stack'},
		h(
			'div',
			{class: 'row quiet'},
			button('New', once(begin), {icon: 'plus'}),
			importButton(app, 'Upload', 'show'),
			recordButton(app),
		),
		library(app, {kind: 'show', empty: 'There is no show yet.', open, caution}),
	);
}

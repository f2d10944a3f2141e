// Whole scenes and single presets: save, load, export and import.
import {button} from '../ui/button.js';
import {askName} from '../ui/dialog.js';
import {h, section} from '../ui/dom.js';
import {once} from '../ui/slip.js';
import {tell} from '../ui/toast.js';
import {library} from './library.js';
import {importButton, takeAway} from './transfer.js';

const FADE_SECONDS = 1;

/** @type {Panel} */
export const designs = {
	label: 'Designs',
	icon: 'designs',
	build(app) {
		const {connection, editor, playback, selection, stored} = app;

		/**
		 * @param {string} label @param {Command} command
		 * @param {string} question @param {string} verb
		 */
		async function replace(label, command, question, verb) {
			if (await playback.mayInterrupt(`${question} while the show is on?`, verb))
				await editor.replaceScene(label, {...command, duration: FADE_SECONDS});
		}
		const clear = () => replace('clear the stage', {cmd: 'clear'}, 'Clear the stage', 'Clear');

		async function save() {
			const name = await askName('Save this design', () => stored.names('scene'));
			if (name && (await editor.run({cmd: 'scene.save', name}))) tell(`Saved “${name}”`);
		}

		const scenes = library(app, {
			kind: 'scene',
			empty: 'Save the stage as it is, and it will be listed here.',
			open: name => replace(`load ${name}`, {cmd: 'scene.load', name}, `Load “${name}”`, 'Load'),
		});
		const presets = library(app, {
			kind: 'preset',
			empty: 'Tune an object, then press Preset.',
			async open(preset) {
				const effect = stored.list('preset').find(({name}) => name === preset)?.effect;
				selection.choose(await editor.spawn({effect, preset}));
			},
		});
		const exportLive = once(() => takeAway(connection, 'scene'));
		return {
			body: [
				h(
					'div',
					{class: 'row quiet'},
					importButton(app, 'Import', 'scene'),
					button('Export', exportLive, {icon: 'download'}),
				),
				section('Designs', scenes),
				section('Presets', presets),
			],
			foot: [
				button('Clear stage', once(clear), {icon: 'trash'}),
				button('Save', once(save), {icon: 'save', class: 'primary'}),
			],
			open: () => stored.read(),
		};
	},
};

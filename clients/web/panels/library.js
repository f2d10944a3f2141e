// A list of stored things, each of which can be opened, downloaded and deleted.
import {button, iconButton} from '../ui/button.js';
import {confirm} from '../ui/dialog.js';
import {fill, h, whenChanged} from '../ui/dom.js';
import {once, settle} from '../ui/slip.js';
import {takeAway} from './transfer.js';

/**
 * @param {App} app
 * @param {object} list
 * @param {'show' | 'scene' | 'preset'} list.kind
 * @param {string} list.empty What to say when there is none.
 * @param {(name: string) => unknown} list.open
 * @param {(name: string) => string | undefined} [list.caution] More to say before deleting it.
 */
export function library({connection, editor, stored}, {kind, empty, open, caution}) {
	const element = h('ul', {class: 'library', 'data-empty': empty});

	/** @param {string} name */
	async function discard(name) {
		if (await confirm(`Delete “${name}”?`, 'Delete', caution?.(name)))
			await editor.run({cmd: `${kind}.delete`, name});
	}

	/** @param {{name: string, built_in?: boolean}} entry */
	const row = ({name, built_in}) =>
		h(
			'li',
			{class: 'row'},
			button(
				name,
				once(() => open(name)),
			),
			!built_in &&
				iconButton(
					'trash',
					`Delete ${name}`,
					once(() => discard(name)),
				),
			iconButton(
				'download',
				`Download ${name}`,
				once(() => takeAway(connection, kind, name)),
			),
		);

	const lay = whenChanged((/** @type {Parameters<typeof row>[0][]} */ entries) => {
		fill(element, ...entries.map(row));
		settle(element); // another phone may have moved a row under the finger
	});
	const update = () => lay(stored.list(kind).map(({name, built_in}) => ({name, built_in})));
	stored.changed.listen(update);
	update();
	return element;
}

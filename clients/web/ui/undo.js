// Undo and redo, as buttons and as keys.
import {iconButton} from './button.js';
import {isAsking} from './dialog.js';
import {tell} from './toast.js';

/** @param {EditHistory} history @param {'back' | 'forth'} way */
async function travel(history, way) {
	const label = await history.travel(way);
	if (label) tell(`${way === 'back' ? 'Undone' : 'Redone'}: ${label}`);
}

/** @param {EditHistory} history @param {'back' | 'forth'} way @param {string} label */
export function undoButton(history, way, label) {
	const element = iconButton(way === 'back' ? 'undo' : 'redo', label, () => travel(history, way));
	const update = () =>
		(element.disabled = (way === 'back' ? history.done : history.undone).length === 0);
	history.changed.listen(update);
	update();
	return element;
}

/** @param {EditHistory} history */
export function listenForUndo(history) {
	document.addEventListener('keydown', event => {
		const typing = document.activeElement?.matches('textarea, input:not([type])');
		if (typing || event.key.toLowerCase() !== 'z' || !(event.ctrlKey || event.metaKey)) return;
		event.preventDefault();
		if (!isAsking()) travel(history, event.shiftKey ? 'forth' : 'back');
	});
}

// Paints the server's preview.
import {h} from '../ui/dom.js';
import {watchFrames} from './frames.js';

/**
 * @param {Connection} connection
 * @param {(aspect: number) => void} reshape Called when the picture's aspect is known, or changes.
 * @returns {{canvas: HTMLCanvasElement, glow: HTMLCanvasElement}} `glow` is a tiny copy of it.
 */
export function preview(connection, reshape) {
	const canvas = h('canvas', {class: 'preview', width: 0, height: 0});
	const glow = h('canvas', {class: 'glow', width: 32, height: 18});
	watchFrames(connection, 'preview', frame => {
		const {width, height} = frame;
		if (width !== canvas.width || height !== canvas.height) {
			Object.assign(canvas, {width, height});
			reshape(width / height);
		}
		canvas.getContext('2d')?.drawImage(frame, 0, 0);
		glow.getContext('2d')?.drawImage(frame, 0, 0, glow.width, glow.height);
	});
	return {canvas, glow};
}

// The fire alone, for a spare screen or as a browser source in OBS. The token stays in the address.
import {Connection} from '../connection.mjs';
import {watchFrames} from '../stage/frames.js';
import {keyer} from './keyer.js';

const canvas = /** @type {HTMLCanvasElement} */ (document.querySelector('canvas'));
const notice = /** @type {HTMLElement} */ (document.querySelector('p'));
const query = new URLSearchParams(location.search);
const alpha = ['1', 'true'].includes(query.get('alpha') ?? '');
document.documentElement.classList.toggle('opaque', !alpha);

let onAir = false;
/** Once there has been a picture an audience may be looking, and gets no words. */
const tell = (text = '') => (notice.textContent = onAir ? '' : text);
addEventListener('error', ({error}) => tell(error?.message));

/** @param {ImageBitmap} frame */
function paintOpaque(frame) {
	const {width, height} = frame;
	if (width !== canvas.width || height !== canvas.height) Object.assign(canvas, {width, height});
	canvas.getContext('2d', {alpha: false})?.drawImage(frame, 0, 0);
}
const paint = alpha ? keyer(canvas) : paintOpaque;

const connection = new Connection(new URL('.', location.href), {token: query.get('token') ?? ''});
watchFrames(connection, alpha ? 'keyfill' : 'picture', frame => {
	paint(frame);
	canvas.hidden = connection.status !== 'open';
	onAir = true;
	tell();
});
connection.on('status', status => {
	if (status !== 'open') canvas.hidden = true; // a frozen flame would be worse than none
	if (status === 'closed')
		tell(
			'The token is wrong, or has been changed. Share, on the operator’s page, has the address.',
		);
	else if (connection.role === 'guest') tell('A guest’s token cannot use this page.');
	else tell(connection.refusal?.message);
});

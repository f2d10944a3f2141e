// Decodes the server's frames, newest only, and asks for none while the page is hidden.

/**
 * @param {Connection} connection
 * @param {'preview' | 'picture' | 'keyfill'} topic
 * @param {(frame: ImageBitmap) => void} paint The frame is only lent.
 */
export function watchFrames(connection, topic, paint) {
	/** @type {ArrayBuffer | null} */
	let waiting = null;
	let painting = false;

	/** @param {ImageBitmap} frame */
	function lend(frame) {
		paint(frame);
		frame.close();
	}

	connection.on('preview', async (/** @type {ArrayBuffer} */ jpeg) => {
		waiting = jpeg;
		if (painting) return;
		painting = true;
		while (waiting) {
			const blob = new Blob([waiting], {type: 'image/jpeg'});
			waiting = null;
			await createImageBitmap(blob).then(lend, console.error);
		}
		painting = false;
	});

	const watch = () => connection.subscribe(topic, !document.hidden).catch(console.error);
	document.addEventListener('visibilitychange', watch);
	watch();
}

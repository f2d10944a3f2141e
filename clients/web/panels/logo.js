// Stores a picture from the device as an asset.
import {warningsIn} from '../model/editor.js';
import {h} from '../ui/dom.js';
import {stemOf} from '../ui/files.js';
import {warn} from '../ui/toast.js';

/** @type {Record<string, string | undefined>} */
const EXTENSIONS = {'image/png': 'png', 'image/jpeg': 'jpg', 'image/svg+xml': 'svg'};
const SENT_AS_IS_BYTES = 2 << 20;
const LONGEST_SIDE = 2048;

/**
 * The browser reads what the server does not, such as HEIC and AVIF, and turns a photo upright.
 * @param {File} file
 * @returns {Promise<Blob>}
 */
async function redrawn(file) {
	const image = h('img', {src: URL.createObjectURL(file)});
	await image
		.decode()
		.catch(() => {
			throw new Error(`This browser cannot read “${file.name}”. Save it as PNG, JPEG or SVG.`);
		})
		.finally(() => URL.revokeObjectURL(image.src));

	const scale = Math.min(1, LONGEST_SIDE / Math.max(image.width, image.height));
	const canvas = h('canvas', {
		width: Math.ceil(image.width * scale),
		height: Math.ceil(image.height * scale),
	});
	canvas.getContext('2d')?.drawImage(image, 0, 0, canvas.width, canvas.height);
	const isPhoto = /jpeg|hei[cf]/.test(file.type);
	return new Promise((resolve, reject) =>
		canvas.toBlob(
			blob =>
				blob ? resolve(blob) : reject(new Error(`“${file.name}” is too large for this browser.`)),
			isPhoto ? 'image/jpeg' : 'image/png',
		),
	);
}

/**
 * Never replaces an asset: an iPhone calls many photos "image.jpg".
 * @param {Connection} connection
 * @param {File} file
 * @returns {Promise<string>} The asset's name.
 */
export async function uploadPicture(connection, file) {
	const compressed = /\.svgz$/i.test(file.name);
	const drawing = compressed || file.type === 'image/svg+xml';
	const asIs = drawing || (EXTENSIONS[file.type] && file.size <= SENT_AS_IS_BYTES);
	const body = asIs ? file : await redrawn(file);
	const extension = compressed ? 'svgz' : EXTENSIONS[body.type];

	const {assets} = await connection.send({cmd: 'asset.list'});
	const taken = new Set(assets.map((/** @type {Message} */ {name}) => name));
	let name = `${stemOf(file)}.${extension}`;
	for (let n = 2; taken.has(name); n++) name = `${stemOf(file)}-${n}.${extension}`;

	const reply = await connection.fetch(`assets/${encodeURIComponent(name)}`, {method: 'PUT', body});
	const warnings = warningsIn(await reply.json());
	if (warnings) warn(warnings);
	return name;
}

// The server's messages, as they are put to someone who has never seen the protocol.

/** Advice in these terms is for programs. */
const PROTOCOL = /`|PUT \/|\{"|": (true|false)/;

/** @param {string} message */
export function plainly(message) {
	const [cause, ...advice] = message.replace(/ \(and \d+ more, which .*\)$/, '').split('; ');
	return [cause.replaceAll('`', ''), ...advice.filter(part => !PROTOCOL.test(part))]
		.join('; ')
		.replace(/^[a-z]+ /, word => word[0].toUpperCase() + word.slice(1));
}

/** One of a file's `faults` or `warnings`. @param {Message} fault */
export function lineOf({line, column, cue: inFile, number, message}, placed = true) {
	const cue = placed ? inFile : (number ?? inFile);
	const place = [placed && line && `line ${line}, column ${column}`, cue && `cue ${cue}`];
	return plainly([place.filter(Boolean).join(', '), message].filter(Boolean).join(': '));
}

/** @param {any} error */
export function wordsOf(error) {
	if (error?.faults?.length > 1)
		return error.faults.map((/** @type {Message} */ fault) => lineOf(fault)).join('\n');
	return plainly(error instanceof Error ? error.message : String(error));
}

import {tell} from '../ui/toast.js';

const SECONDS = 3;

/** The fields of a `spawn` by a tap, after saying why if it will not last. @param {App} app */
export function lifetimeOfTap({playback}) {
	if (!playback.wantsPassingFires) return {};
	tell('During a show a tap’s fire soon goes out. Light makes one that stays.');
	return {lifetime: SECONDS};
}

// Takes back, or makes again, a change to the whole scene, and leaves what others have done since.
import {STAGE} from './mirror.js';
import {remodulation} from './modulator.js';

const FOLLOWERS = ['set', 'morph', 'steer', 'move', 'ignite'];

/** @param {string} name @param {Message} object As a scene has it. @param {number} duration */
function lighting(name, object, duration) {
	const fields = Object.entries(object).filter(([key]) => !FOLLOWERS.includes(key));
	return [
		{cmd: 'spawn', name, ...Object.fromEntries(fields), duration, replace: true},
		...FOLLOWERS.flatMap(cmd => [object[cmd] ?? []].flat().map(step => ({cmd, name, ...step}))),
	];
}

/**
 * @param {Message} from The scene as the change left it.
 * @param {Message} to
 * @param {Mirror} mirror
 * @param {number} duration
 * @returns {Command}
 */
export function sceneSwap(from, to, mirror, duration) {
	const isOurs = (/** @type {string} */ name) => Object.hasOwn(from.objects, name);
	const differs = (/** @type {[string, unknown]} */ [param, value]) =>
		String(value) !== String(from.stage[param]);
	const params = Object.fromEntries(Object.entries(to.stage).filter(differs));
	const commands = [
		...[...mirror.objects.keys()].filter(isOurs).map(name => ({cmd: 'remove', name, duration})),
		...Object.entries(to.objects)
			.filter(([name]) => isOurs(name) || !mirror.objects.has(name))
			.flatMap(([name, object]) => lighting(name, object, duration)),
		{cmd: 'set', name: STAGE, params, duration},
		...remodulation(STAGE, from.modulate ?? [], to.modulate ?? []),
	];
	return {cmd: 'batch', commands};
}

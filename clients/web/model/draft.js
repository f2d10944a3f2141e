// What the next tap, stroke or press of Light will make.

/** Whatever its preset says, a mask is in register only here. */
export const IN_REGISTER = {position: [0, 0, 0], scale: 1, rotation: [0, 0, 0]};

/** A mask, or a camera's picture. @param {Shape | null} shape */
export const liesInRegister = shape => Boolean(shape?.frame) || shape?.type === 'video';

export class Draft {
	/** @type {Look} */
	look;
	/** @type {Shape | null} Null leaves the shape to the look. */
	shape = null;

	/** @param {Catalog} catalog */
	constructor(catalog) {
		this.look = {effect: effectNames(catalog)[0]};
	}

	/** The fields of a `spawn`. @returns {Message} */
	get fields() {
		if (liesInRegister(this.shape)) return {...this.look, shape: this.shape, params: IN_REGISTER};
		return this.shape ? {...this.look, shape: this.shape} : {...this.look};
	}
}

/** @param {object} table @param {string[]} first Those to put first, where it has them. */
export function keysOf(table, first) {
	return [...new Set([...first.filter(key => key in table), ...Object.keys(table)])];
}

/** @param {Catalog} catalog */
export const effectNames = catalog =>
	keysOf(catalog.effects, ['blaze', 'flame', 'torch', 'sparks', 'smoke']);

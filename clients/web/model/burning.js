// Which objects `ignite` and `douse` act on.

/** @param {{params: Params} | undefined} thing An object or a preset. */
export const isFlammable = thing => thing?.params.flammable > 0;

/** @param {SceneObject | undefined} object */
export const isTorch = object => object?.effect === 'torch';

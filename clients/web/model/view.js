import {clamp} from './taper.js';

/** The part of the stage's plane that the picture shows, which on a wall is only a part. */
export class View {
	aspect = 16 / 9;
	/** @type {Point} */
	centre = [0, 0];
	#half = 1;

	/** @param {Connection} connection */
	constructor(connection) {
		connection.on('stats', ({width, height, wall = {width, height, x: 0, y: 0}}) => {
			this.centre = [
				(2 * wall.x + width - wall.width) / wall.height,
				(wall.height - 2 * wall.y - height) / wall.height,
			];
			this.#half = height / wall.height;
		});
	}

	/** Half its width, and half its height. */
	get half() {
		return [this.#half * this.aspect, this.#half];
	}

	/** Its bottom left corner, width and height. */
	get bounds() {
		const {centre, half} = this;
		return [centre[0] - half[0], centre[1] - half[1], 2 * half[0], 2 * half[1]];
	}

	/**
	 * The nearest place that is at least `margin` inside it, across and up.
	 * @param {number[]} at
	 * @returns {Point}
	 */
	within(at, margin = [0, 0]) {
		const [x, y] = this.half.map((half, i) => {
			const room = Math.max(half - margin[i], 0);
			return clamp(at[i], this.centre[i] - room, this.centre[i] + room);
		});
		return [x, y];
	}
}

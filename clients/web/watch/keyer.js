// Paints a frame that has its fill on the left and its key on the right, as one with alpha.

const VERTEX = `
	attribute vec2 corner;
	varying vec2 at;
	void main() {
		at = vec2(0.25, -0.5) * corner + vec2(0.25, 0.5);
		gl_Position = vec4(corner, 0.0, 1.0);
	}`;

// JPEG can leave the fill a little brighter than its key, and no browser promises to show that.
const FRAGMENT = `
	precision highp float;
	uniform sampler2D frame;
	varying vec2 at;
	void main() {
		vec3 fill = texture2D(frame, at).rgb;
		float key = texture2D(frame, at + vec2(0.5, 0.0)).g;
		gl_FragColor = vec4(fill, max(max(key, fill.r), max(fill.g, fill.b)));
	}`;

/** @param {WebGLRenderingContext} gl */
function prepare(gl) {
	const program = gl.createProgram();
	for (const [type, source] of /** @type {const} */ ([
		[gl.VERTEX_SHADER, VERTEX],
		[gl.FRAGMENT_SHADER, FRAGMENT],
	])) {
		const shader = /** @type {WebGLShader} */ (gl.createShader(type));
		gl.shaderSource(shader, source);
		gl.compileShader(shader);
		gl.attachShader(program, shader);
	}
	gl.linkProgram(program);
	gl.useProgram(program);
	gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
	gl.bufferData(gl.ARRAY_BUFFER, new Float32Array([-1, -1, 3, -1, -1, 3]), gl.STATIC_DRAW);
	gl.enableVertexAttribArray(0);
	gl.vertexAttribPointer(0, 2, gl.FLOAT, false, 0, 0);
	gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
	gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.NEAREST);
	gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, gl.NEAREST);
	gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_S, gl.CLAMP_TO_EDGE);
	gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_T, gl.CLAMP_TO_EDGE);
}

/** @param {HTMLCanvasElement} canvas @returns {(frame: ImageBitmap) => void} */
export function keyer(canvas) {
	const gl = canvas.getContext('webgl', {antialias: false, depth: false});
	if (!gl) throw new Error('alpha=1 needs WebGL, which this browser has switched off.');
	prepare(gl);
	canvas.addEventListener('webglcontextlost', event => event.preventDefault()); // or it is for good
	canvas.addEventListener('webglcontextrestored', () => prepare(gl));
	return frame => {
		const [width, height] = [frame.width / 2, frame.height];
		if (width !== canvas.width || height !== canvas.height) Object.assign(canvas, {width, height});
		gl.viewport(0, 0, width, height);
		gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, frame);
		gl.drawArrays(gl.TRIANGLES, 0, 3);
	};
}

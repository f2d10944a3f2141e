// The types that several modules share, by the names that their JSDoc uses. It is not served.

type Connection = import('./connection.mjs').Connection;
type Command = import('./connection.mjs').Command;
type Message = import('./connection.mjs').Message;
type Mirror = import('./model/mirror.js').Mirror;
type Calibration = import('./model/calibration.js').Calibration;
type Camera = import('./model/camera.js').Camera;
type CueEditor = import('./model/cue_editor.js').CueEditor;
type EditHistory = import('./model/history.js').History;
type View = import('./model/view.js').View;
type IconName = import('./ui/icon.js').IconName;

/** What every part of the operator's page is given. */
interface App {
	connection: Connection;
	catalog: Catalog;
	mirror: Mirror;
	editor: import('./model/editor.js').Editor;
	selection: import('./model/selection.js').Selection;
	draft: import('./model/draft.js').Draft;
	composer: import('./model/composer.js').Composer;
	history: EditHistory;
	lights: import('./model/lights.js').Lights;
	inputs: import('./model/inputs.js').Inputs;
	playback: import('./model/playback.js').Playback;
	stored: import('./model/stored.js').Stored;
	view: View;
}

/** The reply to `describe`. */
interface Catalog {
	version: string;
	effects: Record<string, Effect>;
	stage: Record<string, Spec>;
	shapes: Record<string, {help: string; fields: Record<string, Spec>}>;
	commands: Record<string, {fields: Record<string, Spec>}>;
	limits: Record<string, number>;
}

interface Effect {
	help: string;
	bursts: boolean;
	shape: Shape;
	main: string[];
	params: Record<string, Spec>;
	presets: Record<string, {help: string; shape: Shape; params: Params}>;
}

/** A parameter, or a field of a shape. */
interface Spec {
	type: string;
	default: any;
	min: number;
	max: number;
	unit?: string;
	group?: string;
	help?: string;
	choices?: string[];
	/** These two are the page's own: a fader's course, and what to call the parts of a vector. */
	taper?: Taper;
	axes?: string[];
}

type Params = Record<string, any>;
type Shape = {type: string} & Record<string, any>;
type SceneObject = {
	effect: string;
	shape: Shape;
	params: Params;
	move?: object | null;
	modulate?: Modulator[];
	/** From the server's `shapes`: before its position, rotation and scale. None until it is baked. */
	bounds?: {min: number[]; max: number[]} | null;
	/** Known to have been spawned with a short lifetime. */
	brief?: boolean;
	/** The last text that it was seen to have as its shape. */
	lettering?: Shape;
	/** How long its last morph took, which a cue that takes that in should keep. */
	morphSeconds?: number;
};
type Modulator = {
	param: string;
	signal: string | {type: string; rate?: number; phase?: number} | null;
	amount?: number | number[];
	attack?: number;
	release?: number;
};
/** A parameter of an object, or of the stage, that a signal can drive. */
type Driven = {name: string; param: string; spec: Spec};
/** Where a show lies in the timecode that it follows. */
type TimecodeBase = {start: string; fps: number};
type Look = {effect: string; preset?: string};
type Timer = ReturnType<typeof setTimeout> | undefined;

/** A place in the picture: y from -1 to 1 upward, and x by its aspect. */
type Point = [number, number];

/** An upright box in the picture. */
type Box = {centre: number[]; half: number[]};

interface Panel {
	label: string;
	icon: IconName;
	/** Left out, it is always there. */
	wanted?(app: App): boolean;
	build(app: App): {
		/** What scrolls. */
		body: Node[];
		/** What stays under the thumb. */
		foot?: Node[];
		/** Called when it comes into sight, and then after each reconnection. */
		open?(): unknown;
		/** False until `open` has read what it shows. Left out, there is nothing to wait for. */
		known?(): boolean;
		/** Called while it is in sight, when the scene, the selection or the store changes. */
		update?(): void;
	};
}

/** What fingers on the stage do. */
interface Tool {
	label: string;
	icon: IconName;
	hint: string;
	/** Every finger that is down, at each change. `dragging` is false while it may still be a tap. */
	touch(fingers: Point[], dragging: boolean): void;
	/**
	 * A tap beside the picture comes as the nearest place in it, and not `inside`.
	 * Without this, Enter comes to `touch` as a finger that lifts at once.
	 */
	tap?(at: Point, inside: boolean): void;
	/** The system has taken a finger away. A `touch` without it follows. */
	cancel?(): void;
	/** The wheel, + or -. */
	zoom?(factor: number): void;
	/** What to draw over the picture; see stage/marks.js. */
	marks(): string;
}

/** A change that goes on under a finger. `end` waits until the mirror shows the last value. */
type Gesture<T> = {send(value: T): void; end(): Promise<void>};

/** Where a control's value is read, and how it is changed. */
type Binding = {get(): any; begin(): Gesture<any>};

/** What a widget calls: `change` for each new value, and `finish` when the user lets go. */
type Edit<T> = {change(value: T): void; finish(): void};
type Widget<T> = {element: HTMLElement; show(value: T): void};
type Control = {element: HTMLElement; update(): void};

/** From a fader's travel, 0 to 1, to a value and back. */
type Taper = {value(travel: number): number; travel(value: number): number};

/** What is false or empty is left out. */
type Child = Node | string | null | undefined | false;

// Every panel, in the order of the tabs. To add one, write a module like these and list it here.
import {create} from './create.js';
import {designs} from './designs.js';
import {lights} from './lights.js';
import {share} from './share.js';
import {show} from './show/index.js';
import {smoke} from './smoke.js';
import {tune} from './tune.js';
import {wall} from './wall.js';

/** @type {Panel[]} */
export const panels = [create, tune, smoke, show, designs, wall, lights, share];

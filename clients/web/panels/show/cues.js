// A show's cues, a page at a time, following the one that is next.
import {button} from '../../ui/button.js';
import {fill, h} from '../../ui/dom.js';
import {cueRow} from './cue_row.js';

const PAGE_CUES = 100;

/** @param {App} app @param {CueEditor} cues @param {(listed: Message) => unknown} choose */
export function cueList(app, cues, choose) {
	const {playback} = app;
	const list = h('ol', {class: 'cues', 'data-empty': 'This show has no cues yet.'});
	const earlier = button('Earlier cues', () => load(page - 1), {class: 'wide'});
	const later = button('Later cues', () => load(page + 1), {class: 'wide'});
	const element = h('div', {class: 'scroller'}, earlier, list, later);
	/** @type {Message[]} */
	let listed = [];
	let page = 0;
	let [edition, followed] = ['', ''];

	/** The focus stays with its cue, wherever that has gone. */
	function lay() {
		const focused = list.contains(document.activeElement) ? document.activeElement : null;
		const place = [...(focused?.parentElement?.children ?? [])].findIndex(part => part === focused);
		const id = focused?.parentElement?.dataset.id;
		fill(list, ...listed.map(cue => cueRow(app, cues, cue, () => choose(cue))));
		const again = list.querySelector(`[data-id="${id}"]`)?.children[place];
		if (again instanceof HTMLElement) again.focus({preventScroll: true});
	}

	/** @param {number} wanted */
	async function load(wanted, follows = false) {
		page = wanted;
		const reply = await cues.list({from: page * PAGE_CUES + 1, count: PAGE_CUES}).catch(() => null);
		if (!reply) return void (edition = '');
		listed = reply.cues;
		if (listed.length === 0 && page > 0) return load(0);
		earlier.hidden = wanted === 0;
		later.hidden = (wanted + 1) * PAGE_CUES >= reply.total;
		lay();
		mark(follows);
	}

	/** The next cue comes first where there is no room for both. @param {boolean} follows */
	function mark(follows) {
		const {current, next} = playback.status ?? {};
		for (const item of list.querySelectorAll('li')) {
			item.setAttribute('aria-current', String(item.value === current?.cue));
			item.classList.toggle('next', item.value === next?.cue);
		}
		const [now, then] = ['[aria-current=true]', '.next'].map(kind =>
			list.querySelector(`li${kind}`),
		);
		const [top, last] = [now ?? then, then ?? now];
		if (!follows || !(top instanceof HTMLElement && last instanceof HTMLElement)) return;
		const lowest = last.offsetTop + last.offsetHeight - element.clientHeight;
		element.scrollTop = Math.min(Math.max(top.offsetTop, lowest), last.offsetTop);
	}

	new ResizeObserver(() => mark(true)).observe(element);

	return {
		element,
		/** An edit leaves the list where it is. @param {boolean} afresh */
		follow(afresh) {
			const {revision, loaded, current, next} = playback.status ?? {};
			const [key, place] = [
				`${revision} ${playback.editing}`,
				`${loaded} ${current?.id} ${next?.id}`,
			];
			const moved = afresh || (place !== followed && !(playback.editing && playback.guardsSeeks));
			const wanted = moved ? Math.floor((((next ?? current)?.cue ?? 1) - 1) / PAGE_CUES) : page;
			if (afresh || key !== edition || wanted !== page) load(wanted, moved);
			else mark(moved);
			[edition, followed] = [key, place];
		},
	};
}

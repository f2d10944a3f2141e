// What the server hears and sees. Its meters are sent only while one that shows them is in sight.

export class Inputs {
	/** @type {Message} The last `signals`, as a reply or an event. */
	latest = {signals: {}, levels: {}, sources: []};

	#connection;
	/** @type {WeakMap<Element, () => void>} */
	#painters = new WeakMap();
	/** @type {Set<Element>} */
	#inSight = new Set();
	#subscribed = false;
	#observer = new IntersectionObserver(entries => {
		for (const {target, isIntersecting} of entries)
			this.#inSight[isIntersecting ? 'add' : 'delete'](target);
		this.#subscribe();
	});

	/** @param {Connection} connection */
	constructor(connection) {
		this.#connection = connection;
		connection.on('signals', news => this.#hear(news));
		connection.on('status', status => {
			// A meter that stood still would pass for a live one.
			this.#hear({...this.latest, signals: {}, levels: {}});
			if (status === 'open') this.read();
		});
		document.addEventListener('visibilitychange', () => this.#subscribe());
	}

	async read() {
		const reply = await this.#connection.send({cmd: 'signals'}).catch(() => null);
		if (reply) this.#hear(reply);
	}

	/** @param {'audio' | 'video'} kind @returns {string[]} */
	sources(kind) {
		/** @type {Message[]} */
		const all = this.latest.sources;
		return all.filter(source => source.kind === kind).map(({name}) => name);
	}

	/** Calls `paint` for each news while the element is in sight. */
	watch(/** @type {Element} */ element, /** @type {() => void} */ paint) {
		this.#painters.set(element, paint);
		this.#observer.observe(element);
	}

	/** @param {Message} news */
	#hear(news) {
		this.latest = news;
		for (const element of this.#inSight) this.#painters.get(element)?.();
	}

	#subscribe() {
		const wanted = this.#inSight.size > 0 && !document.hidden;
		if (wanted !== this.#subscribed) this.#connection.subscribe('signals', wanted);
		this.#subscribed = wanted;
	}
}

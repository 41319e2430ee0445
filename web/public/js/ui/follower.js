const SLACK_PX = 24;
/** Room above an entry for the mark that says it is new. */
const HEADROOM_PX = 28;

/** Keeps a list scrolled to its newest entry. Only the reader's own scrolling stops it. */
export class Follower {
  #following = true;
  /** @type {number | undefined} The entry whose start stays in view. */
  #from;
  /** Where this left the list; anywhere else is the reader's doing. */
  #top = 0;
  #height = 0;
  #resized = new ResizeObserver(() => this.#fit());
  #woken = () => this.#scroll();

  /**
   * @param {HTMLElement} box
   * @param {object} events
   * @param {() => number | undefined} events.revealed the list has come on show; gives the entry to start from
   * @param {(atEnd: boolean) => void} events.moved
   */
  constructor(box, events) {
    this.box = box;
    this.events = events;
    this.#resized.observe(box);
    document.addEventListener("visibilitychange", this.#woken);
    box.addEventListener("scroll", () => {
      if (box.clientHeight === 0 || box.clientHeight !== this.#height) return;
      if (this.#atEnd) [this.#following, this.#from, this.#top] = [true, undefined, box.scrollTop];
      else if (Math.abs(box.scrollTop - this.#top) > SLACK_PX) this.#following = false;
      events.moved(this.#atEnd);
    });
  }

  /** @param {number} [from] */
  follow(from) {
    this.#from = from;
    this.#scroll();
  }

  resume() {
    this.#following = true;
  }

  toEnd() {
    this.resume();
    this.follow();
    this.box.focus();
  }

  /** @param {number} id Whether the list has been scrolled as far as the end of an entry. */
  hasReached(id) {
    const entry = this.box.querySelector(`[data-entry="${id}"]`);
    if (!(entry instanceof HTMLElement)) return false;
    return entry.offsetTop + entry.offsetHeight < this.box.scrollTop + this.box.clientHeight + SLACK_PX;
  }

  stop() {
    this.#resized.disconnect();
    document.removeEventListener("visibilitychange", this.#woken);
  }

  get #atEnd() {
    return this.box.scrollHeight - this.box.scrollTop - this.box.clientHeight < SLACK_PX;
  }

  #fit() {
    if (this.#height === 0 && this.box.clientHeight > 0)
      [this.#following, this.#from] = [true, this.events.revealed()];
    this.#height = this.box.clientHeight;
    this.#scroll();
    // The mark for what is new is drawn a moment later, and makes the list longer.
    requestAnimationFrame(() => this.#scroll());
  }

  #scroll() {
    if (this.#height === 0 || this.box.clientHeight === 0) return;
    if (this.#following) {
      const start = this.box.querySelector(`[data-entry="${this.#from}"]`);
      this.box.scrollTop =
        start instanceof HTMLElement ? start.offsetTop - HEADROOM_PX : this.box.scrollHeight;
      this.#top = this.box.scrollTop;
    }
    this.events.moved(this.#atEnd);
  }
}

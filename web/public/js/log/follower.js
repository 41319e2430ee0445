const SLACK_PX = 24;

/** Scrolls the log to new entries, but never past the start of a reply or away from a reader's place. */
export class Follower {
  #following = true;
  /** Whether the reply to the latest command is still arriving. */
  #replying = false;
  /** @type {HTMLElement | undefined} */
  #echo;
  #top = 0;
  #resized = new ResizeObserver(() => this.#scroll());

  /**
   * @param {HTMLElement} box
   * @param {(more: boolean) => void} report told whether there is more below
   */
  constructor(box, report) {
    this.box = box;
    this.report = report;
    this.#resized.observe(box);
    box.addEventListener("scroll", () => {
      if (this.#atEnd) this.#following = true;
      else if (box.scrollTop < this.#top - SLACK_PX) this.#following = false;
      report(!this.#atEnd);
    });
  }

  /** @param {boolean} waiting whether a command is unanswered */
  update(waiting) {
    const echo = [.../** @type {NodeListOf<HTMLElement>} */ (this.box.querySelectorAll(".echo"))].at(-1);
    if (echo && echo !== this.#echo) {
      this.#following = this.#replying = true;
      // Otherwise Tab would have to pass every command ever offered.
      for (const button of this.box.querySelectorAll("button")) {
        if (button.compareDocumentPosition(echo) & Node.DOCUMENT_POSITION_FOLLOWING) button.tabIndex = -1;
      }
    }
    this.#echo = echo;
    if (this.#replying || !echo) this.#measureReply();
    this.#scroll();
    if (this.#replying && !waiting) {
      this.#replying = false;
      this.#following = this.#atEnd;
    }
  }

  toEnd() {
    this.#following = true;
    this.#scroll();
    this.box.focus();
  }

  stop() {
    this.#resized.disconnect();
  }

  get #atEnd() {
    return this.box.scrollHeight - this.box.scrollTop - this.box.clientHeight < SLACK_PX;
  }

  /** On a phone the log is a strip, which grows to fit the reply. */
  #measureReply() {
    const last = this.box.lastElementChild;
    if (!(last instanceof HTMLElement)) return;
    const height = last.offsetTop + last.offsetHeight - (this.#echo?.offsetTop ?? 0);
    this.box.parentElement?.style.setProperty("--reply", `${height}px`);
  }

  #scroll() {
    if (this.#following) {
      this.box.scrollTop = this.#replying && this.#echo ? this.#echo.offsetTop - 6 : this.box.scrollHeight;
      this.#top = this.box.scrollTop;
    }
    this.report(!this.#atEnd);
  }
}

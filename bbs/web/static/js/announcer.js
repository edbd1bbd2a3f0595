/** Tells a screen reader what has changed, once the screen has held still. */

const STILL_MS = 350;

export class Announcer {
  /** @type {string[]} */
  #told = [];
  #timer = 0;
  #region;
  #send;

  /** @param {HTMLElement} region a live region. @param {import("./link.js").Send} send */
  constructor(region, send) {
    this.#region = region;
    this.#send = send;
  }

  /** The board is asked what the screen holds only when frames stop, so a game costs nothing. */
  screenChanged() {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#send({ type: "describe" }), STILL_MS);
  }

  /** @param {string[]} lines the board's answer. */
  announce(lines) {
    const fresh = lines.filter((line) => !this.#told.includes(line));
    this.#told = lines;
    if (fresh.length) this.#region.textContent = fresh.join(". ");
  }
}

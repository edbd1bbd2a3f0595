/** Tells a screen reader what has changed on a page, once that has held still. */

const STILL_MS = 350;
const MAX_LINES = 8;
const LINES = "h1, h2, h3, p, blockquote, li, tr, dd, .meter, [role=img]";

/** @param {Element} root @returns {string[]} */
function linesOf(root) {
  return [...root.querySelectorAll(LINES)].flatMap((line) => {
    // These are there to be looked up.
    if (line.closest(".on-request")) return [];
    if (line.matches("dd")) return `${line.previousElementSibling?.textContent}: ${line.textContent}`;
    if (line.matches("tr")) return [...line.children].map((cell) => cell.textContent).join(" ");
    const words = `${line.ariaLabel ?? line.textContent}${line.querySelector("[aria-current]") ? ", chosen" : ""}`;
    return words.split("\n");
  });
}

export class Announcer {
  /** @type {string[]} */
  #told = [];
  #timer = 0;
  #region;
  #page;

  /** @param {HTMLElement} region a live region. @param {HTMLElement} page */
  constructor(region, page) {
    this.#region = region;
    this.#page = page;
  }

  /** For a page that is read out in another way: by moving the focus to it, or by the game's words. */
  skip() {
    clearTimeout(this.#timer);
    this.#told = linesOf(this.#page);
  }

  changed() {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#announce(), STILL_MS);
  }

  #announce() {
    const lines = linesOf(this.#page);
    const fresh = lines.filter((line) => line.trim() && !this.#told.includes(line));
    this.#told = lines;
    if (fresh.length) this.#region.textContent = fresh.slice(-MAX_LINES).join(". ");
  }
}

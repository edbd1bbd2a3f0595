/** Tells a screen reader what has changed on a page, once that has held still. */

const STILL_MS = 350;
const MAX_LINES = 8;
const LINES = "h1, h2, h3, p, blockquote, li, tr, dd, .meter, [role=img]";

/** @param {Node} node @returns {string} its text, less what is only for the eye. */
function spoken(node) {
  if (!(node instanceof Element)) return node.textContent ?? "";
  return node.ariaHidden === "true" ? "" : [...node.childNodes].map(spoken).join("");
}

/** @param {string} line */
function sentence(line) {
  return /[.!?:]["”]?$/.test(line) ? line : `${line}.`;
}

/** @param {Element} root @returns {string[]} */
function linesOf(root) {
  return [...root.querySelectorAll(LINES)].flatMap((line) => {
    // These are there to be looked up.
    if (line.closest(".on-request")) return [];
    if (line.matches("dd")) return `${line.previousElementSibling?.textContent}: ${line.textContent}`;
    if (line.matches("tr")) return [...line.children].map((cell) => cell.textContent).join(" ");
    const words = `${line.ariaLabel ?? spoken(line)}${line.querySelector("[aria-current]") ? ", chosen" : ""}`;
    return words.split("\n");
  });
}

export class Announcer {
  /** @type {string[]} */
  #told = [];
  /** What the game has said since the last announcement, which its own region reads out. */
  #said = "";
  #timer = 0;
  #region;
  #page;

  /** @param {HTMLElement} region a live region. @param {HTMLElement} page */
  constructor(region, page) {
    this.#region = region;
    this.#page = page;
  }

  /** For a page that is read out by moving the focus to it. */
  skip() {
    clearTimeout(this.#timer);
    this.#told = linesOf(this.#page);
    this.#said = "";
    this.#region.textContent = "";
  }

  /** @param {string[]} said */
  changed(said = []) {
    this.#said += said.join("\n");
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#announce(), STILL_MS);
  }

  #announce() {
    const lines = linesOf(this.#page);
    const fresh = lines.filter((line) => line.trim() && !this.#told.includes(line) && !this.#said.includes(line));
    this.#told = lines;
    this.#said = "";
    if (fresh.length) this.#region.textContent = fresh.slice(-MAX_LINES).map(sentence).join(" ");
  }
}

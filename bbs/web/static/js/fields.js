/** A page's field. What is being typed is the browser's, and the board is sent a copy. */

const DRAFT_MS = 400;

export class Field {
  /** @type {HTMLInputElement | HTMLTextAreaElement | null} */
  entry = null;
  /** What the field held when the board and the browser last agreed, or when it was last sent. */
  #agreed = "";
  /** The board's text, as of the last page. */
  #boards = "";
  /** The tap that the field went with, until a page follows from it. */
  #sent = { serial: 0, isDraft: true };
  #timer = 0;
  #root;

  /** @param {HTMLElement} root @param {(act: string) => void} tap */
  constructor(root, tap) {
    this.#root = root;
    // A draft outlasts a dropped line, and tells the board that its caller isn't idle.
    root.addEventListener("input", () => {
      clearTimeout(this.#timer);
      if (this.entry?.type === "password") return;
      this.#timer = setTimeout(() => this.entry && tap(this.entry.dataset.field ?? ""), DRAFT_MS);
    });
  }

  /** @param {string} act @param {number} serial @returns {string | null} the text to go with a tap. */
  textFor(act, serial) {
    clearTimeout(this.#timer);
    if (!this.entry) return null;
    const isDraft = act === this.entry.dataset.field;
    const isAwaited = this.#sent.serial > 0 && !this.#sent.isDraft;
    // Until the board has answered, the field still holds what was sent.
    if (isAwaited && (isDraft || this.entry.value === this.#agreed)) return null;
    this.#sent = { serial, isDraft };
    this.#agreed = this.entry.value;
    return this.entry.value;
  }

  /** Hears that the page has changed. @param {number} serial of the last tap that it follows from.
   * @returns {boolean} whether it has a new field. */
  update(serial) {
    const found = this.#root.querySelector("[data-field]");
    const entry = found instanceof HTMLInputElement || found instanceof HTMLTextAreaElement ? found : null;
    const isNew = entry !== this.entry;
    this.entry = entry;
    if (!entry) return false;
    const boards = entry.dataset.text ?? "";
    if (isNew) entry.value = boards;
    else if (serial < this.#sent.serial) return false;
    else if (this.#sent.serial ? !this.#sent.isDraft : boards !== this.#boards) this.#adopt(entry, boards);
    if (isNew) this.#agreed = boards;
    this.#boards = boards;
    this.#sent = { serial: 0, isDraft: true };
    return isNew;
  }

  /** Takes the board's text, and keeps whatever has been typed after it meanwhile.
   * @param {HTMLInputElement | HTMLTextAreaElement} entry @param {string} boards */
  #adopt(entry, boards) {
    if (!entry.value.startsWith(this.#agreed)) return;
    const text = boards + entry.value.slice(this.#agreed.length);
    if (text !== entry.value) entry.value = text;
    this.#agreed = boards;
  }

  /** A new line's first page answers no tap. @returns {string} what the board may not have. */
  hangUp() {
    this.#sent = { serial: 0, isDraft: true };
    return this.entry && this.entry.type !== "password" ? this.entry.value : "";
  }
}

/** Turns a real keyboard's events, and what a phone's does to a text field, into the board's keys. */

/** @type {Record<string, string>} */
const NAMES = {
  Enter: "enter",
  Escape: "esc",
  Tab: "tab",
  Backspace: "backspace",
  Delete: "delete",
  Insert: "insert",
  ArrowUp: "up",
  ArrowDown: "down",
  ArrowLeft: "left",
  ArrowRight: "right",
  Home: "home",
  End: "end",
  PageUp: "pgup",
  PageDown: "pgdn",
  Clear: "centre",
};
/** There Option types accents and symbols, and the browser keeps no Ctrl key for itself. */
const IS_APPLE = /^(Mac|iP)/.test(navigator.platform);
const MAX_PASTE_LENGTH = 66_000;
/** Kept in the field, so that a phone's backspace always has something to delete. */
const PADDING = " ".repeat(40);

/** Alt is the twin of Ctrl, whose T, W and N no page is given.
 * Ctrl+[ is the twin of Esc, which in full screen is the browser's.
 * @param {KeyboardEvent} event @returns {string | undefined} */
function chordOf({ key, code, ctrlKey, altKey, shiftKey }) {
  if (/^[a-z]$/i.test(key)) return ctrlKey && shiftKey ? undefined : `ctrl+${key.toLowerCase()}`;
  if (altKey && /^[!-~]$/.test(key) && !/^\d$/.test(key)) return key;
  if (key === "[" || code === "BracketLeft") return "esc";
  return code.startsWith("Key") ? `ctrl+${code[3].toLowerCase()}` : undefined;
}

/** @param {KeyboardEvent} event @returns {string | undefined} */
function nameOf(event) {
  const { key, ctrlKey, altKey } = event;
  if (event.metaKey || event.isComposing) return undefined;
  const printable = [...key].length === 1;
  if (printable && event.getModifierState("AltGraph")) return key;
  if (IS_APPLE && altKey && !ctrlKey) return printable ? key : undefined;
  if (ctrlKey || altKey) return chordOf(event);
  // Shift+Tab is the way out of the terminal, for those without a mouse.
  if (event.shiftKey && (key === "Tab" || key === "Insert")) return undefined;
  return printable ? key : /^F([1-9]|10)$/.test(key) ? key.toLowerCase() : NAMES[key];
}

/** What a key is by its place, where that counts for more than what is written on it: in another
 * alphabet, in a row of digits that needs Shift, and in a pad such as WASD.
 * @param {KeyboardEvent} event @param {Letters} letters @returns {string | undefined} */
function placeOf({ key, code, ctrlKey, altKey, metaKey, shiftKey }, { steering, bound }) {
  if (ctrlKey || altKey || metaKey || [...key].length > 1) return undefined;
  if (/^Digit\d$/.test(code)) return shiftKey ? undefined : code[5];
  if (!/^Key[A-Z]$/.test(code)) return undefined;
  const place = code[3].toLowerCase();
  if (place === key.toLowerCase()) return undefined;
  // A letter whose key a pad has taken is found at its own place.
  const isDisplaced = steering.includes(key.toLowerCase()) && bound.includes(place);
  return key > "~" || steering.includes(place) || isDisplaced ? place : undefined;
}

/** The tallest that the window has been, by its width. A keyboard may shrink either viewport.
 * @type {Map<number, number>} */
const tallest = new Map([[innerWidth, innerHeight]]);
addEventListener("resize", () => tallest.set(innerWidth, Math.max(innerHeight, tallest.get(innerWidth) ?? 0)));

/** Whether a phone's own keyboard covers a part of the window. */
export function isKeyboardUp() {
  const height = visualViewport ? visualViewport.height * visualViewport.scale : innerHeight;
  return height < 0.75 * (tallest.get(innerWidth) ?? innerHeight);
}

/** @typedef {{steering: string[], bound: string[]}} Letters those on a pad, and all that work now. */

export class Keyboard {
  /** By each key that is down, the name that it was sent as. @type {Map<string, string>} */
  #down = new Map();
  #value = PADDING;
  #field;
  #send;
  /** The browser's own keys that the board has a use for now. @type {string[]} */
  claimed = [];
  /** @type {Letters} */
  letters = { steering: [], bound: [] };
  releases = false;
  /** Whether text is being typed, and so a key is what is written on it. */
  isTyping = () => false;

  /**
   * @param {HTMLElement} screen has the focus, or holds the field that has.
   * @param {HTMLInputElement} field
   * @param {import("./link.js").Send} send
   * @param {(text: string) => void} complain
   */
  constructor(screen, field, send, complain) {
    this.#field = field;
    this.#send = send;
    this.#empty();
    screen.onkeydown = (event) => this.press(event);
    addEventListener("keyup", ({ code }) => this.#release(code));
    addEventListener("blur", () => this.#down.forEach((_, code) => this.#release(code)));
    field.oninput = () => this.#typed();
    field.onfocus = () => this.#empty();
    document.addEventListener("paste", (event) => {
      if (!screen.contains(document.activeElement)) return;
      event.preventDefault();
      const text = event.clipboardData?.getData("text") ?? "";
      if (text.length <= MAX_PASTE_LENGTH) send({ type: "paste", text });
      else complain(`Nothing was pasted: the limit is ${MAX_PASTE_LENGTH} characters.`);
    });
  }

  /** So that a phone's keyboard neither shows a password nor learns it. @param {boolean} secret */
  set secret(secret) {
    const type = secret ? "password" : "text";
    if (this.#field.type === type) return;
    this.#empty();
    this.#field.type = type;
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    const key = (this.isTyping() ? undefined : placeOf(event, this.letters)) ?? nameOf(event);
    if (!key || (!event.altKey && this.#isTheBrowsers(key))) return;
    event.preventDefault();
    if (this.releases) this.#down.set(event.code, key);
    this.#send({ type: "press", key, held: this.releases });
    this.#empty();
  }

  /** Pasting and copying always are, and reloading is unless the screen has a use for its keys.
   * @param {string} key */
  #isTheBrowsers(key) {
    if (key === "ctrl+c") return getSelection()?.isCollapsed === false;
    if (key === "f5" || key === "ctrl+r") return !this.claimed.includes(key);
    return key === "ctrl+v";
  }

  /** @param {string} code */
  #release(code) {
    const key = this.#down.get(code);
    this.#down.delete(code);
    if (key) this.#send({ type: "release", key });
  }

  /** A phone's keyboard names no keys, and may rewrite a whole word. So compare the texts. */
  #typed() {
    const [was, now] = [[...this.#value], [...this.#field.value]];
    let same = 0;
    while (same < was.length && was[same] === now[same]) same++;
    for (const key of [...was.slice(same).map(() => "backspace"), ...now.slice(same)]) {
      this.#send({ type: "press", key });
    }
    this.#value = this.#field.value;
    if (now.length < PADDING.length / 2) this.#empty();
  }

  #empty() {
    this.#field.value = this.#value = PADDING;
  }
}

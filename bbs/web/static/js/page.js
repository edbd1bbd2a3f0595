/** Finds and wires the parts that the terminal's page and the viewers' pages share. */

/**
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} kind
 * @param {ParentNode} within
 * @returns {T}
 */
export function find(selector, kind, within = document) {
  const found = within.querySelector(selector);
  if (found instanceof kind) return found;
  throw new Error(`the page has no ${selector}`);
}

/** Shows a line under the screen, which screen readers also speak. @param {string} text */
export function say(text) {
  find("#status", HTMLElement).textContent = text;
}

/** @param {HTMLElement} stage what goes full screen. */
export function offerFullScreen(stage) {
  const button = find("#full-screen", HTMLButtonElement);
  button.hidden = !document.fullscreenEnabled;
  // Esc is one of the board's keys, and holding it still leaves full screen. Firefox and Safari
  // lock it by this option, and Chromium by the call below.
  const options = /** @type {FullscreenOptions} */ ({ keyboardLock: "browser" });
  button.onclick = () => (document.fullscreenElement ? document.exitFullscreen() : stage.requestFullscreen(options));
  const { keyboard } = /** @type {{keyboard?: {lock(): Promise<void>}}} */ (navigator);
  stage.onfullscreenchange = () => keyboard?.lock().catch(() => {});
}

/** @param {boolean} on @param {boolean} [bell] whether it is only the bell. */
export function showSound(on, bell = false) {
  const button = find("#sound", HTMLButtonElement);
  button.textContent = bell ? "♪ Bell only" : on ? "♪ Sound on" : "× Sound off";
  button.classList.toggle("off", !on);
}

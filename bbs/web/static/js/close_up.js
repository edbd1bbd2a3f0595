/** A game in real time on a touch screen: its figures, the part that matters, and its own keys.
 *
 * Every part has a fixed place in close_up.css, so that no news or figure can move a button.
 */

import { Camera } from "./camera.js";
import { find } from "./page.js";
import { element } from "./touch.js";

/**
 * @typedef {[text: string, tone: string][]} Words
 * @typedef {{key: string, label: Words, note: Words}} Button
 * @typedef {{showing: boolean, words: string, area: import("./camera.js").Box, within: import("./camera.js").Box,
 *   glides: boolean, figures: [string, Words][], news: Words, keys: Button[], more: Button[],
 *   pads: import("./touch.js").Pad[], escape: string, typing: boolean}} Parts
 */

/** A window may open under a thumb that is still drumming on the keys. */
const SETTLING_MS = 500;

/** @param {Words} words */
function toned(words) {
  return words.map(([text, tone]) => element("span", tone, text));
}

export class CloseUp {
  #parts = /** @type {Parts} */ ({ showing: false });
  #stage = find("#stage", HTMLElement);
  #root = find("#close-up", HTMLElement);
  #canvas = find("#action", HTMLCanvasElement);
  #keys = find("#action-keys", HTMLElement);
  #more = find("#other-keys", HTMLElement);
  #escape = find("#escape", HTMLElement);
  #camera;
  #touch;
  #send;

  /**
   * @param {import("./cutouts.js").Cutouts} cutouts
   * @param {import("./touch.js").TouchControls} touch
   * @param {import("./link.js").Send} send
   */
  constructor(cutouts, touch, send) {
    this.#touch = touch;
    this.#send = send;
    this.#camera = new Camera(this.#canvas, () => cutouts.paint());
    cutouts.adopt(this.#root);
    for (const button of this.#root.querySelectorAll("button")) {
      const { key, toggles, clicks } = button.dataset;
      if (key) button.onclick = () => this.#press(button);
      else if (clicks) button.onclick = () => find(clicks, HTMLElement).click();
      else if (toggles) button.onclick = () => (button.ariaPressed = String(this.#stage.classList.toggle(toggles)));
    }
    // The focus stays where it is, or every tap would close the phone's keyboard.
    this.#root.onmousedown = () => false;
  }

  /** @param {Partial<Parts>} changes */
  update(changes) {
    const parts = Object.assign(this.#parts, changes);
    if (!matchMedia("(pointer: coarse)").matches) return;
    if (changes.showing === false) this.#settle();
    this.#stage.classList.toggle("close", parts.showing);
    this.#touch.offerOnly(parts.showing ? parts.pads : null);
    this.#camera.follow(parts.showing ? parts : null);
    if (!parts.showing) return;
    this.#stage.classList.toggle("talking", parts.typing);
    this.#canvas.ariaLabel = parts.words;
    if (changes.escape !== undefined) {
      this.#escape.textContent = parts.escape;
      this.#escape.hidden = !parts.escape;
    }
    if (changes.news) find("#news", HTMLElement).replaceChildren(...toned(parts.news));
    if (changes.figures) this.#showFigures(parts.figures);
    if (changes.keys) this.#showButtons(this.#keys, parts.keys);
    if (changes.more) this.#showButtons(this.#more, parts.more);
  }

  /** A new line starts with no close-up, and is told of any that there is. */
  reset() {
    if (this.#parts.showing) this.update({ showing: false });
  }

  /** @param {Parts["figures"]} figures */
  #showFigures(figures) {
    const pairs = figures.map(([label, words]) =>
      element("div", "", element("dt", "", label), element("dd", "", ...toned(words))),
    );
    find("#figures", HTMLElement).replaceChildren(...pairs);
  }

  /** Buttons are kept and only their words changed, since a finger may be on one.
   * @param {HTMLElement} row @param {Button[]} wanted */
  #showButtons(row, wanted) {
    while (row.children.length > wanted.length) row.lastElementChild?.remove();
    while (row.children.length < wanted.length) row.append(this.#button(row));
    row.querySelectorAll("button").forEach((button, at) => {
      const { key, label, note } = wanted[at];
      button.dataset.key = key;
      button.dataset.tone = note[0]?.[1] ?? "";
      button.replaceChildren(element("b", "", ...toned(label)), " ", element("small", "", ...toned(note)));
    });
  }

  /** Those under the thumbs act as they are touched. The others may be scrolled past.
   * @param {HTMLElement} row */
  #button(row) {
    const button = element("button", "");
    const isQuick = row === this.#keys;
    if (isQuick) button.onpointerdown = () => this.#press(button);
    // A click with no pointer behind it comes from a screen reader or a switch.
    button.onclick = ({ detail }) => (isQuick && detail) || this.#press(button);
    return button;
  }

  /** @param {HTMLElement} button */
  #press(button) {
    this.#send({ type: "press", key: button.dataset.key });
  }

  /** More is closed, or the next game would begin with no pads. */
  #settle() {
    this.#stage.classList.remove("more");
    find("[data-toggles=more]", HTMLElement).ariaPressed = "false";
    document.body.classList.add("settling");
    setTimeout(() => document.body.classList.remove("settling"), SETTLING_MS);
  }
}

/** A touch screen's controls: a button for each key that works now, and pads for directions. */

import { find } from "./page.js";

/**
 * @typedef {{key: string, face: string}} Cap one key, and what is written on it.
 * @typedef {{label: string, caps: Cap[]}} Group
 * @typedef {{label: string, keys: string[]}} Pad nine keys in reading order, some of them "".
 * @typedef {{pads: Pad[], groups: Group[], claimed: string[], letters: import("./keyboard.js").Letters, scrolls: boolean}} Controls
 */

const WAYS = ["up left", "up", "up right", "left", "", "right", "down left", "down", "down right"];
/** These keep their places and their words, so that a thumb finds them on every screen.
 * @type {Record<string, string>} */
const FIXED = { "ctrl+x": "Menu", f1: "Help", esc: "Esc", enter: "Enter" };
/** @type {Record<string, string>} */
const OFFERS = { "ctrl+o": "forbid", "ctrl+p": "answer", "ctrl+b": "hear" };
/** A held pad repeats as a held key does. */
const REPEAT_AFTER_MS = 300;
const REPEAT_MS = 80;

/** @param {string} tag @param {string} className @param {(Node | string)[]} children */
export function element(tag, className, ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

export class TouchControls {
  /** The controls that are showing, as JSON. */
  #showing = "";
  #offered = "";
  /** @type {Controls | null} */
  #controls = null;
  /** Those of a close-up, which stand in for the usual ones. @type {Pad[] | null} */
  #ownPads = null;
  /** By pointer. @type {Map<number, {button: HTMLElement, key: string, timer: number}>} */
  #held = new Map();
  #send;
  #buttons = find("#buttons", HTMLElement);
  #thumb = find("#thumb", HTMLElement);
  #named = find("#named", HTMLElement);
  #pads = [find("#left-pad", HTMLElement), find("#right-pad", HTMLElement)];

  /** @param {import("./link.js").Send} send */
  constructor(send) {
    this.#send = send;
    for (const pad of this.#pads) {
      pad.onpointerdown = (event) => {
        pad.setPointerCapture(event.pointerId);
        this.#slide(pad, event);
      };
      pad.onpointermove = (event) => pad.hasPointerCapture(event.pointerId) && this.#slide(pad, event);
      pad.onlostpointercapture = ({ pointerId }) => this.#letGo(pointerId);
      pad.oncontextmenu = () => false;
    }
    this.#buttons.append(...Object.entries(FIXED).map(([key, face]) => this.#group({ label: "", caps: [{ key, face }] })));
    this.#named.onclick = () => this.#tap(this.#offered);
    // The focus stays where it is, or every tap would close the phone's keyboard.
    for (const part of [this.#buttons, this.#thumb, this.#named, ...this.#pads]) part.onmousedown = () => false;
  }

  /** Buttons are left alone unless they differ, since a finger may be on one.
   * @param {Controls} controls */
  offer(controls) {
    this.#controls = controls;
    const pads = this.#ownPads ?? controls.pads;
    const groups = this.#ownPads ? [] : controls.groups;
    const wanted = JSON.stringify([pads, groups]);
    if (wanted === this.#showing) return;
    this.#showing = wanted;
    for (const pointerId of this.#held.keys()) this.#letGo(pointerId);
    this.#pads.forEach((place, side) => place.replaceChildren(...(pads[side] ? this.#pad(pads[side]) : [])));
    this.#thumb.replaceChildren(...groups.map((group) => this.#group(group)));
  }

  /** @param {Pad[] | null} pads to show with no buttons, or null for the usual controls. */
  offerOnly(pads) {
    this.#ownPads = pads;
    if (this.#controls) this.offer(this.#controls);
  }

  /** @param {string} key one that a passing message names, as a page does, or "". */
  offerKey(key) {
    if (key === this.#offered) return;
    this.#offered = key;
    const face = key.replace(/\b\w/g, (letter) => letter.toUpperCase());
    this.#named.textContent = `${face} ${OFFERS[key] ?? ""}`.trim();
    this.#named.hidden = !key;
  }

  /** @param {Group} group */
  #group({ label, caps }) {
    const buttons = caps.map(({ key, face }) => {
      const button = element("button", "", element("b", "", face));
      button.ariaLabel = `${face} ${label}`.trim();
      button.onclick = () => this.#tap(key);
      // While the other thumb is on a pad, a tap makes no click.
      button.onpointerdown = ({ isPrimary }) => isPrimary || this.#tap(key);
      return button;
    });
    if (caps.length > 1) return element("span", "group", element("span", "", label), ...buttons);
    buttons[0].append(label && ` ${label}`);
    return buttons[0];
  }

  /** @param {Pad} pad */
  #pad({ label, keys }) {
    return keys.map((key, place) => {
      if (!key) return element("span", "", place === 4 ? label.split(" ")[0] : "");
      const button = element("button", "", element("i", "", place % 2 ? "▲" : "↑"));
      button.dataset.key = key;
      button.ariaLabel = `${label} ${WAYS[place]}`.trim();
      // A click with no pointer behind it comes from a screen reader or a switch.
      button.onclick = ({ detail }) => detail || this.#tap(key);
      return button;
    });
  }

  /** @param {string} key */
  #tap(key) {
    this.#send({ type: "press", key });
  }

  /** A thumb rolls from one direction to the next without lifting.
   * @param {HTMLElement} pad @param {PointerEvent} event */
  #slide(pad, { pointerId, clientX, clientY }) {
    const button = document.elementFromPoint(clientX, clientY)?.closest("button");
    if (!(button && pad.contains(button))) return;
    const key = button.dataset.key ?? "";
    if (this.#held.get(pointerId)?.key === key) return;
    this.#letGo(pointerId);
    const hold = { button, key, timer: 0 };
    const press = (/** @type {number} */ wait) => {
      this.#send({ type: "press", key, held: true });
      hold.timer = setTimeout(() => press(REPEAT_MS), wait);
    };
    this.#held.set(pointerId, hold);
    button.classList.add("held");
    press(REPEAT_AFTER_MS);
  }

  /** @param {number} pointerId */
  #letGo(pointerId) {
    const hold = this.#held.get(pointerId);
    if (!hold) return;
    this.#held.delete(pointerId);
    clearTimeout(hold.timer);
    hold.button.classList.remove("held");
    this.#send({ type: "release", key: hold.key });
  }
}

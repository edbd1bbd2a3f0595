/** Keeps a cutout's canvas full, and pointed at the part of the screen that a game names. */

import { CELL_HEIGHT, CELL_WIDTH } from "./display.js";

/** @typedef {[x: number, y: number, width: number, height: number]} Box in cells. */

/** In this time a glide covers two thirds of what is left of its way. */
const GLIDE_MS = 90;
const NEAR_ENOUGH = 0.06;

/** The least box that has the room's shape and holds `area`, as far as `within` allows.
 * @param {Box} area @param {Box} within @param {number} shape columns to a row. @returns {Box} */
function filled([x, y, width, height], [left, top, across, down], shape) {
  const wide = Math.min(across, Math.max(width, height * shape));
  const high = Math.min(down, Math.max(height, width / shape));
  return [
    Math.max(left, Math.min(x - (wide - width) / 2, left + across - wide)),
    Math.max(top, Math.min(y - (high - height) / 2, top + down - high)),
    wide,
    high,
  ];
}

export class Camera {
  /** @type {{area: Box, within: Box, glides: boolean} | null} */
  #subject = null;
  /** @type {number[] | null} */
  #showing = null;
  #touched = false;
  #movedAt = 0;
  #frame = 0;
  #canvas;
  #repaint;

  /** @param {HTMLCanvasElement} canvas @param {() => void} repaint */
  constructor(canvas, repaint) {
    this.#canvas = canvas;
    this.#repaint = repaint;
    new ResizeObserver(() => this.#start()).observe(canvas);
    // A tap must land on what the finger was aimed at.
    canvas.onpointerdown = () => (this.#touched = Boolean(this.#subject?.glides));
    canvas.onpointerleave = canvas.onpointerup = () => {
      this.#touched = false;
      this.#start();
    };
  }

  /** @param {{area: Box, within: Box, glides: boolean} | null} subject */
  follow(subject) {
    this.#subject = subject;
    if (subject) this.#start();
    else this.#showing = null;
  }

  #start() {
    if (this.#frame) return;
    this.#movedAt = performance.now();
    this.#frame = requestAnimationFrame(() => this.#move());
  }

  #move() {
    this.#frame = 0;
    const { clientWidth, clientHeight } = this.#canvas;
    if (!this.#subject || !clientHeight || this.#touched) return;
    const { area, within, glides } = this.#subject;
    const wanted = filled(area, within, clientWidth / CELL_WIDTH / (clientHeight / CELL_HEIGHT));
    const from = glides && !matchMedia("(prefers-reduced-motion)").matches ? (this.#showing ?? wanted) : wanted;
    const hasArrived = wanted.every((value, at) => Math.abs(value - from[at]) < NEAR_ENOUGH);
    const share = hasArrived ? 1 : 1 - Math.exp((this.#movedAt - performance.now()) / GLIDE_MS);
    this.#showing = wanted.map((value, at) => from[at] + (value - from[at]) * share);
    const named = this.#showing.map((value) => value.toFixed(3)).join(" ");
    if (named !== this.#canvas.dataset.area) {
      this.#canvas.dataset.area = named;
      this.#repaint();
    }
    if (!hasArrived) this.#start();
  }
}

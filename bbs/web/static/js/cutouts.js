/** Shows parts of the screen on other canvases, as it changes, and makes clicks of taps on them.
 *
 * A canvas names its part in cells, as data-area="x y width height". CSS gives it any size, and the
 * part is as large as fits in that. With no height given, it has the part's own shape. The numbers
 * needn't be whole.
 */

import { CELL_HEIGHT, CELL_WIDTH } from "./display.js";

const MAX_SCALE = 8;

/** @param {HTMLCanvasElement} canvas */
function areaOf(canvas) {
  const [x, y, width, height] = (canvas.dataset.area ?? "").split(" ").map(Number);
  return { x, y, width, height };
}

/** @param {HTMLCanvasElement} canvas @param {MouseEvent} event
 * @returns {{x: number, y: number} | null} the screen's cell under the pointer, if there is one. */
function cellAt(canvas, { clientX, clientY }) {
  const area = areaOf(canvas);
  const box = canvas.getBoundingClientRect();
  const scale = Math.min(box.width / (area.width * CELL_WIDTH), box.height / (area.height * CELL_HEIGHT));
  const column = (clientX - box.left - box.width / 2) / (scale * CELL_WIDTH) + area.width / 2;
  const row = (clientY - box.top - box.height / 2) / (scale * CELL_HEIGHT) + area.height / 2;
  if (column < 0 || column >= area.width || row < 0 || row >= area.height) return null;
  return { x: Math.floor(area.x + column), y: Math.floor(area.y + row) };
}

export class Cutouts {
  /** @type {Set<HTMLCanvasElement>} */
  #canvases = new Set();
  #sizes = new ResizeObserver(() => requestAnimationFrame(() => this.paint()));
  #display;
  #send;

  /** @param {import("./display.js").Display} display @param {import("./link.js").Send} send */
  constructor(display, send) {
    this.#display = display;
    this.#send = send;
    display.onPainted.add(() => this.paint());
  }

  /** Takes on each canvas with an area, until it leaves the page. Call it again after any change.
   * @param {ParentNode} root */
  adopt(root) {
    for (const canvas of root.querySelectorAll("canvas")) {
      if (!canvas.dataset.area || this.#canvases.has(canvas)) continue;
      this.#canvases.add(canvas);
      this.#sizes.observe(canvas);
      canvas.onclick = (event) => {
        const cell = cellAt(canvas, event);
        if (cell) this.#send({ type: "point", ...cell, finger: matchMedia("(pointer: coarse)").matches });
      };
    }
    this.paint();
  }

  paint() {
    for (const canvas of this.#canvases) {
      if (canvas.isConnected) this.#paintOne(canvas);
      else {
        this.#canvases.delete(canvas);
        this.#sizes.unobserve(canvas);
      }
    }
  }

  /** Pixels are enlarged by a whole number, and the browser shrinks that a little to fit.
   * @param {HTMLCanvasElement} canvas */
  #paintOne(canvas) {
    if (!canvas.clientWidth) return;
    const area = areaOf(canvas);
    const width = Math.round(area.width * CELL_WIDTH);
    const height = Math.round(area.height * CELL_HEIGHT);
    const wanted = Math.ceil((canvas.clientWidth * devicePixelRatio) / width);
    const scale = Math.min(MAX_SCALE, wanted);
    if (canvas.width !== width * scale) canvas.width = width * scale;
    if (canvas.height !== height * scale) canvas.height = height * scale;
    const context = canvas.getContext("2d");
    if (!context) return;
    context.imageSmoothingEnabled = false;
    const left = Math.round(area.x * CELL_WIDTH);
    const top = Math.round(area.y * CELL_HEIGHT);
    context.drawImage(this.#display.pixels, left, top, width, height, 0, 0, canvas.width, canvas.height);
  }
}

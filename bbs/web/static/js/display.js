/** Draws the board's cells on a canvas, and keeps their text in the page. */

import { COLUMNS, Grid, ROWS } from "./grid.js";
import { find } from "./page.js";

export const CELL_WIDTH = 8;
export const CELL_HEIGHT = 16;
const WIDTH = COLUMNS * CELL_WIDTH;
const BLINK = 0x80;
const BLINK_MS = 400;
const TEXT_MS = 60;
const MAX_SCALE = 6;
const ART = /[\u2500-\u259f]/g;

export class Display {
  #grid = new Grid();
  #image = new ImageData(WIDTH, ROWS * CELL_HEIGHT);
  #pixels = new Uint32Array(this.#image.data.buffer);
  #small = document.createElement("canvas");
  /** @type {Set<number>} */
  #stale = new Set();
  #lit = true;
  #painting = false;
  #writing = false;
  #canvas;
  #text;
  #font;
  #glyphs;
  #palette;
  /** @type {{x: number, y: number} | null} */
  cursor = null;
  /** Called a moment after any row has changed. */
  onSettled = () => {};
  /** Each is called when `pixels` has been painted. @type {Set<() => void>} */
  onPainted = new Set();

  /** @param {HTMLElement} element holds the canvas, and the font and colours as data. */
  constructor(element) {
    const { font = "", glyphs = "", palette = "" } = element.dataset;
    this.#font = Uint8Array.from(atob(font), (byte) => byte.charCodeAt(0));
    this.#glyphs = [...glyphs];
    const colours = palette.split(" ").flatMap((hex) => `${hex}ff`.match(/../g) ?? []);
    this.#palette = new Uint32Array(Uint8Array.from(colours, (hex) => parseInt(hex, 16)).buffer);
    this.#canvas = find("canvas", HTMLCanvasElement, element);
    this.#text = find("pre", HTMLElement, element);
    this.#text.replaceChildren(...Array.from({ length: ROWS }, () => document.createElement("div")));
    this.#small.width = this.#image.width;
    this.#small.height = this.#image.height;
    // A second click would select a word of the unseen text, and so be lost to the game.
    element.onmousedown = ({ detail }) => detail < 2;
    new ResizeObserver(() => this.#resize()).observe(this.#canvas);
    setInterval(() => this.#blink(), BLINK_MS);
  }

  /** The whole screen, at one pixel for each of the font's dots. */
  get pixels() {
    return this.#small;
  }

  /** A new connection starts from a blank screen. */
  reset() {
    this.#grid = new Grid();
    for (let y = 0; y < ROWS; y++) this.#stale.add(y);
  }

  /** @param {ArrayBuffer} frame @returns {import("./grid.js").Sound[]} what is heard with it. */
  apply(frame) {
    const { rows, sounds, cursor } = this.#grid.apply(frame);
    if (this.cursor) rows.push(this.cursor.y);
    this.cursor = cursor;
    if (this.cursor) rows.push(this.cursor.y);
    this.#repaint(rows);
    if (!this.#writing) setTimeout(() => this.#writeText(), TEXT_MS);
    this.#writing = true;
    return sounds;
  }

  /** @param {number} y @returns {string} the row's text, with blocks and lines as spaces. */
  line(y) {
    let text = "";
    for (let x = 0; x < COLUMNS; x++) text += this.#glyphs[this.#grid.look(x, y).code];
    return text.replace(ART, " ").trimEnd();
  }

  /** @param {MouseEvent} event @returns {{x: number, y: number}} the cell under the pointer. */
  cellAt(event) {
    const box = this.#canvas.getBoundingClientRect();
    const within = (/** @type {number} */ share, /** @type {number} */ count) =>
      Math.max(0, Math.min(count - 1, Math.floor(share * count)));
    return {
      x: within((event.clientX - box.left) / box.width, COLUMNS),
      y: within((event.clientY - box.top) / box.height, ROWS),
    };
  }

  #writeText() {
    this.#writing = false;
    [...this.#text.children].forEach((row, y) => {
      const line = this.line(y);
      // Rewriting a row would drop the reader's selection in it.
      if (row.textContent !== line) row.textContent = line;
    });
    this.onSettled();
  }

  /** Pixels are enlarged by a whole number, and the browser shrinks that a little to fit. */
  #resize() {
    const wanted = (this.#canvas.clientWidth * devicePixelRatio) / WIDTH;
    const scale = Math.max(1, Math.min(MAX_SCALE, Math.ceil(wanted - 0.01)));
    this.#canvas.width = this.#small.width * scale;
    this.#canvas.height = this.#small.height * scale;
    this.#paint();
  }

  #blink() {
    this.#lit = !this.#lit || matchMedia("(prefers-reduced-motion)").matches;
    const blinks = (/** @type {number} */ y) =>
      [...Array(COLUMNS).keys()].some((x) => this.#grid.look(x, y).style & BLINK);
    this.#repaint([...Array(ROWS).keys()].filter((y) => y === this.cursor?.y || blinks(y)));
  }

  /** @param {number[]} rows */
  #repaint(rows) {
    for (const y of rows) this.#stale.add(y);
    if (rows.length && !this.#painting) {
      this.#painting = true;
      requestAnimationFrame(() => this.#paint());
    }
  }

  #paint() {
    this.#painting = false;
    for (const y of this.#stale) for (let x = 0; x < COLUMNS; x++) this.#drawCell(x, y);
    this.#stale.clear();
    this.#small.getContext("2d")?.putImageData(this.#image, 0, 0);
    const context = this.#canvas.getContext("2d");
    if (context) {
      context.imageSmoothingEnabled = false;
      context.drawImage(this.#small, 0, 0, this.#canvas.width, this.#canvas.height);
    }
    for (const listener of this.onPainted) listener();
  }

  /** @param {number} x @param {number} y */
  #drawCell(x, y) {
    const { code, style, bitmap } = this.#grid.look(x, y);
    const paper = this.#palette[(style >> 4) & 7];
    const ink = style & BLINK && !this.#lit ? paper : this.#palette[style & 15];
    const underlined = this.#lit && this.cursor?.x === x && this.cursor.y === y;
    for (let row = 0; row < CELL_HEIGHT; row++) {
      const start = (y * CELL_HEIGHT + row) * WIDTH + x * CELL_WIDTH;
      const dots = bitmap ? bitmap[row] : this.#font[code * CELL_HEIGHT + row];
      for (let dot = 0; dot < CELL_WIDTH; dot++) {
        this.#pixels[start + dot] = dots & (0x80 >> dot) ? ink : paper;
      }
      if (underlined && row >= 13 && row < 15) {
        this.#pixels.fill(this.#palette[15], start, start + CELL_WIDTH);
      }
    }
  }
}

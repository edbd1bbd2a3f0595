/** On a narrow screen, shows the cells at the font's own size, to be dragged about. */

import { CELL_HEIGHT, CELL_WIDTH } from "./display.js";
import { find } from "./page.js";

/** Pixels that are kept in view on each side of the cursor. */
const MARGIN = 48;

/** @param {number} scrolled @param {number} room @param {number} at @returns {number} the least scroll that shows `at`. */
function scrollFor(scrolled, room, at) {
  return Math.min(Math.max(scrolled, at + MARGIN - room), at - MARGIN);
}

/** @param {import("./display.js").Display} display */
export function offerZoom(display) {
  const screen = find("#screen", HTMLElement);
  const button = find("#zoom", HTMLButtonElement);
  let followed = "";

  /** Only when it moves, so that the rest of the screen can be read meanwhile. */
  function followTheCursor() {
    const { cursor } = display;
    if (!cursor || !screen.classList.contains("zoomed") || followed === `${cursor.x} ${cursor.y}`) return;
    followed = `${cursor.x} ${cursor.y}`;
    screen.scrollTo(
      scrollFor(screen.scrollLeft, screen.clientWidth, cursor.x * CELL_WIDTH),
      scrollFor(screen.scrollTop, screen.clientHeight, cursor.y * CELL_HEIGHT),
    );
  }

  function findTheCursor() {
    followed = "";
    followTheCursor();
  }

  display.onPainted.add(followTheCursor);
  new ResizeObserver(findTheCursor).observe(screen);
  button.onclick = () => {
    const isZoomed = screen.classList.toggle("zoomed");
    button.ariaPressed = String(isZoomed);
    // The keyboard can scroll it only if it can be reached.
    screen.tabIndex = isZoomed ? 0 : -1;
    findTheCursor();
  };
}

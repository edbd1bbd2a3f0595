/** Keeps things from moving under a finger.
 *
 * Nothing changes while a finger is down. What has just appeared or moved takes no tap for a moment,
 * since a tap that comes so soon was aimed at whatever stood there before.
 */

const FRESH_MS = 300;
const LONGEST_HOLD_MS = 1500;
/** A click follows the finger's lifting by a little. */
const CLICK_MS = 60;

/** @param {Element} element */
function placeOf(element) {
  const { x, y } = element.getBoundingClientRect();
  return { x, y };
}

export class Steady {
  /** @type {(() => void)[] | null} */
  #held = null;
  #timer = 0;
  #root;

  /** @param {HTMLElement} root */
  constructor(root) {
    this.#root = root;
    root.addEventListener("pointerdown", () => this.#holdFor(LONGEST_HOLD_MS));
    addEventListener("pointerup", () => this.#held && this.#holdFor(CLICK_MS));
    addEventListener("pointercancel", () => this.#release());
    addEventListener("click", () => this.#release());
  }

  /** @param {() => void} change is made now, or when the finger has lifted. */
  change(change) {
    if (this.#held) return void this.#held.push(change);
    const targets = () => [...this.#root.querySelectorAll("[data-act]")];
    const nameOf = (/** @type {Element} */ target) => target.getAttribute("data-act");
    const before = new Map(targets().map((target) => [nameOf(target), placeOf(target)]));
    change();
    const fresh = targets().filter((target) => {
      const [was, now] = [before.get(nameOf(target)), placeOf(target)];
      return !was || Math.hypot(now.x - was.x, now.y - was.y) > 8;
    });
    const stamp = String(performance.now());
    for (const target of fresh) target.setAttribute("data-fresh", stamp);
    setTimeout(() => {
      for (const target of fresh) if (target.getAttribute("data-fresh") === stamp) target.removeAttribute("data-fresh");
    }, FRESH_MS);
  }

  /** @param {number} ms */
  #holdFor(ms) {
    this.#held ??= [];
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#release(), ms);
  }

  #release() {
    const changes = this.#held ?? [];
    this.#held = null;
    clearTimeout(this.#timer);
    for (const change of changes) this.change(change);
  }
}

/** Tells a screen reader what has changed, once the screen has held still. */

const STILL_MS = 350;
/** Whatever has no letter or digit in it is scenery. */
const WORDS = /[!-~]*[\p{L}\d][\p{L}!-~]*/gu;

/** @param {HTMLElement} region a live region. @returns {(lines: string[]) => void} */
export function announcer(region) {
  /** @type {string[]} */
  let told = [];
  let timer = 0;
  return (lines) => {
    clearTimeout(timer);
    timer = setTimeout(() => {
      const said = lines.map((line) => (line.match(WORDS) ?? []).join(" "));
      const fresh = said.filter((line) => line.length > 2 && !told.includes(line));
      told = said;
      if (fresh.length) region.textContent = fresh.join(". ");
    }, STILL_MS);
  };
}

/** Tells a screen reader what has changed, once the screen has held still. */

const STILL_MS = 350;

/** @param {HTMLElement} region a live region. @returns {(lines: string[]) => void} */
export function announcer(region) {
  /** @type {string[]} */
  let told = [];
  let timer = 0;
  return (lines) => {
    clearTimeout(timer);
    timer = setTimeout(() => {
      const fresh = lines.filter((line) => /\w\w/.test(line) && !told.includes(line));
      told = lines;
      if (fresh.length) region.textContent = fresh.join(". ").replace(/\s+/g, " ");
    }, STILL_MS);
  };
}

/** Reads the bottom row's hints, such as "WASD move  1-5 lights  +/- speed", as keys to tap. */

/**
 * @typedef {{key: string, face: string}} Cap one key, and what is written on it.
 * @typedef {{label: string, caps: Cap[]}} Group
 * @typedef {{label: string, keys: string[]}} Pad nine keys in reading order, some of them "".
 */

const ARROWS = ["", "up", "", "left", "", "right", "", "down", ""];
const letters = (/** @type {string} */ nine) => [...nine].map((key) => key.trim());
/** @type {Record<string, string[]>} */
const PADS = {
  Arrows: ARROWS,
  WASD: letters(" w a d s "),
  IJKL: letters(" i j l k "),
  ASWZ: letters(" w a s z "),
};
const NAMED = /^(enter|esc|tab|backspace|delete|insert|up|down|left|right|home|end|pgup|pgdn|f\d+|ctrl\+[a-z])$/;
/** These have buttons of their own, on every screen. */
const ELSEWHERE = ["?", "Ctrl+X", "Ctrl+G"];
const CORNERS = [0, 2, 6, 8];
const MAX_RANGE = 10;

/** @param {string} face @returns {Cap[]} none, if it is a word and no key. */
function capsOf(face) {
  const key = face.toLowerCase();
  if (/^\w-\w$/.test(face)) {
    const [first, last] = [face.charCodeAt(0), face.charCodeAt(2)];
    const length = Math.min(MAX_RANGE, last - first + 1);
    return Array.from({ length }, (_, step) => String.fromCharCode(first + step)).flatMap(capsOf);
  }
  if (key === "space") return [{ key: " ", face }];
  if (key === "del") return [{ key: "delete", face }];
  return key.length === 1 || NAMED.test(key) ? [{ key, face }] : [];
}

/** There is always a pad of arrows or of what stands for them.
 * Four keys called "diagonals" fill the first pad's corners, and those called "too" are twins.
 * @param {string} hints @returns {{pads: Pad[], groups: Group[]}} */
export function readHints(hints) {
  /** @type {Pad[]} */
  const pads = [];
  /** @type {Group[]} */
  const groups = [];
  let hasArrows = false;
  for (const entry of hints.split(/ {2,}/)) {
    const [keys, ...words] = entry.trim().split(" ");
    const faces = keys.length > 1 ? keys.split(/[/,]/) : [keys];
    const label = words.join(" ");
    const pad = faces.find((face) => Object.hasOwn(PADS, face));
    const caps = faces.flatMap(capsOf).filter(({ key }) => !ARROWS.includes(key));
    hasArrows ||= faces.includes("Arrows");
    if (pad) pads.push({ label, keys: [...PADS[pad]] });
    else if (label === "diagonals" && pads[0]) caps.forEach(({ key }, at) => (pads[0].keys[CORNERS[at]] = key));
    else if (label === "too" || ELSEWHERE.includes(keys)) continue;
    // In "F5/Ctrl+R", the second is only a twin of the first.
    else if (caps.length) groups.push({ label, caps: /^F\d+\/Ctrl/.test(keys) ? caps.slice(0, 1) : caps });
  }
  if (!hasArrows) pads.push({ label: "", keys: ARROWS });
  return { pads: pads.slice(0, 2), groups };
}

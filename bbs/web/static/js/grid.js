/** The cells of the screen, kept up from frames. bbs/board/replays/tape.py has their format. */

export const COLUMNS = 80;
export const ROWS = 24;
const ROW_BYTES = 2 * COLUMNS;
const BLANK = [0x20, 0x07];
const NO_CURSOR = 255;
const HEADER_BYTES = 6;
const TILE = 2 ** 31;
const SOUND = 2 ** 30;

/**
 * @typedef {{notes: string, importance: number}} Sound
 * @typedef {{code: number, style: number, bitmap?: Uint8Array}} Look a tile's code is its stand-in's.
 */

export class Grid {
  #bytes = Uint8Array.from({ length: ROWS * ROW_BYTES }, (_, at) => BLANK[at % 2]);
  /** @type {Map<number, Look>} */
  #tiles = new Map();

  /** @param {number} x @param {number} y @returns {Look} */
  look(x, y) {
    const at = y * ROW_BYTES + 2 * x;
    const [code, style] = [this.#bytes[at], this.#bytes[at + 1]];
    return this.#tiles.get((style << 8) | code) ?? { code, style };
  }

  /** @param {ArrayBuffer} buffer the cursor, and then perhaps extras and a frame. */
  apply(buffer) {
    const [bytes, view] = [new Uint8Array(buffer), new DataView(buffer)];
    const cursor = bytes[0] === NO_CURSOR ? null : { x: bytes[0], y: bytes[1] };
    /** @type {Sound[]} */
    const sounds = [];
    for (let at = 2; at < bytes.length; ) {
      const [size, kind] = [view.getUint16(at, true), view.getUint32(at + 2, true)];
      at += HEADER_BYTES;
      if (kind === TILE) {
        const bitmap = bytes.slice(at + 5, at + size);
        this.#tiles.set(view.getUint16(at, true), { code: bytes[at + 2], style: bytes[at + 4], bitmap });
      } else if (kind === SOUND) {
        const notes = new TextDecoder().decode(bytes.subarray(at + 1, at + size));
        sounds.push({ notes, importance: bytes[at] });
      } else {
        return { cursor, sounds, rows: this.#flip(kind, bytes.subarray(at)) };
      }
      at += size;
    }
    return { cursor, sounds, rows: [] };
  }

  /** @param {number} rowBits @param {Uint8Array} changes marks, and then flips. */
  #flip(rowBits, changes) {
    const rows = [...Array(ROWS).keys()].filter((y) => (rowBits >> y) & 1);
    let mark = 0;
    let flip = (rows.length * ROW_BYTES) / 8;
    for (const y of rows) {
      for (let at = y * ROW_BYTES; at < (y + 1) * ROW_BYTES; at++, mark++) {
        if (changes[mark >> 3] & (0x80 >> (mark & 7))) this.#bytes[at] ^= changes[flip++];
      }
    }
    return rows;
  }
}

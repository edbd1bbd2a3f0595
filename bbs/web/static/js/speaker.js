/** The PC speaker: one square wave, and so one note at a time. */

const SEMITONES = { C: 0, D: 2, E: 4, F: 5, G: 7, A: 9, B: 11 };
const VOLUME = 0.05;
/** By a sound's importance, the seconds that it may wait behind others, as in bbs/ansi/sound.py. */
const PATIENCE = [0, 0.1, 0.4];

/** @param {string} note such as "F#5" @returns {number} its pitch in hertz. */
function frequency(note) {
  const letter = /** @type {keyof typeof SEMITONES} */ (note[0]);
  const semitone = SEMITONES[letter] + Number(note.includes("#"));
  return 440 * 2 ** (Number(note.at(-1)) - 4 + (semitone - SEMITONES.A) / 12);
}

export class Speaker {
  /** @type {{context: AudioContext, pitch: AudioParam, gain: AudioParam} | null} */
  #voice = null;
  #busyUntil = 0;
  muted = false;

  /** @param {import("./grid.js").Sound[]} sounds */
  play(sounds) {
    if (!sounds.length || this.muted) return;
    if (!this.#voice && navigator.userActivation?.hasBeenActive) void this.wake();
    if (this.#voice?.context.state !== "running") return;
    const { context, pitch, gain } = this.#voice;
    for (const { notes, importance } of sounds.sort((a, b) => b.importance - a.importance)) {
      if (this.#busyUntil - context.currentTime > PATIENCE[importance]) continue;
      let at = Math.max(context.currentTime, this.#busyUntil);
      for (const [note, ms] of notes.split(" ").map((word) => word.split(":"))) {
        if (note !== "R") pitch.setValueAtTime(frequency(note), at);
        gain.setValueAtTime(note === "R" ? 0 : VOLUME, at);
        at += Math.max(16, Math.min(1000, Number(ms))) / 1000;
      }
      gain.setValueAtTime(0, at);
      this.#busyUntil = at;
    }
  }

  /** An iPhone's silent mode is obeyed until its owner asks for sound with the button. */
  insist() {
    const { audioSession } = /** @type {{audioSession?: {type: string}}} */ (navigator);
    if (audioSession) audioSession.type = "playback";
  }

  hush() {
    this.#busyUntil = 0;
    this.#voice?.pitch.cancelScheduledValues(0);
    this.#voice?.gain.cancelScheduledValues(0).setValueAtTime(0, 0);
  }

  /** A browser may stay silent until this is called from a key or a click.
   * @returns {Promise<void>} settles once there can be sound. */
  wake() {
    if (!this.#voice) {
      const context = new AudioContext();
      const wave = new OscillatorNode(context, { type: "square" });
      const level = new GainNode(context, { gain: 0 });
      wave.connect(level).connect(context.destination);
      wave.start();
      this.#voice = { context, pitch: wave.frequency, gain: level.gain };
    }
    return this.#voice.context.resume();
  }
}

/** The call's sound button. The board holds the choice, but forgets that of one who hasn't logged in. */

import { showSound } from "./page.js";
import { Stored } from "./stored.js";

const muted = new Stored("sessionStorage", "muted");

export class SoundSwitch {
  #isOn = true;
  #isNewLine = true;
  #speaker;
  #send;

  /** @param {import("./speaker.js").Speaker} speaker @param {import("./link.js").Send} send */
  constructor(speaker, send) {
    this.#speaker = speaker;
    this.#send = send;
  }

  /** A new line may be a new call, which starts with the sound on. */
  reset() {
    this.#isNewLine = true;
  }

  /** @param {boolean} on @param {boolean} bell whether it is only the bell. */
  show(on, bell) {
    const wasForgotten = this.#isNewLine && on && Boolean(muted.value);
    this.#isNewLine = false;
    this.#isOn = on && !wasForgotten;
    if (wasForgotten) this.#send({ type: "mute" });
    muted.value = this.#isOn ? "" : "yes";
    showSound(this.#isOn, bell);
    this.#speaker.muted = !this.#isOn;
    if (!this.#isOn) this.#speaker.hush();
  }

  toggle() {
    if (!this.#isOn) this.#speaker.insist();
    this.#send({ type: "mute" });
  }
}

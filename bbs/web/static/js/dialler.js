/** Places the call, says who is calling and where to, and calls back when the line is lost. */

import { showCaller, showForms } from "./entry.js";
import { find, say } from "./page.js";
import { browserKey, token } from "./stored.js";

const RETRY_SECONDS = [0.2, 1, 2, 4, 8, 15, 30, 30, 60, 60, 60, 60];
/** After so long out of sight, a page that is signed in calls again as it is opened. */
const AWAY_MS = 10 * 60 * 1000;
const MAX_NAME_LENGTH = 32;

const stage = find("#stage", HTMLElement);
const again = find("#again", HTMLButtonElement);

/** @typedef {import("./link.js").Link} Link */
/** @typedef {import("./link.js").Message} Message */

export class Dialler {
  /** @type {Link | null} */
  link = null;
  #connect;
  #describe;
  #retries = 0;
  #timer = 0;
  #stays = false;
  #isStopping = false;
  #hiddenAt = 0;

  /**
   * @param {(on: {open: () => void, close: () => void}) => Link} connect
   * @param {() => object} describe is called as a line opens, and adds to its hello.
   */
  constructor(connect, describe) {
    this.#describe = describe;
    this.#connect = connect;
    again.onclick = () => this.dial();
    addEventListener("online", () => stage.classList.contains("offline") && this.dial(true));
    // A page that the browser keeps for the Back button must not keep its line.
    addEventListener("pagehide", () => this.link?.abandon());
    addEventListener("pageshow", ({ persisted }) => persisted && this.dial());
    document.addEventListener("visibilitychange", () => this.#noteVisibility());
  }

  /** An `unasked` call doesn't take a member's node from another line. */
  dial(unasked = document.hidden) {
    clearTimeout(this.#timer);
    this.link?.abandon();
    again.hidden = true;
    this.link = this.#connect({ open: () => this.#greet(unasked), close: () => this.#lost() });
  }

  /** Is given every message from the board. @param {Message} message */
  hear(message) {
    if (message.type === "bye") this.#isStopping = message.stopping;
    if (message.type !== "token") return;
    this.#retries = 0;
    this.#stays = message.stays ?? false;
    token.value = message.token;
    showCaller(message);
    // A reload must come back to where the caller is by then.
    if (message.token) history.replaceState(history.state, "", "/");
  }

  /** @param {boolean} unasked */
  #greet(unasked) {
    const door = new URLSearchParams(location.search).get("door");
    const daily = /^\/today\/?(.*)/.exec(location.pathname)?.[1];
    this.link?.send({
      type: "hello",
      token: token.value,
      browser: browserKey(),
      door: door?.slice(0, MAX_NAME_LENGTH),
      daily: daily?.slice(0, MAX_NAME_LENGTH),
      unasked,
      ...this.#describe(),
    });
    this.#isStopping = false;
    stage.classList.remove("offline");
    say("");
  }

  #lost() {
    if (this.link?.ended && !this.#isStopping) token.value = "";
    else if (token.value && this.#retries < RETRY_SECONDS.length) {
      say(`${this.#isStopping ? "The board has stopped" : "The line has dropped"}. Calling back...`);
      stage.classList.add("offline");
      this.#timer = setTimeout(() => this.dial(true), RETRY_SECONDS[this.#retries++] * 1000);
      return;
    } else say("No carrier.");
    again.hidden = false;
    showForms();
    if (document.activeElement?.closest("#screen")) again.focus({ preventScroll: true });
  }

  #noteVisibility() {
    if (document.hidden) {
      this.#hiddenAt = Date.now();
      return;
    }
    const wasAway = Date.now() - this.#hiddenAt >= AWAY_MS;
    const isOver = !again.hidden;
    if (isOver ? this.#stays && wasAway : stage.classList.contains("offline")) this.dial(true);
  }
}

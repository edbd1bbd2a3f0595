/** What the browser keeps for the site. It may refuse, and then that lasts until a reload. */

export class Stored {
  #storage;
  #name;
  #value = "";

  /** @param {"localStorage" | "sessionStorage"} storage @param {string} name */
  constructor(storage, name) {
    this.#storage = storage;
    this.#name = name;
  }

  get value() {
    try {
      return window[this.#storage].getItem(this.#name) ?? this.#value;
    } catch {
      return this.#value;
    }
  }

  set value(value) {
    this.#value = value;
    try {
      window[this.#storage].setItem(this.#name, value);
    } catch {
      // See above.
    }
  }
}

/** Takes this tab back to its node. */
export const token = new Stored("sessionStorage", "token");

const key = new Stored("localStorage", "browser");

/** Goes with the cookies, which other ports of this host can see. Alone it opens nothing. */
export function browserKey() {
  key.value ||= btoa(String.fromCharCode(...crypto.getRandomValues(new Uint8Array(24))));
  return key.value;
}

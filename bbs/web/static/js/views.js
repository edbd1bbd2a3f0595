/** Chooses between pages and 80 columns, and remembers what its caller chose. */

import { find } from "./page.js";
import { Stored } from "./stored.js";

const choice = new Stored("localStorage", "view");
/** A phone, either way up. */
const SMALL = "(max-width: 40rem), (pointer: coarse) and (max-height: 30rem)";

export class Views {
  wantsPages = (choice.value || (matchMedia(SMALL).matches ? "pages" : "cells")) === "pages";
  #stage;

  /** @param {HTMLElement} stage @param {() => void} onSwitch */
  constructor(stage, onSwitch) {
    this.#stage = stage;
    for (const button of stage.querySelectorAll("[data-switch]")) {
      button.addEventListener("click", () => {
        this.wantsPages = !this.wantsPages;
        choice.value = this.wantsPages ? "pages" : "cells";
        this.show(this.wantsPages);
        onSwitch();
      });
    }
    this.show(this.wantsPages);
  }

  get showsPage() {
    return this.#stage.dataset.view === "page";
  }

  /** A caller who wants pages is still shown cells for a screen that has no content.
   * @param {boolean} isPage */
  show(isPage) {
    this.#stage.dataset.view = isPage ? "page" : "cells";
    this.#stage.classList.toggle("wants-pages", this.wantsPages);
    find("#to-pages", HTMLElement).hidden = this.wantsPages;
  }
}

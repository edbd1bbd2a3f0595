/** The page view: what the node shows, as HTML that the board makes of its content. */

import { Announcer } from "./announcer.js";
import { Field } from "./fields.js";
import { morph } from "./morph.js";
import { find } from "./page.js";
import { Steady } from "./steady.js";

/**
 * @typedef {{act: string, label: string} | null} Offer a button whose place is fixed.
 * @typedef {{cells: boolean, serial: number, said: string[], scene?: number, title?: string, html?: string,
 *   keys?: string, more?: string, notice?: string, enter?: string, back?: Offer, help?: Offer, offer?: Offer}} Page
 */

const MAX_SAID_LINES = 40;
const DOUBLE_TAP_MS = 500;
const MAX_SCROLLS_KEPT = 20;
/** How near the end of a log counts as reading its newest line. */
const NEAR_PX = 120;

/** @param {HTMLButtonElement} button @param {Offer | undefined} offer */
function setOffer(button, offer) {
  button.disabled = !offer;
  if (offer) button.dataset.act = offer.act;
  else delete button.dataset.act;
}

/** Draws each picture that came with the page. @param {HTMLElement} root */
function drawPictures(root) {
  for (const canvas of root.querySelectorAll("canvas")) {
    const { png, drawn } = canvas.dataset;
    if (!png || png === drawn) continue;
    canvas.dataset.drawn = png;
    const bytes = Uint8Array.from(atob(png), (byte) => byte.charCodeAt(0));
    // The size is in the file's header, and is needed now, or the page would shift later.
    const header = new DataView(bytes.buffer);
    canvas.width = header.getUint32(16);
    canvas.height = header.getUint32(20);
    void createImageBitmap(new Blob([bytes])).then((image) => {
      if (canvas.dataset.png === png) canvas.getContext("2d")?.drawImage(image, 0, 0);
    });
  }
}

export class Pages {
  #view = find("#pages", HTMLElement);
  #page = find("#page", HTMLElement);
  #keys = find("#page-keys", HTMLElement);
  #said = find("#said", HTMLElement);
  #back = find("#back", HTMLButtonElement);
  #more = find("#more", HTMLDetailsElement);
  #announcer = new Announcer(find("#changes", HTMLElement), this.#page);
  #field = new Field(this.#page, (act) => this.#tap(act));
  #steady = new Steady(this.#view);
  /** By title, how far down each page was, for coming back to it. @type {Map<string, number>} */
  #scrolls = new Map();
  /** @type {Page | null} */
  #shown = null;
  /** What was being typed when the line dropped. */
  #draft = "";
  #serial = 0;
  /** That of a tap on a table game's move, until it is answered. */
  #moveSerial = Infinity;
  /** When Menu was pressed, if nothing has been tapped since. */
  #leftAt = -Infinity;
  /** How far down the page was before a field opened in it. */
  #scrollBeforeField = 0;
  #send;
  #onShown;

  /** @param {import("./link.js").Send} send @param {(page: Page) => void} onShown lays out the stage. */
  constructor(send, onShown) {
    this.#send = send;
    this.#onShown = onShown;
    this.#view.addEventListener("click", (event) => this.#clicked(event));
    this.#page.addEventListener("keydown", (event) => this.#keyInField(event));
    // The focus stays in the field, or every tap would close the phone's keyboard.
    this.#keys.onmousedown = () => !this.#field.entry;
    find("#to-menu", HTMLElement).onclick = ({ timeStamp }) => this.#leave(timeStamp);
    addEventListener("popstate", () => this.#wentBack());
  }

  /** @param {Page} page */
  show(page) {
    this.#steady.change(() => this.#show(page));
  }

  /** A new line, or the other view, starts afresh. @param {boolean} keepsDraft */
  reset(keepsDraft) {
    const draft = this.#field.hangUp();
    this.#draft = keepsDraft ? draft : "";
    if (!keepsDraft) setOffer(this.#back, null);
  }

  /** A keyboard's keys work on a page too, but for those that the browser needs to get about it.
   * @param {KeyboardEvent} event */
  leavesToTheBoard({ target, key, ctrlKey, altKey, defaultPrevented }) {
    if (!(target instanceof Element) || defaultPrevented) return false;
    if (target !== document.body && !this.#view.contains(target)) return false;
    if (target.matches("input, textarea") || (altKey && key.startsWith("Arrow"))) return false;
    if (ctrlKey) return /^[xgpob]$/.test(key);
    if (key === "Enter") return !target.matches("button, a, summary");
    return /^(\S|Escape|F1|ArrowLeft|ArrowRight)$/.test(key);
  }

  /** Sends the board what is in the field. */
  flush() {
    if (this.#field.entry) this.#tap(this.#field.entry.dataset.field ?? "");
  }

  /** @param {Page} page */
  #show(page) {
    const before = this.#shown;
    const isNewScene = page.scene !== before?.scene;
    const wasAtEnd = scrollY + innerHeight > document.documentElement.scrollHeight - NEAR_PX;
    const hadFocus = this.#view.contains(document.activeElement);
    if (isNewScene) this.#keepScroll();
    this.#shown = page;
    const opened = this.#page.querySelector(".opened")?.textContent;
    morph(this.#page, page.html ?? "");
    morph(this.#keys, page.keys ?? "");
    morph(find("#more-keys", HTMLElement), page.more ?? "");
    this.#showControls(page);
    this.#showSaid(page, before);
    this.#onShown(page);
    drawPictures(this.#page);
    const hasNewField = this.#updateField(page.serial, isNewScene);
    this.#restoreDraft(page.title === before?.title);
    if (page.cells) return this.#announcer.changed();
    if (isNewScene) scrollTo(0, this.#scrolls.get(page.title ?? "") ?? 0);
    else this.#revealOpened(opened);
    if (isNewScene || wasAtEnd) this.#followLog();
    this.#followChip();
    this.#returnToPlan(page.serial);
    const lostFocus = hadFocus && !this.#view.contains(document.activeElement);
    if (isNewScene || hasNewField || lostFocus) this.#focus(isNewScene);
    if (isNewScene) this.#announcer.skip();
    else this.#announcer.changed(page.said);
  }

  /** What a row opens, such as a letter, may be far above that row. @param {string | null | undefined} before */
  #revealOpened(before) {
    const opened = this.#page.querySelector(".opened");
    if (opened && opened.textContent !== before) scrollTo(0, 0);
  }

  /** A field that opens at the foot of a game, as for talk, leaves its caller where they were.
   * @param {number} serial @param {boolean} isNewScene @returns {boolean} whether there is a new field. */
  #updateField(serial, isNewScene) {
    const hadField = this.#field.entry !== null;
    const isNew = this.#field.update(serial);
    if (!hadField) this.#scrollBeforeField = scrollY;
    else if (!this.#field.entry && !isNewScene) scrollTo(0, this.#scrollBeforeField);
    return isNew;
  }

  /** A move is picked from far down the page, and its outcome is at the top. @param {number} answered */
  #returnToPlan(answered) {
    if (answered < this.#moveSerial) return;
    this.#moveSerial = Infinity;
    scrollTo(0, 0);
  }

  #followLog() {
    if (this.#page.querySelector("table.log:not(:has(.chosen))")) scrollTo(0, document.documentElement.scrollHeight);
  }

  /** Chips scroll in a box of their own, which keeps the chosen one in view. */
  #followChip() {
    this.#page.querySelector(".chips [aria-current]")?.scrollIntoView({ block: "nearest" });
  }

  /** @param {boolean} isSamePage */
  #restoreDraft(isSamePage) {
    if (this.#draft && this.#field.entry && isSamePage) this.#field.entry.value = this.#draft;
    this.#draft = "";
  }

  #keepScroll() {
    const title = this.#shown?.title ?? "";
    this.#scrolls.delete(title);
    if (title) this.#scrolls.set(title, scrollY);
    if (this.#scrolls.size > MAX_SCROLLS_KEPT) this.#scrolls.delete([...this.#scrolls.keys()][0]);
  }

  /** @param {Page} page */
  #showControls({ back, help, offer, notice = "" }) {
    setOffer(this.#back, back);
    find("span", HTMLElement, this.#back).textContent = back?.label ?? "Back";
    setOffer(find("#help", HTMLButtonElement), help);
    const offered = find("#offer", HTMLButtonElement);
    setOffer(offered, offer);
    offered.textContent = offer?.label ?? "";
    offered.hidden = !offer;
    const words = find("#notice", HTMLElement);
    if (words.textContent !== notice) words.textContent = notice;
    if (back && !history.state?.inside) history.pushState({ inside: true }, "");
  }

  /** The game's words stay until the next tap or scene. @param {Page} page @param {Page | null} before */
  #showSaid({ said: lines, scene, serial }, before) {
    if (scene !== before?.scene || serial !== before?.serial) this.#said.replaceChildren();
    // It can be scrolled, so a keyboard must be able to reach it.
    this.#said.tabIndex = lines.length || this.#said.firstChild ? 0 : -1;
    if (!lines.length) return;
    const added = lines.map((textContent) => Object.assign(document.createElement("p"), { textContent }));
    this.#said.append(...added);
    while (this.#said.children.length > MAX_SAID_LINES) this.#said.firstChild?.remove();
    this.#said.scrollTop = added[0].offsetTop;
  }

  /** A field that is the point of its page gets the focus. Otherwise the heading does, and is read out.
   * @param {boolean} isNewScene */
  #focus(isNewScene) {
    const { entry } = this.#field;
    const isOneOfMany = isNewScene && this.#page.querySelector("table, .choices.menu");
    if (entry && !(isOneOfMany && matchMedia("(pointer: coarse)").matches)) return entry.focus();
    const heading = isNewScene && this.#page.querySelector("h1, h2");
    const target = heading instanceof HTMLElement ? heading : this.#page;
    target.tabIndex = -1;
    target.focus({ preventScroll: true });
  }

  /** @param {MouseEvent} event */
  #clicked({ target, detail }) {
    if (!(target instanceof Element)) return;
    if (!target.closest("summary")) this.#more.open = false;
    const tapped = target.closest("[data-act]");
    // A click with no pointer behind it was aimed by a keyboard or a screen reader.
    if (!(tapped instanceof HTMLElement) || (detail && "fresh" in tapped.dataset)) return;
    // The page that is left for good starts at its top next time.
    if (tapped === this.#back && this.#shown) this.#shown.title = "";
    this.#leftAt = -Infinity;
    this.#tap(tapped.dataset.act ?? "");
    if (tapped.closest(".tabletop .places")) this.#moveSerial = this.#serial;
  }

  /** A match asks before it is left, and a second Ctrl+X would be the answer. @param {number} now */
  #leave(now) {
    if (now - this.#leftAt < DOUBLE_TAP_MS) return;
    this.#leftAt = now;
    this.flush();
    this.#send({ type: "press", key: "ctrl+x" });
  }

  /** @param {KeyboardEvent} event */
  #keyInField(event) {
    if (event.target !== this.#field.entry || event.isComposing) return;
    let act;
    if (event.key === "Escape") act = this.#back.dataset.act;
    else if (event.key !== "Enter") return;
    else if (event.target instanceof HTMLInputElement) act = this.#shown?.enter;
    else if (event.ctrlKey) act = this.#keys.querySelector(".enter")?.getAttribute("data-act");
    if (!act) return;
    event.preventDefault();
    this.#tap(act);
  }

  /** @param {string} act */
  #tap(act) {
    const serial = ++this.#serial;
    this.#send({ type: "tap", act, serial, text: this.#field.textFor(act, serial) });
  }

  /** One entry in the history stands for every page that can be left. */
  #wentBack() {
    if (history.state?.inside || location.hash) return;
    if (this.#back.disabled) return history.back();
    history.pushState({ inside: true }, "");
    this.#back.click();
  }
}

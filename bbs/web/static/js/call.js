/** The terminal at /: one call, which survives reloads and dropped lines. */

import { Cutouts } from "./cutouts.js";
import { Display } from "./display.js";
import { saveFile, takeFiles } from "./files.js";
import { COLUMNS, ROWS } from "./grid.js";
import { Keyboard } from "./keyboard.js";
import { Link } from "./link.js";
import { find, offerFullScreen, say, showSound } from "./page.js";
import { Pages } from "./pages.js";
import { offerToShare } from "./share.js";
import { Speaker } from "./speaker.js";
import { TouchControls } from "./touch.js";
import { Views } from "./views.js";

const TOKEN = "token";
const RETRY_SECONDS = [0.2, 1, 2, 4, 8, 15, 30, 30, 60, 60, 60, 60];
const WHEEL_MS = 50;

const stage = find("#stage", HTMLElement);
const screen = find("#screen", HTMLElement);
const field = find("#field", HTMLInputElement);
const again = find("#again", HTMLButtonElement);
const guest = find("#guest", HTMLElement);
const isTouch = matchMedia("(pointer: coarse)").matches;

/** @type {Link | null} */
let link = null;
/** @type {import("./link.js").Send} */
const send = (message) => link?.send(message);
const display = new Display(screen);
const speaker = new Speaker();
const keyboard = new Keyboard(screen, field, send, say);
const touch = new TouchControls(send);
const chooseFiles = takeFiles(send);
const cutouts = new Cutouts(display, send);
const views = new Views(stage, switchView);
const pages = new Pages(send, layOut);
const title = document.title;
let retries = 0;
let retryTimer = 0;
let wasTyping = false;
let scrolls = false;

/** A browser may refuse all storage. The token then lasts only until a reload. */
const storage = {
  token: "",
  /** @param {string} [token] is stored, if given. */
  sync(token) {
    this.token = token ?? this.token;
    try {
      if (token !== undefined) sessionStorage.setItem(TOKEN, token);
      this.token = sessionStorage.getItem(TOKEN) ?? "";
    } catch {
      // See above.
    }
    return this.token;
  },
};

function dial() {
  clearTimeout(retryTimer);
  link?.abandon();
  again.hidden = true;
  link = new Link("/call", display, speaker, { open: greet, receive, close: lost });
}

function greet() {
  const door = new URLSearchParams(location.search).get("door");
  send({ type: "hello", token: storage.sync(), door: door && door.slice(0, 32), html: views.wantsPages });
  pages.reset(true);
  if (document.hidden) tellOfTab();
  // A reload must come back to where the caller is by then.
  if (door !== null) history.replaceState(null, "", "/");
  stage.classList.remove("offline");
  say("");
}

/** @param {import("./link.js").Message} message */
function receive(message) {
  retries = 0;
  if (message.type === "state") {
    scrolls = message.controls.scrolls;
    keyboard.claimed = message.controls.claimed;
    if (isTouch) keyboard.secret = message.secret;
    keyboard.releases = message.releases;
    touch.offer(message.controls);
    if (isTouch) touch.offerKey(message.offer);
    offerToShare(message.share);
    showSound(message.sound);
    find("#page-sound", HTMLElement).textContent = find("#sound", HTMLElement).textContent;
    document.title = message.waiting ? `${message.waiting} · ${title}` : title;
    if (!message.sound) speaker.hush();
  } else if (message.type === "token") {
    guest.hidden = Boolean(storage.sync(message.token));
    stage.classList.toggle("on", Boolean(message.token));
  } else if (message.type === "say" || message.type === "bye") say(message.text);
  else if (message.type === "page" && views.wantsPages) pages.show(message);
  else if (message.type === "save") saveFile(message.name, message.text);
  else if (message.type === "choose") {
    // A browser opens its chooser only very soon after a key.
    say("Choose a file, or press Upload, or drop one on the page.");
    chooseFiles();
  }
}

function lost() {
  if (link?.ended) storage.sync("");
  else if (storage.token && retries < RETRY_SECONDS.length) {
    say("The line has dropped. Calling back...");
    stage.classList.add("offline");
    retryTimer = setTimeout(dial, RETRY_SECONDS[retries++] * 1000);
    return;
  } else say("No carrier.");
  again.hidden = false;
  guest.hidden = true;
  if (screen.contains(document.activeElement)) again.focus({ preventScroll: true });
}

function switchView() {
  pages.flush();
  pages.reset(false);
  send({ type: "view", html: views.wantsPages });
}

/** @param {import("./pages.js").Page} page */
function layOut(page) {
  const wasPage = views.showsPage;
  views.show(!page.cells);
  cutouts.adopt(find("#page", HTMLElement));
  if (!(wasPage && page.cells)) return;
  scrollTo(0, 0);
  focus();
}

function tellOfTab() {
  send({ type: "away", hidden: document.hidden });
}

/** Gives the terminal the keys. On a phone, its keyboard comes up only when `typing`. */
function focus(typing = display.cursor !== null) {
  if (views.showsPage) return;
  const mode = typing || !isTouch ? "text" : "none";
  if (field.inputMode !== mode) field.blur();
  field.inputMode = mode;
  field.focus({ preventScroll: true });
}

display.onSettled = () => {
  const { cursor } = display;
  // A phone keeps the field in view above its keyboard, so the field goes where the typing is.
  if (isTouch && cursor) field.style.inset = `${((cursor.y + 0.5) / ROWS) * 100}% auto auto ${(cursor.x / COLUMNS) * 100}%`;
  if (isTouch && wasTyping !== Boolean(cursor) && screen.contains(document.activeElement)) focus();
  wasTyping = Boolean(cursor);
};

screen.onclick = (event) => {
  if (getSelection()?.isCollapsed === false) return;
  send({ type: "point", ...display.cellAt(event), finger: isTouch });
  focus();
};
screen.oncontextmenu = (event) => {
  // With text to copy, or a place to paste, the browser's own menu is more use.
  if (isTouch || display.cursor || event.shiftKey || getSelection()?.isCollapsed === false) return;
  event.preventDefault();
  send({ type: "point", ...display.cellAt(event), right: true });
};

let wheeledAt = 0;
screen.addEventListener("wheel", (event) => {
  // Elsewhere the wheel is the page's.
  if (event.ctrlKey || !(document.fullscreenElement || scrolls)) return;
  event.preventDefault();
  if (!event.deltaY || event.timeStamp - wheeledAt < WHEEL_MS) return;
  wheeledAt = event.timeStamp;
  send({ type: "press", key: event.deltaY < 0 ? "up" : "down" });
});

find("#sound", HTMLElement).onclick = () => send({ type: "mute" });
find("#page-sound", HTMLElement).onclick = () => send({ type: "mute" });
find("#to-menu", HTMLElement).onclick = () => {
  pages.flush();
  send({ type: "press", key: "ctrl+x" });
};
find("[data-switch]", HTMLElement).addEventListener("click", () => focus());
find("#upload", HTMLElement).onclick = chooseFiles;
again.onclick = dial;
offerFullScreen(stage);
find("#tools", HTMLElement).addEventListener("click", ({ target }) => {
  const wantsKeyboard = target === find("#type", HTMLElement);
  focus(wantsKeyboard ? field.inputMode === "none" || document.activeElement !== field : undefined);
});
find("#type", HTMLElement).onmousedown = () => false;
again.addEventListener("click", () => focus());

// After a click beside the screen, the keys that don't scroll the page still reach the board.
addEventListener("keydown", (event) => {
  if (views.showsPage) return void (pages.leavesToTheBoard(event) && keyboard.press(event));
  if (event.target !== document.body || event.ctrlKey || event.metaKey || event.altKey) return;
  if (!/^(\S|Enter)$/.test(event.key)) return;
  focus();
  screen.scrollIntoView({ block: "nearest" });
  keyboard.press(event);
});
stage.addEventListener("click", ({ target }) => target === stage && focus());
for (const gesture of ["keydown", "pointerup"]) addEventListener(gesture, () => void speaker.wake(), true);

document.addEventListener("visibilitychange", tellOfTab);
addEventListener("online", () => stage.classList.contains("offline") && dial());
// A page that the browser keeps for the Back button must not keep its line.
addEventListener("pagehide", () => link?.abandon());
addEventListener("pageshow", ({ persisted }) => persisted && dial());

dial();
focus(false);

/** The terminal at /: one call, which survives reloads and dropped lines. */

import { CloseUp } from "./close_up.js";
import { Cutouts } from "./cutouts.js";
import { Dialler } from "./dialler.js";
import { Display } from "./display.js";
import { saveFile, sayOfFile, takeFiles } from "./files.js";
import { COLUMNS, ROWS } from "./grid.js";
import { isKeyboardUp, Keyboard } from "./keyboard.js";
import { Link } from "./link.js";
import { find, offerFullScreen, say } from "./page.js";
import { Pages } from "./pages.js";
import { offerToShare } from "./share.js";
import { SoundSwitch } from "./sound_switch.js";
import { Speaker } from "./speaker.js";
import { TouchControls } from "./touch.js";
import { Views } from "./views.js";
import { offerZoom } from "./zoom.js";

const WHEEL_MS = 50;

const stage = find("#stage", HTMLElement);
const screen = find("#screen", HTMLElement);
const field = find("#field", HTMLInputElement);
const again = find("#again", HTMLButtonElement);
const isTouch = matchMedia("(pointer: coarse)").matches;

const dialler = new Dialler((on) => new Link("/call", display, speaker, { ...on, receive }), greet);
/** @type {import("./link.js").Send} */
const send = (message) => dialler.link?.send(message);
const display = new Display(screen);
const speaker = new Speaker();
const keyboard = new Keyboard(screen, field, send, say);
const touch = new TouchControls(send);
const chooseFiles = takeFiles(() => dialler.link);
const cutouts = new Cutouts(display, send);
const closeUp = new CloseUp(cutouts, touch, send);
const sound = new SoundSwitch(speaker, send);
const views = new Views(stage, switchView);
const pages = new Pages(send, layOut);
const title = document.title;
let wasTyping = false;
let scrolls = false;
let repeated = "";

/** Returns what the hello says of this page. */
function greet() {
  pages.reset(true);
  closeUp.reset();
  sound.reset();
  // After the hello, which must be the first message.
  if (document.hidden) queueMicrotask(tellOfTab);
  return { html: views.wantsPages };
}

/** @param {import("./link.js").Message} message */
function receive(message) {
  dialler.hear(message);
  if (message.type === "state") {
    scrolls = message.controls.scrolls;
    keyboard.letters = message.controls.letters;
    keyboard.claimed = message.controls.claimed;
    if (isTouch) keyboard.secret = message.secret;
    keyboard.releases = message.releases;
    touch.offer(message.controls);
    if (isTouch) touch.offerKey(message.offer);
    offerToShare(message.share);
    sound.show(message.sound, message.bell);
    find("#page-sound", HTMLElement).textContent = find("#sound", HTMLElement).textContent;
    document.title = message.waiting ? `${message.waiting} · ${title}` : title;
  } else if (message.type === "say" && message.of_file) sayOfFile(message.text);
  else if (message.type === "say" || message.type === "bye") say(message.text);
  else if (message.type === "page" && views.wantsPages) pages.show(message);
  else if (message.type === "close_up") closeUp.update(message.parts);
  else if (message.type === "save") saveFile(message.name, message.text);
  else if (message.type === "choose") {
    // A browser opens its chooser only very soon after a key.
    say("Choose a file, or press Upload, or drop one on the page.");
    chooseFiles();
  }
}

function switchView() {
  pages.flush();
  pages.reset(false);
  scrollTo(0, 0);
  if (!views.wantsPages) stage.scrollIntoView({ block: "nearest" });
  send({ type: "view", html: views.wantsPages });
}

/** @param {import("./pages.js").Page} page */
function layOut(page) {
  const wasPage = views.showsPage;
  views.show(!page.cells);
  cutouts.adopt(find("#page", HTMLElement));
  repeatNotice(page.cells ? (page.notice ?? "") : "");
  if (!(wasPage && page.cells)) return;
  scrollTo(0, 0);
  focus();
}

/** The bottom row of the cells is too small for a phone. @param {string} notice */
function repeatNotice(notice) {
  if (isTouch && notice !== repeated) say(notice);
  repeated = notice;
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
  // A form keeps the focus. Nothing has it if the screen was hidden for a moment, as a call began.
  const mayTakeFocus = screen.contains(document.activeElement) || document.activeElement === document.body;
  if (isTouch && wasTyping !== Boolean(cursor) && mayTakeFocus) focus();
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

find("#sound", HTMLElement).onclick = () => sound.toggle();
find("#page-sound", HTMLElement).onclick = () => sound.toggle();
find("[data-switch]", HTMLElement).addEventListener("click", () => focus());
find("#upload", HTMLElement).onclick = chooseFiles;
find("#page-upload", HTMLElement).onclick = chooseFiles;
offerFullScreen(stage);
offerZoom(display);
keyboard.isTyping = () => display.cursor !== null;
find("#tools", HTMLElement).addEventListener("click", ({ target }) => {
  if (target !== find("#type", HTMLElement)) return focus();
  // An iPhone raises its keyboard only for a focus that a tap gives, so the field can't say if it is up.
  const wantsKeyboard = !isKeyboardUp();
  field.blur();
  focus(wantsKeyboard);
});
find("#type", HTMLElement).onmousedown = () => false;
again.addEventListener("click", () => focus());

// After a click beside the screen, keys still reach the board. Once it is scrolled away, only text does.
addEventListener("keydown", (event) => {
  if (views.showsPage) return void (pages.leavesToTheBoard(event) && keyboard.press(event));
  if (event.target !== document.body || event.metaKey || event.key === "Tab") return;
  const { top, height } = screen.getBoundingClientRect();
  const isText = /^(\S|Enter)$/.test(event.key) && !(event.ctrlKey || event.altKey);
  if (!isText && (top + height / 2 < 0 || getSelection()?.isCollapsed === false)) return;
  focus();
  screen.scrollIntoView({ block: "nearest" });
  keyboard.press(event);
});
stage.addEventListener("click", ({ target }) => target === stage && focus());
for (const gesture of ["keydown", "pointerup"]) addEventListener(gesture, () => void speaker.wake(), true);

document.addEventListener("visibilitychange", tellOfTab);

dialler.dial();
focus(false);

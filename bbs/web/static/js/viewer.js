/** A live game or a replay. The board sends the frames, and a replay's controls steer it. */

import { Display } from "./display.js";
import { Link } from "./link.js";
import { find, offerFullScreen, say, showSound } from "./page.js";
import { Speaker } from "./speaker.js";
import { offerZoom } from "./zoom.js";

const SEEK_MS = 200;

const stage = find("#stage", HTMLElement);
const display = new Display(find("#screen", HTMLElement));
const speaker = new Speaker();
const again = find("#again", HTMLButtonElement);
let soundOn = false;
/** @type {(at: number, length: number) => void} */
let showPosition = () => {};

const link = new Link(
  `${location.pathname}/frames`,
  display,
  { play: (sounds) => soundOn && speaker.play(sounds), hush: () => speaker.hush() },
  {
    receive(message) {
      if (message.type === "position") showPosition(message.at, message.length);
      else if (message.type === "say" || message.type === "bye") say(message.text);
      else if (message.type === "over") showOver();
    },
    close() {
      if (!link.ended) say("The line has dropped.");
      showOver();
    },
  },
);

/** The last picture stays up, and mustn't pass for a live one. */
function showOver() {
  again.hidden = false;
  const badge = document.querySelector(".billing .live");
  if (!badge) return;
  badge.textContent = "Ended";
  badge.className = "faint";
}

/** @param {number} ms */
function clockFace(ms) {
  const seconds = Math.floor(ms / 1000);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

function wireReplay() {
  const bar = find("#seek", HTMLInputElement);
  const play = find("#play", HTMLButtonElement);
  const speed = find("#speed", HTMLSelectElement);
  let [playing, atEnd, seeking] = [true, false, 0];

  function steer() {
    link.send({ type: "speed", times: playing ? Number(speed.value) : 0 });
    play.textContent = atEnd ? "◄ Again" : playing ? "■ Pause" : "► Play";
    speaker.hush();
  }
  showPosition = (at, length) => {
    bar.max = String(length / 1000);
    if (!seeking) bar.value = String(at / 1000);
    bar.ariaValueText = find("#time", HTMLElement).textContent = `${clockFace(at)} / ${clockFace(length)}`;
    if (atEnd !== at >= length) {
      atEnd = at >= length;
      steer();
    }
  };
  play.onclick = () => {
    playing = atEnd || !playing;
    if (atEnd) link.send({ type: "seek", at: 0 });
    steer();
  };
  find("#screen", HTMLElement).onclick = () => getSelection()?.isCollapsed === false || play.click();
  speed.onchange = steer;
  bar.oninput = () => {
    seeking ||= setTimeout(() => {
      seeking = 0;
      link.send({ type: "seek", at: Math.round(Number(bar.value) * 1000) });
    }, SEEK_MS);
  };
  document.onkeydown = (event) => {
    if (event.key === " " && !document.activeElement?.matches("button, select")) {
      event.preventDefault();
      play.click();
    }
    // The bar is smooth, so by itself a key would move it by next to nothing.
    const step = { ArrowLeft: -5, ArrowRight: 5 }[event.key];
    if (!step || event.altKey || event.metaKey || event.target === speed) return;
    event.preventDefault();
    bar.valueAsNumber += step;
    bar.dispatchEvent(new Event("input"));
  };
}

find("#sound", HTMLElement).onclick = () => {
  showSound((soundOn = !soundOn));
  if (soundOn) speaker.insist();
  speaker.hush();
  void speaker.wake();
};
// One who comes by a shared link is allowed no sound yet, and the button must not say otherwise.
void speaker.wake().then(() => showSound((soundOn = true)));
again.onclick = () => location.reload();
offerFullScreen(stage);
offerZoom(display);
// On its side a phone has room for the screen or for the heading, but not for both.
const isShort = matchMedia("(orientation: landscape) and (max-height: 32rem)");
isShort.onchange = () => isShort.matches && stage.scrollIntoView();
if (isShort.matches) stage.scrollIntoView();
if (document.querySelector("#seek")) wireReplay();

/** The button that takes a member's few lines about their day. */

import { find, say } from "./page.js";

const button = find("#share", HTMLButtonElement);

/** Shows the button while the board has something to share. @param {string} text */
export function offerToShare(text) {
  button.hidden = !text;
  // A board that has no public link in its settings is at least where this page is.
  const linked = /\nhttps?:\S+$/.test(text) ? text : `${text}\n${location.origin}/today`;
  button.onclick = () => share(linked);
}

/** A phone has a sheet of places to send it. Elsewhere it is copied. @param {string} text */
async function share(text) {
  if (matchMedia("(pointer: coarse)").matches && "share" in navigator) {
    // Closing the sheet is reported as a failure.
    await navigator.share({ text }).catch(() => {});
    return;
  }
  try {
    await navigator.clipboard.writeText(text);
    say("Copied. Paste it anywhere.");
  } catch {
    // A page that isn't served over TLS has no clipboard.
    say(text);
    getSelection()?.selectAllChildren(find("#status", HTMLElement));
  }
}

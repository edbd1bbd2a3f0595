/** The front page's forms: above the terminal until somebody is on, and below it after that. */

import "./forms.js";
import { find } from "./page.js";
import { token } from "./stored.js";

const entry = find("#way-in", HTMLElement);
const stage = find("#stage", HTMLElement);
const forms = entry.querySelectorAll("details");
// A code, or a forgotten password, is dealt with at the board's own prompt.
const wantsPrompt = new URLSearchParams(location.search).has("prompt");

/** @param {{token: string, member?: string, stays?: boolean}} caller has no token until it is on. */
export function showCaller({ token, member = "", stays = false }) {
  const role = member ? "member" : token ? "guest" : "nobody";
  const hasChanged = (document.body.dataset.role ?? "nobody") !== role;
  entry.hidden = false;
  document.body.dataset.role = role;
  stage.classList.toggle("on", Boolean(token));
  find("#signed-in", HTMLElement).textContent = `${stays ? "Signed in" : "Logged in"} as ${member}.`;
  document.body.classList.toggle("at-door", role === "nobody" && !wantsPrompt);
  // After a restart of the board, a member who came by an invitation needs the other form.
  if (member) forms.forEach((form, at) => form.classList.toggle("first", at === 0));
  // Moving it would take the focus from a form that is being filled.
  if (!hasChanged) return;
  if (role === "nobody") stage.before(entry);
  else stage.after(entry);
  for (const details of forms) {
    details.open = role === "nobody" && details.classList.contains("first");
  }
}

/** For a call that has ended before anybody was on, so that there is always a way in. */
export function showForms() {
  entry.hidden = false;
  // The board has turned the call away, so Call again must be in view.
  if (!document.body.dataset.role) document.body.classList.remove("at-door");
}

// On a small screen a form may open below the fold, where its button would seem to do nothing.
for (const details of forms) {
  const reveal = () => details.open && find("form", HTMLElement, details).scrollIntoView({ block: "nearest" });
  find("summary", HTMLElement, details).onclick = () => setTimeout(reveal);
}

entry.hidden ||= Boolean(token.value) || new URLSearchParams(location.search).has("door");
document.body.classList.toggle("at-door", !entry.hidden && !wantsPrompt);

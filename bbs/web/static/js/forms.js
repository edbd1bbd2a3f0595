/** Adds to the forms for logging in and out what only a script can know. */

import { browserKey, token } from "./stored.js";

for (const form of document.querySelectorAll("form.account")) {
  form.addEventListener("submit", () => {
    for (const field of form.querySelectorAll("input")) {
      if (field.name === "browser") field.value = browserKey();
      if (field.name === "token") field.value = token.value;
    }
    if (form.id === "logout") token.value = "";
  });
}

/** Files that are dropped on the page or chosen, and files that the board hands out. */

import { find, say } from "./page.js";

const MAX_FILES = 5;
const MAX_FILE_BYTES = 256 * 1024;

/** @param {import("./link.js").Send} send @returns {() => void} opens the file chooser. */
export function takeFiles(send) {
  /** @param {FileList | null | undefined} list */
  function upload(list) {
    const files = [...(list ?? [])];
    if (files.length > MAX_FILES) return say(`Nothing was sent: send ${MAX_FILES} files at most.`);
    if (files.reduce((sum, file) => sum + file.size, 0) > MAX_FILE_BYTES) {
      return say(`Nothing was sent: that is over ${MAX_FILE_BYTES / 1024} KiB.`);
    }
    for (const file of files) send(new Blob([file.name, "\n", file]));
  }
  const chooser = find("#chooser", HTMLInputElement);
  chooser.onchange = () => {
    upload(chooser.files);
    chooser.value = "";
  };
  for (const name of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
    addEventListener(name, (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      document.body.classList.toggle("dropping", name === "dragover");
      if (name === "drop") upload(event.dataTransfer.files);
    });
  }
  return () => chooser.click();
}

/** @param {string} name @param {string} text */
export function saveFile(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "text/plain" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  URL.revokeObjectURL(href);
}

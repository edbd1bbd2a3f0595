/** Files that are dropped on the page or chosen, and files that the board hands out. */

import { find, say } from "./page.js";

const MAX_FILES = 5;
const MAX_FILE_BYTES = 256 * 1024;
/** Safari starts to read a download only after its caller has agreed to it. */
const DOWNLOAD_MS = 10 * 60 * 1000;

/** What has become of each file of the latest drop. @type {string[]} */
let answers = [];

/** Adds to what is said of the latest drop, and brings that into view. @param {string} text */
export function sayOfFile(text) {
  answers.push(text);
  say(answers.join("\n"));
  find("#status", HTMLElement).scrollIntoView({ block: "nearest" });
}

/**
 * @param {File[]} files
 * @param {() => import("./link.js").Link | null} line
 */
async function upload(files, line) {
  answers = [];
  if (files.length > MAX_FILES) return sayOfFile(`Nothing was sent: send ${MAX_FILES} files at most.`);
  if (files.reduce((sum, file) => sum + file.size, 0) > MAX_FILE_BYTES) {
    return sayOfFile(`Nothing was sent: that is over ${MAX_FILE_BYTES / 1024} KiB.`);
  }
  for (const file of files) {
    // A folder looks like a file until it is read, and a socket that fails to read one breaks.
    const bytes = await file.arrayBuffer().catch(() => null);
    const link = line();
    if (!bytes) sayOfFile(`${file.name} was not sent: it is a folder, or can't be read.`);
    else if (!link?.isOpen) sayOfFile(`${file.name} was not sent: the line is down.`);
    else link.send(new Blob([file.name, "\n", bytes]));
  }
}

/**
 * @param {() => import("./link.js").Link | null} line gives the call's present line.
 * @returns {() => void} opens the file chooser.
 */
export function takeFiles(line) {
  const chooser = find("#chooser", HTMLInputElement);
  chooser.onchange = () => {
    void upload([...(chooser.files ?? [])], line);
    chooser.value = "";
  };
  for (const name of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
    addEventListener(name, (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      document.body.classList.toggle("dropping", name === "dragover");
      if (name === "drop") void upload([...event.dataTransfer.files], line);
    });
  }
  return () => chooser.click();
}

/** @param {string} name @param {string} text */
export function saveFile(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "text/plain" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_MS);
}

/** Brings a part of the page up to date in place, so that focus, typing and scrolling are kept. */

/** Set by scripts, and so not in the board's HTML. */
const OUR_OWN = ["data-fresh", "data-drawn", "tabindex"];

/** Two nodes with the same identity are one thing, before and after. @param {Node} node */
function identityOf(node) {
  if (!(node instanceof HTMLElement)) return node.nodeName;
  const holdsField = node.querySelector("[data-field]") !== null;
  return [node.nodeName, node.dataset.field, node.dataset.act, holdsField, "area" in node.dataset].join();
}

/** @param {Element} old @param {Element} wanted */
function copyAttributes(old, wanted) {
  const kept = old instanceof HTMLCanvasElement ? [...OUR_OWN, "width", "height"] : OUR_OWN;
  for (const name of old.getAttributeNames()) {
    if (!wanted.hasAttribute(name) && !kept.includes(name)) old.removeAttribute(name);
  }
  for (const { name, value } of wanted.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
}

/** Nodes that stay are never moved, since moving one takes its focus away.
 * @param {Node} parent @param {Node} wanted */
function morphChildren(parent, wanted) {
  const olds = [...parent.childNodes];
  const identities = olds.map(identityOf);
  const news = [...wanted.childNodes];
  const needed = news.map(identityOf);
  const fieldAt = olds.findIndex((old) => old instanceof Element && old.querySelector("[data-field]"));
  let next = 0;
  news.forEach((node, at) => {
    let found = identities.indexOf(needed[at], next);
    // A match beyond the field would take the field away.
    if (fieldAt >= next && found > fieldAt && needed.includes(identities[fieldAt], at)) found = -1;
    if (found < 0) return void parent.insertBefore(node, olds[next] ?? null);
    for (; next < found; next++) olds[next].remove();
    const old = olds[next++];
    if (old instanceof Element && node instanceof Element) {
      copyAttributes(old, node);
      morphChildren(old, node);
    } else if (old.nodeValue !== node.nodeValue) old.nodeValue = node.nodeValue;
  });
  for (const old of olds.slice(next)) old.remove();
}

/** @param {HTMLElement} root @param {string} html made by the board, which escapes every text. */
export function morph(root, html) {
  const template = document.createElement("template");
  // eslint-disable-next-line no-restricted-properties -- The one way in for HTML, and only the board's.
  template.innerHTML = html;
  morphChildren(root, template.content);
}

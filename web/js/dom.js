// DOM work that would take Python many crossings.

import morphdom from "./morphdom.js";
import { byId, watchFocus } from "./focus.js";

const board = byId("board");
const table = byId("table");
const stillness = matchMedia("(prefers-reduced-motion: reduce)");
const checkers = [];

/** Applies the changes that bgcore/ui/views/patch.py has worked out. */
export function patch(changes) {
  const { attributes = [], html = [], svg = [], sprites = [], status, glide } = JSON.parse(changes);
  const followFocus = watchFocus();
  for (const [[id, name], value] of attributes) {
    if (value === null) byId(id).removeAttribute(name);
    else byId(id).setAttribute(name, value);
  }
  for (const [id, markup] of html) morph(byId(id), markup);
  for (const [id, markup] of svg) byId(id).innerHTML = markup;
  for (const [index, [[x, y], shape]] of sprites) place(index, shape, x, y, glide);
  if (typeof status === "string") byId("status").textContent = status;
  followFocus();
  if (html.some(([id]) => id === "moves")) byId("moves").querySelector("[aria-current]")?.scrollIntoView({ block: "nearest" });
}

/** Changes an element's content in place, so that focus and scrolling stay. */
function morph(element, html) {
  const template = document.createElement("div");
  template.innerHTML = html;
  morphdom(element, template, {
    childrenOnly: true,
    // A focused button must never turn into one that does something else.
    getNodeKey: (node) =>
      node.getAttribute?.("id") || (node.dataset?.intent && `${node.dataset.intent} ${node.dataset.value}`),
    onBeforeElUpdated(from, to) {
      if (from.open) to.open = true;
      // What is being typed is newer than the model.
      const typing = from === document.activeElement && from.matches("[type=text], [type=number]");
      return !typing && !from.matches("textarea");
    },
  });
}

/** A form's fields, written like an address. */
export function fields(form) {
  const values = new Map();
  for (const { name, type, checked, value, dataset } of form.elements) {
    if (type === "checkbox") values.set(name, checked ? value : (values.get(name) ?? dataset.off));
    else if (name && (type !== "radio" || checked)) values.set(name, value);
  }
  return [...values].map(([name, value]) => `${name}=${encodeURIComponent(value.replace(/\p{Surrogate}/gu, "?"))}`).join("&");
}

function raised(index) {
  checkers[index] ??= document.createElementNS(board.namespaceURI, "use");
  return byId("checker-layer").appendChild(checkers[index]);
}

function place(index, shape, x, y, duration) {
  const node = raised(index);
  const [from, to] = [node.style.transform, `translate(${x}px, ${y}px)`];
  node.setAttribute("href", shape);
  if (from === to) return;
  node.style.transform = to;
  if (from && duration && !stillness.matches) {
    node.animate({ transform: [from, to] }, { duration, easing: "cubic-bezier(.3, .7, .4, 1)" });
  }
}

export function carry(index, clientX, clientY) {
  const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(board.getScreenCTM().inverse());
  raised(index).style.transform = `translate(${x}px, ${y}px) scale(1.15)`;
}

export function areaAt(x, y) {
  return document.elementsFromPoint(x, y).find((node) => node.matches("#area-layer *"))?.dataset.area ?? "";
}

export function aspect() {
  return `${table.clientWidth / table.clientHeight || 1} ${innerWidth / innerHeight || 1}`;
}

export function watchSize(changed) {
  new ResizeObserver(() => table.clientHeight && changed(aspect())).observe(table);
}

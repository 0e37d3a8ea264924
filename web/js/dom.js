// DOM work that would take Python many crossings.

import morphdom from "./morphdom.js";

const board = document.getElementById("board");
const table = document.getElementById("table");
const stillness = matchMedia("(prefers-reduced-motion: reduce)");
const checkers = [];

/** Changes an element's content in place, so that focus and scrolling stay. */
export function morph(element, html) {
  const template = document.createElement("div");
  template.innerHTML = html;
  morphdom(element, template, {
    childrenOnly: true,
    // A focused button must never turn into one that does something else.
    getNodeKey: (node) =>
      node.getAttribute?.("id") || (node.dataset?.intent && `${node.dataset.intent} ${node.dataset.value}`),
    onBeforeElUpdated(from, to) {
      if (from.open) to.open = true;
      return !(from === document.activeElement && from.matches("input[type=text], input[type=number]"));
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
  return [...values].map(([name, value]) => `${name}=${encodeURIComponent(value.toWellFormed())}`).join("&");
}

function raised(index) {
  checkers[index] ??= document.createElementNS(board.namespaceURI, "use");
  return document.getElementById("checker-layer").appendChild(checkers[index]);
}

export function place(index, shape, x, y, duration) {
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
  return String(table.clientWidth / table.clientHeight || 1);
}

export function watchSize(changed) {
  new ResizeObserver(() => table.clientHeight && changed(aspect())).observe(table);
}

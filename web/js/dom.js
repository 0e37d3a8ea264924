// DOM work that would take Python many crossings.

import morphdom from "morphdom";
import { byId } from "./elements.js";
import { watchFocus } from "./focus.js";
import { watchControls } from "./guard.js";
import { carryOver, moves, showCube, showDice } from "./motion.js";
import { watchScreen } from "./screens.js";

/**
 * @typedef {object} Patch What bgcore/ui/shell/patch.py has worked out.
 * @property {[[string, string], string | null][]} [attributes]
 * @property {[string, string][]} [html]
 * @property {[string, string][]} [svg]
 * @property {[number, [[number, number], string]][]} [sprites]
 * @property {number[]} [gone]
 * @property {string | null} [status]
 * @property {number} glide
 */

const TYPED = "textarea, :is([type=text], [type=search]):read-write:focus";
const board = /** @type {SVGSVGElement} */ (document.querySelector("#board"));
const table = byId("table");
/** @type {SVGElement[]} */
const checkers = [];

/** @param {string} changes A patch as JSON. */
export function patch(changes) {
  /** @type {Patch} */
  const { attributes = [], html = [], svg = [], sprites = [], ...rest } = JSON.parse(changes);
  const followUps = [watchFocus(), watchScreen(), watchControls()];
  for (const [[id, name], value] of attributes) {
    if (value === null) byId(id).removeAttribute(name);
    else byId(id).setAttribute(name, value);
  }
  for (const [id, markup] of html) morph(byId(id), markup);
  for (const [id, markup] of svg) {
    if (id === "dice-layer") showDice(byId(id), markup, rest.glide);
    else if (id === "cube-layer") showCube(byId(id), markup, rest.glide);
    else byId(id).innerHTML = markup;
  }
  place(sprites, rest.glide);
  for (const index of rest.gone ?? []) checkers[index].remove();
  if (typeof rest.status === "string") byId("status").textContent = rest.status;
  for (const followUp of followUps) followUp();
  if (html.some(([id]) => id === "moves")) {
    byId("moves").querySelector("[aria-current]")?.scrollIntoView({ block: "nearest" });
  }
}

/**
 * Changes an element's content in place, so that focus and scrolling stay.
 * @param {HTMLElement} element
 * @param {string} html
 */
function morph(element, html) {
  const template = document.createElement("div");
  template.innerHTML = html;
  const keys = new Map([...keysIn(element), ...keysIn(template)]);
  morphdom(element, template, {
    childrenOnly: true,
    getNodeKey: (node) => keys.get(node),
    onBeforeElUpdated(from, to) {
      if (from.matches("details[open]")) to.setAttribute("open", "");
      // What is being typed is newer than the model.
      if (from.matches(TYPED) && from.getAttribute("name") === to.getAttribute("name")) {
        Object.assign(to, { value: /** @type {HTMLInputElement} */ (from).value });
      }
      return true;
    },
  });
}

/**
 * Keys keep a button from turning into one that does something else. morphdom leaves stale nodes
 * if two have one key, or if one moves to another depth, so a key holds a count and the depth.
 * @param {Element} root
 * @returns {[Node, string][]}
 */
function keysIn(root) {
  const counts = new Map();
  return Array.from(root.querySelectorAll("[id], [data-press]"), (node) => {
    let depth = 0;
    for (let up = node.parentNode; up && up !== root; up = up.parentNode) depth++;
    const name = node.getAttribute("id") ?? node.getAttribute("data-press");
    const key = `${depth} ${node.tagName} ${name}`;
    counts.set(key, (counts.get(key) ?? 0) + 1);
    return [node, `${counts.get(key)} ${key}`];
  });
}

/**
 * The values of a form's controls, as JSON.
 * @param {Iterable<Element>} controls
 */
export function fields(controls) {
  /** @type {Record<string, string>} */
  const values = {};
  for (const control of controls) {
    const { name, type, checked, value, dataset } = /** @type {HTMLInputElement} */ (control);
    if (!name || (type === "radio" && !checked)) continue;
    const given = type === "checkbox" && !checked ? (dataset.off ?? "") : value;
    values[name] = given.replace(/\p{Surrogate}/gu, "?");
  }
  return JSON.stringify(values);
}

/** @param {number} index */
function raised(index) {
  checkers[index] ??= document.createElementNS("http://www.w3.org/2000/svg", "use");
  return byId("checker-layer").appendChild(checkers[index]);
}

/** @type {(sprites: NonNullable<Patch["sprites"]>, glide: number) => void} */
const place = (sprites, glide) => {
  const targets = sprites.map(([, [[x, y]]]) => `translate(${x}px, ${y}px)`);
  sprites.forEach(([index, [, shape]], n) => {
    const node = raised(index);
    const [from, to] = [node.style.transform, targets[n]];
    node.setAttribute("href", shape);
    if (from === to) return;
    node.style.transform = to;
    if (from && moves(glide)) carryOver(node, from, to, glide, targets.includes(from));
  });
};

/** @type {(index: number, clientX: number, clientY: number) => void} */
export const carry = (index, clientX, clientY) => {
  const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(board.getScreenCTM()?.inverse());
  raised(index).style.transform = `translate(${x}px, ${y}px) scale(1.15)`;
};

/** @type {(x: number, y: number) => string} */
export const areaAt = (x, y) => {
  const area = document.elementsFromPoint(x, y).find((node) => node.matches("#area-layer *"));
  return area?.getAttribute("data-area") ?? "";
};

/** Width over height of the space for the board, and the window's width and height. */
export function shapes() {
  return [table.clientWidth / table.clientHeight || 1, innerWidth, innerHeight];
}

/** @param {() => void} changed */
export function watchSize(changed) {
  new ResizeObserver(() => table.clientHeight && changed()).observe(table);
}

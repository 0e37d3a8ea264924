// How checkers, dice and the cube move. Each is in its place at once, and only seems to travel, so
// no tap waits for one. `glide` is a checker's milliseconds, and 0 where motion is turned off.

const stillness = matchMedia("(prefers-reduced-motion: reduce)");
const SETTLING = "cubic-bezier(.3, .6, .4, 1)";
/** The share of a glide after which the eye sees the checker down. */
const DOWN = 0.7;
/**
 * A die's way, at shares of its time: how much is left of it, its turn in degrees, and its width
 * and height as it goes over an edge or bounces.
 */
const TUMBLE = [
  [0, 1, 400, 1.35, 1.35],
  [0.14, 0.66, 290, 0.7, 1.25],
  [0.27, 0.4, 195, 1, 1],
  [0.41, 0.22, 115, 1.16, 0.72],
  [0.54, 0.1, 55, 1, 1],
  [0.65, 0.04, 18, 0.88, 1.07],
  [0.8, 0, -7, 1, 1],
  [1, 0, 0, 1, 1],
];
let landsAt = 0;

/** @param {number} glide */
export const moves = (glide) => glide > 0 && !stillness.matches;

/** Milliseconds until the checker that is on its way is down, which is when it clicks. */
export const untilLanding = () => Math.max(landsAt - performance.now(), 0);

/**
 * Lifts a checker from one transform and puts it down at another. One that is hit waits for that.
 * @type {(checker: Element, from: string, to: string, glide: number, isHit: boolean) => void}
 */
export const carryOver = (checker, from, to, glide, isHit) => {
  const [start, end] = [new DOMMatrix(from), new DOMMatrix(to)];
  const lifted = `translate(${(start.e + end.e) / 2}px, ${(start.f + end.f) / 2}px) scale(1.2)`;
  // A checker that was dragged is already lifted, and nearly there.
  const [transform, duration] = start.a > 1 ? [[from, to], glide / 2] : [[from, lifted, to], glide];
  const delay = isHit ? DOWN * glide : 0;
  checker.animate({ transform }, { duration, delay, easing: SETTLING, fill: "backwards" });
  if (!isHit) landsAt = performance.now() + DOWN * duration;
};

/** @type {(layer: Element, markup: string, glide: number) => void} */
export const showDice = (layer, markup, glide) => {
  const rollIn = () => layer.querySelector("[data-roll]")?.getAttribute("data-roll");
  const before = rollIn();
  layer.innerHTML = markup;
  // Dice that are swapped, or free again after an undo, must not seem to be thrown anew.
  if (!moves(glide) || !rollIn() || rollIn() === before) return;
  layer.querySelectorAll(".die").forEach((die, index) => {
    const side = die.closest("[data-from=top]") ? -1 : 1;
    const [x, y] = [side * (40 + 90 * Math.random()), side * (190 + 70 * Math.random())];
    const spin = index % 2 ? 1 : -0.8;
    const frames = TUMBLE.map(([offset, left, turn, width, height]) => ({
      offset,
      transform: `translate(${left * x}px, ${left * y}px) rotate(${spin * turn}deg) scale(${width}, ${height})`,
    }));
    die.animate(frames, (1.85 + 0.15 * (index % 2)) * glide);
  });
};

/** @type {(layer: Element, markup: string, glide: number) => void} */
export const showCube = (layer, markup, glide) => {
  const place = () => /** @type {SVGGElement?} */ (layer.firstChild)?.transform.baseVal[0].matrix;
  const [from, face] = [place(), layer.textContent];
  layer.innerHTML = markup;
  const to = place();
  if (!moves(glide) || !from || !to) return;
  const turn = face === layer.textContent ? 0 : -180;
  const transform = [
    `translate(${from.e}px, ${from.f}px) rotate(${turn}deg)`,
    `translate(${to.e}px, ${to.f}px) rotate(0deg)`,
  ];
  layer.firstElementChild?.animate({ transform }, { duration: 1.5 * glide, easing: SETTLING });
};

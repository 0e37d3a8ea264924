// What is knocked, when and how hard, for each sound that Python names.

/** @import { Body, Knock } from "./synthesis.js" */

/** @type {(contact: number, noise: number, ...modes: Body["modes"]) => Body} */
const body = (contact, noise, ...modes) => ({ contact, noise, modes });

// Modes lie at uneven ratios and die fast, which is what tells wood from a tone.
const BOARD = body(
  0.008,
  3,
  [205, 0.02, 0.5],
  [437, 0.014, 0.7],
  [745, 0.01, 0.6],
  [1130, 0.007, 0.5],
);
const CHECKER = body(0.005, 4, [1720, 0.007, 0.7], [2630, 0.005, 0.8], [4150, 0.003, 0.5]);
const TRAY = body(
  0.008,
  3,
  [345, 0.03, 0.6],
  [610, 0.026, 0.9],
  [985, 0.018, 0.6],
  [1490, 0.01, 0.4],
);
const DIE = body(0.003, 4, [2350, 0.004, 0.6], [3480, 0.004, 0.8], [5600, 0.002, 0.5]);
/** A tuned wooden bar, as of a marimba. */
const BAR = body(
  0.006,
  3,
  [523, 0.075, 1],
  [1440, 0.03, 0.6],
  [2060, 0.035, 0.6],
  [4800, 0.01, 0.3],
);

/** @type {(value: number, share: number) => number} */
const about = (value, share) => value * (1 + share * (2 * Math.random() - 1));

/** @type {(body: Body, at: number, force: number, pitch?: number) => Knock} */
const knock = (body, at, force, pitch = 1) => ({
  body,
  at: about(at, 0.06),
  force: about(force, 0.2),
  pitch: about(pitch, 0.06),
});

/** @type {(at: number, force: number) => Knock[]} A checker is put down, and meets its neighbour. */
const placed = (at, force) => [
  knock(BOARD, at, force),
  knock(CHECKER, at, 0.7 * force),
  knock(CHECKER, at + 0.022, 0.35 * force, 1.15),
];

/** @type {(first: number, pitch: number) => Knock[]} A die's bounces come ever sooner and softer. */
const bounces = (first, pitch) =>
  [0, 0.12, 0.205, 0.26, 0.295].flatMap((after, n) => [
    knock(DIE, first + after, 0.68 ** n, pitch),
    knock(BOARD, first + after, 0.5 * 0.6 ** n, 1.3),
  ]);

/** The two dice against each other, as they leave the hand. */
const rattle = () =>
  [0, 0.018, 0.041, 0.057, 0.083].map((at) => knock(DIE, at, 0.4, about(1.1, 0.15)));

/** @type {(first: number, gap: number, semitones: number[]) => Knock[]} */
const tune = (first, gap, semitones) =>
  semitones.flatMap((semitone, n) => [
    { ...knock(BAR, 0, 1), at: first + n * gap, pitch: 2 ** (semitone / 12) },
    { ...knock(TRAY, 0, 0.5), at: first + n * gap },
  ]);

/**
 * `decibels` is the loudness below full scale, and `buzz` is milliseconds on, off, on.
 * @type {Record<string, {knocks: () => Knock[], decibels: number, buzz: number[]}>}
 */
export const SOUNDS = {
  step: { knocks: () => placed(0, 1), decibels: -30, buzz: [8] },
  hit: {
    knocks: () => [knock(CHECKER, 0, 1.8, 1.1), knock(BOARD, 0, 1.2, 0.9), ...placed(0.14, 0.55)],
    decibels: -24,
    buzz: [22, 70, 10],
  },
  off: {
    knocks: () => [
      knock(TRAY, 0, 1),
      knock(CHECKER, 0.045, 0.7, 1.2),
      knock(CHECKER, 0.075, 0.3, 1.2),
    ],
    decibels: -28,
    buzz: [12],
  },
  roll: {
    knocks: () => [...rattle(), ...bounces(0.11, 1), ...bounces(0.14, 1.17)],
    decibels: -26,
    buzz: [6],
  },
  cube: {
    knocks: () => [
      knock(BOARD, 0, 0.5, 0.9),
      knock(BOARD, 0.09, 1, 0.72),
      knock(DIE, 0.09, 1.4, 0.5),
    ],
    decibels: -26,
    buzz: [25],
  },
  win: {
    knocks: () => [...tune(0.12, 0.1, [-5, 0, 4, 7]), ...tune(0.58, 0.012, [4, 7, 12])],
    decibels: -21,
    buzz: [14, 90, 14, 90, 30],
  },
  loss: { knocks: () => tune(0.12, 0.19, [2, -1]), decibels: -28, buzz: [14] },
  // A right answer, or the end of a lesson.
  end: { knocks: () => tune(0, 0.09, [0, 7]), decibels: -27, buzz: [10] },
};

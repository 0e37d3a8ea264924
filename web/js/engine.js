// The page's side of the engine's workers, each of which is started when first needed.

import { release } from "./elements.js";

const MOST_WORKERS = 8;
const WORKERS_PER_GIGABYTE = 2;
const cores = navigator.hardwareConcurrency || 1;
const gigabytes = /** @type {{deviceMemory?: number}} */ (navigator).deviceMemory ?? 2;
// Of more than two cores, one is left to the page.
const count = Math.min(
  cores > 2 ? cores - 1 : cores,
  Math.ceil(gigabytes * WORKERS_PER_GIGABYTE),
  MOST_WORKERS,
);

/** How many requests may be under way. With a few in reserve, a worker need not wait for Python. */
export const poolSize = count > 1 ? 4 * count : 1;

/**
 * @typedef {{slot: number, resolve: (reply: Uint8Array | number) => void, reject: (error: Error) => void}} Asked
 * @typedef {{worker?: Worker, asked: Asked[]}} Seat
 */
/** @type {Seat[]} */
const seats = Array.from({ length: count }, () => ({ asked: [] }));

/**
 * Fails all that this worker was asked. The next request starts a fresh one.
 * @param {Seat} seat
 * @param {string} cause
 */
function giveUp(seat, cause) {
  seat.worker?.terminate();
  seat.worker = undefined;
  for (const { reject } of seat.asked.splice(0)) reject(new Error(cause));
}

/** @param {Seat} seat */
function start(seat) {
  const worker = new Worker(`${release.engine}worker.js`);
  worker.onerror = (event) => {
    event.preventDefault();
    giveUp(seat, event.message || "the worker did not start");
  };
  worker.onmessage = ({ data: { reply, error } }) =>
    error ? giveUp(seat, error) : seat.asked.shift()?.resolve(reply);
  return worker;
}

/** @param {number} slot The worker that has this slot's request is ended. */
export function dismiss(slot) {
  const seat = seats.find(({ asked }) => asked.some((each) => each.slot === slot));
  if (seat) giveUp(seat, "the worker did not answer");
}

/**
 * Gives the kernel's reply as bytes, or its error code.
 * @param {number} slot Below `poolSize`. A slot takes one request at a time.
 * @param {string} net
 * @param {Uint8Array} request
 * @returns {Promise<Uint8Array | number>}
 */
export function judge(slot, net, request) {
  // Out of sight, the page keeps to half of its workers.
  const open = document.hidden ? seats.slice(0, Math.ceil(count / 2)) : seats;
  const seat = open.reduce((best, each) => (each.asked.length < best.asked.length ? each : best));
  return new Promise((resolve, reject) => {
    seat.worker ??= start(seat);
    seat.asked.push({ slot, resolve, reject });
    seat.worker.postMessage({ net, request });
  });
}

export function canRunEngine() {
  // The smallest module with a function that takes a SIMD vector.
  return WebAssembly.validate(Uint8Array.of(0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 1, 123, 0));
}

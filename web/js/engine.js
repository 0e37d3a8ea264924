// The page's side of the engine's worker, which is started when first needed.

const PATIENCE = 120_000;
const folder = new URL(document.querySelector("[data-engine]").dataset.engine, document.baseURI);
const waiting = new Map();
let worker;
let calls = 0;

/** After any failure the next call starts a fresh worker. */
function giveUp(cause) {
  worker?.terminate();
  worker = undefined;
  for (const { reject, timer } of waiting.values()) {
    clearTimeout(timer);
    reject(new Error(cause));
  }
  waiting.clear();
}

function start() {
  worker = new Worker(new URL("worker.js", folder));
  worker.onerror = (event) => {
    event.preventDefault();
    giveUp(event.message || "the worker did not start");
  };
  worker.onmessage = ({ data: { id, reply, error } }) => {
    if (error) return giveUp(error);
    const { resolve, timer } = waiting.get(id);
    waiting.delete(id);
    clearTimeout(timer);
    resolve(reply);
  };
}

/** Gives the kernel's reply as bytes, or its error code. */
export function judge(net, request) {
  if (!worker) start();
  return new Promise((resolve, reject) => {
    const id = ++calls;
    waiting.set(id, { resolve, reject, timer: setTimeout(giveUp, PATIENCE, "the worker did not answer") });
    worker.postMessage({ id, net, request });
  });
}

export function canRunEngine() {
  // The smallest module with a function that takes a SIMD vector.
  return WebAssembly.validate(Uint8Array.of(0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 1, 123, 0));
}

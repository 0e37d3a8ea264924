// Runs web/js/friend/relays.js under Node, with real sockets and a clock that moves only when told.
// Each line of input is a call, and its answer is the news since the last.

import { createInterface } from "node:readline";
import { mock } from "node:test";

const [sockets, listeners, news] = [new Set(), new Map(), []];
let [url, relays, loads, traffic] = ["", null, 0, 0];

globalThis.window = globalThis.document = globalThis;
globalThis.addEventListener = (name, listener) => listeners.set(name, listener);
globalThis.WebSocket = class extends WebSocket {
  constructor(address) {
    super(address);
    sockets.add(this);
    this.addEventListener("message", (event) => {
      if (event.data !== '["ECHO"]') return traffic++;
      event.stopImmediatePropagation();
      this.dispatchEvent(new Event("echo"));
    });
  }

  send(text) {
    traffic++;
    super.send(text);
  }

  /** Waits until the relay has answered all that was sent. */
  async answered() {
    if (this.readyState === WebSocket.CONNECTING) await this.#next("open");
    if (this.readyState !== WebSocket.OPEN) return;
    super.send('["ECHO"]');
    await this.#next("echo");
  }

  #next(name) {
    return new Promise((resolve) => {
      for (const each of [name, "close"]) this.addEventListener(each, resolve, { once: true });
    });
  }
};

/** Closes the page, and opens a new one. */
async function load({ address, now }) {
  listeners.get("pagehide")?.();
  for (const socket of sockets) {
    socket.onopen = socket.onmessage = socket.onclose = null;
    await socket.answered();
    socket.close();
  }
  sockets.clear();
  mock.timers.reset();
  mock.timers.enable({ apis: ["setTimeout", "Date"], now: 1000 * now });
  url = address;
  relays = await import(`../web/js/friend/relays.js?${++loads}`);
}

const calls = {
  load,
  attend: (match) => relays.attend(match),
  follow: (wish) => relays.follow([url], wish, (each) => news.push(each)),
  wait: (seconds) => mock.timers.tick(1000 * seconds),
};

for await (const line of createInterface({ input: process.stdin })) {
  const [name, argument] = JSON.parse(line);
  const before = traffic;
  await calls[name](argument);
  await new Promise(setImmediate);
  for (const socket of sockets) await socket.answered();
  await new Promise(setImmediate);
  mock.timers.tick(1);
  console.log(JSON.stringify({ busy: traffic > before, news: news.splice(0) }));
}
process.exit();

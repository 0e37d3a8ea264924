// One connection to a Nostr relay (NIP 1), which comes back by itself.

/** @import { Event } from "nostr-tools" */
/** @import { Channel } from "./channel.js" */

/**
 * @typedef {object} Subscriber
 * @property {Channel} channel
 * @property {(event: Event) => void} onEvent
 * @property {() => void} onReady The stored events have all come.
 * @property {(reason: string) => void} onDown
 */

/**
 * @typedef {object} Answer
 * @property {boolean} accepted
 * @property {string} reason The relay's own words, if it has any.
 */

const PATIENCE = 10_000;
const FIRST_PAUSE = 1000;
const LONGEST_PAUSE = 20_000;
const LONGEST_MESSAGE = 100_000;

export class Socket {
  /** @type {WebSocket | undefined} */
  #socket;
  /** @type {Map<string, Subscriber>} */
  #subscribers = new Map();
  /** @type {Set<string>} The subscriptions that are to be asked for. */
  #wanted = new Set();
  /** @type {Map<string, (accepted: boolean, reason?: string) => void>} */
  #unanswered = new Map();
  #url;
  #challenge = "";
  /** Some relays refuse only by a notice, which does not say what it is about. */
  #notice = "";
  #serial = 0;
  #pause = FIRST_PAUSE;
  #retry = 0;
  #silence = 0;

  /** @param {string} url */
  constructor(url) {
    this.#url = url;
  }

  /**
   * @param {Subscriber} subscriber
   * @returns {() => void} Ends the subscription, and with the last one the connection.
   */
  subscribe(subscriber) {
    const id = String(++this.#serial);
    this.#subscribers.set(id, subscriber);
    this.#wanted.add(id);
    this.wake();
    return () => {
      this.#subscribers.delete(id);
      if (!this.#subscribers.size) this.#drop();
      else if (this.#isOpen) this.#socket?.send(JSON.stringify(["CLOSE", id]));
    };
  }

  /**
   * @param {Channel} channel
   * @param {Event} event
   */
  publish(channel, event) {
    return this.#askFor(channel, event.id, ["EVENT", event]);
  }

  /** Connects and subscribes now, as far as there is a need. */
  wake() {
    clearTimeout(this.#retry);
    if (this.#isOpen) {
      for (const [id, subscriber] of this.#subscribers) {
        if (this.#wanted.delete(id)) this.#request(id, subscriber);
      }
    } else if (!this.#socket && this.#subscribers.size) this.#connect();
  }

  get #isOpen() {
    return this.#socket?.readyState === WebSocket.OPEN;
  }

  #connect() {
    try {
      this.#socket = new WebSocket(this.#url);
    } catch {
      // A page on https may not use ws://.
      this.#drop();
      return;
    }
    this.#expectAnswer();
    this.#socket.onopen = () => this.wake();
    this.#socket.onmessage = ({ data }) => this.#heard(data);
    this.#socket.onclose = () => this.#drop();
  }

  /**
   * Always afresh, since a `since` would hide what came while we were away.
   * @param {string} id
   * @param {Subscriber} subscriber
   */
  async #request(id, { channel, onReady }) {
    const { accepted, reason } = await this.#askFor(channel, id, ["REQ", id, channel.filter]);
    if (accepted && this.#subscribers.has(id)) {
      this.#pause = FIRST_PAUSE;
      onReady();
    } else if (this.#isOpen) this.#refused(id, reason);
  }

  /**
   * Signs in only where the relay insists.
   * @param {Channel} channel
   * @param {string} id
   * @param {unknown[]} message
   */
  async #askFor(channel, id, message) {
    const answer = await this.#ask(id, message);
    if (!(answer.reason.startsWith("auth-required:") && this.#challenge)) return answer;
    const proof = channel.signIn(this.#url, this.#challenge);
    const signedIn = await this.#ask(proof.id, ["AUTH", proof]);
    return signedIn.accepted ? this.#ask(id, message) : signedIn;
  }

  /**
   * @param {string} id By which the relay will answer.
   * @param {unknown[]} message
   * @returns {Promise<Answer>}
   */
  #ask(id, message) {
    return new Promise((resolve) => {
      if (!this.#isOpen) return resolve({ accepted: false, reason: "" });
      this.#socket?.send(JSON.stringify(message));
      this.#notice = "";
      this.#expectAnswer();
      const timer = setTimeout(() => answer(false, this.#notice), PATIENCE);
      /** @param {boolean} accepted */
      const answer = (accepted, reason = "") => {
        clearTimeout(timer);
        this.#unanswered.delete(id);
        resolve({ accepted, reason });
      };
      this.#unanswered.set(id, answer);
    });
  }

  /** A connection that a sleeping phone has lost still looks open. */
  #expectAnswer() {
    this.#silence ||= window.setTimeout(() => this.#drop(), PATIENCE);
  }

  /** @param {unknown} data */
  #heard(data) {
    clearTimeout(this.#silence);
    this.#silence = 0;
    const [type, id, value, reason] = parsed(data);
    const answer = this.#unanswered.get(id);
    if (type === "EVENT") this.#subscribers.get(id)?.onEvent(value);
    else if (type === "OK") answer?.(value === true, words(reason));
    else if (type === "EOSE") answer?.(true);
    else if (type === "CLOSED" && answer) answer(false, words(value));
    else if (type === "CLOSED") this.#refused(id, words(value));
    else if (type === "NOTICE") this.#notice = words(id);
    else if (type === "AUTH") this.#challenge = words(id);
  }

  /**
   * @param {string} id A subscription.
   * @param {string} reason
   */
  #refused(id, reason) {
    const subscriber = this.#subscribers.get(id);
    if (!subscriber) return;
    this.#wanted.add(id);
    subscriber.onDown(reason);
    this.#wakeLater();
  }

  #drop() {
    if (this.#socket) {
      this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null;
      this.#socket.close();
      this.#socket = undefined;
    }
    clearTimeout(this.#silence);
    this.#silence = 0;
    this.#challenge = "";
    this.#wanted = new Set(this.#subscribers.keys());
    for (const answer of this.#unanswered.values()) answer(false);
    for (const subscriber of this.#subscribers.values()) subscriber.onDown("");
    this.#wakeLater();
  }

  #wakeLater() {
    clearTimeout(this.#retry);
    this.#retry = window.setTimeout(() => this.wake(), this.#pause);
    this.#pause = Math.min(2 * this.#pause, LONGEST_PAUSE);
  }
}

/** @param {unknown} value */
const words = (value) => (typeof value === "string" ? value : "");

/**
 * @param {unknown} data
 * @returns {any[]} Nothing, for what is too long or no message.
 */
function parsed(data) {
  if (typeof data !== "string" || data.length > LONGEST_MESSAGE) return [];
  try {
    const message = JSON.parse(data);
    return Array.isArray(message) ? message : [];
  } catch {
    return [];
  }
}

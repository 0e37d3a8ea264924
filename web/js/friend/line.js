// One match on one relay. Relays allow few events, so it sends as few as will do.

/** @import { Event } from "nostr-tools" */
/** @import { Channel } from "./channel.js" */
/** @import { Socket } from "./socket.js" */

/**
 * @typedef {object} Listener
 * @property {(author: string, text: string) => void} onLetter
 * @property {(author: string, word: string) => void} onPresence
 * @property {() => void} onChange
 */

/** After this long without an event of ours, we say that we are still here. */
export const HEARTBEAT = 120_000;
const FIRST_PAUSE = 5000;
const LONGEST_PAUSE = 30_000;
/** Refusals in a row, over a minute and a half. Most limits have passed by then. */
const MOST_WAITS = 5;

export class Line {
  /** @type {"connecting" | "live" | "slow" | "down"} */
  state = "connecting";
  /** Why it is down, in the relay's words. */
  reason = "";
  #socket;
  #channel;
  #listener;
  #ready = false;
  #sending = false;
  #present = false;
  /** The word of presence that is still to be said. */
  #word = "";
  #letter = "";
  /** Counts the letters that the friend needs, and those of them that the relay has taken. */
  #needed = 0;
  #taken = 0;
  /** Our letter that the relay last took, and whether it is known to hold it still. */
  #last = { letter: "", held: false };
  /** The time of our newest letter on the relay, which may be another tab's. */
  #time = 0;
  #refusals = 0;
  #retry = 0;
  #heartbeat = 0;
  #unsubscribe;

  /**
   * @param {Socket} socket
   * @param {Channel} channel
   * @param {Listener} listener
   */
  constructor(socket, channel, listener) {
    this.#socket = socket;
    this.#channel = channel;
    this.#listener = listener;
    this.#unsubscribe = socket.subscribe({
      channel,
      onEvent: (event) => this.#heard(event),
      onReady: () => {
        this.#ready = true;
        this.#become("live");
        if (this.#present) this.#word = "hello";
        this.#sendSoon();
      },
      onDown: (reason) => {
        this.#ready = false;
        // It may come back without what it held.
        this.#last.held = false;
        this.#become("down", reason);
      },
    });
  }

  get delivered() {
    return this.#last.held && this.#taken === this.#needed;
  }

  /**
   * @param {string} letter Our newest.
   * @param {boolean} needed Otherwise it goes only if the relay lacks the last one.
   */
  post(letter, needed) {
    this.#letter = letter;
    if (!needed) return;
    this.#needed++;
    this.#sendSoon();
  }

  /** @param {boolean} present Whether this match is on the board. */
  attend(present) {
    if (present === this.#present) return;
    this.#present = present;
    this.#word = present ? "hello" : "";
    if (present) this.#sendSoon();
    else if (this.#ready) {
      // At once, since the page may be closing.
      this.#socket.publish(this.#channel, this.#channel.seal({ letter: "", word: "gone" }));
    }
  }

  sayHere() {
    if (!this.#present) return;
    this.#word ||= "here";
    if (!this.#retry) this.#sendSoon();
  }

  close() {
    this.attend(false);
    this.#ready = false;
    this.#unsubscribe();
  }

  /** @param {Event} event */
  #heard(event) {
    const { letter, word } = this.#channel.open(event);
    if (letter && event.pubkey === this.#channel.author) {
      this.#time = Math.max(this.#time, event.created_at);
      if (letter === this.#last.letter) this.#last.held = true;
    }
    if (letter) this.#listener.onLetter(event.pubkey, letter);
    // A stored letter says nothing of the present.
    if (word && this.#ready) this.#listener.onPresence(event.pubkey, word);
  }

  /** So that a letter and a word that come together go together. */
  #sendSoon() {
    queueMicrotask(() => this.#send());
  }

  async #send() {
    if (!this.#ready || this.#sending) return;
    clearTimeout(this.#retry);
    this.#retry = 0;
    const letter = this.delivered ? "" : this.#letter;
    if (!(letter || this.#word)) return;
    const needed = this.#needed;
    const word = this.#word || (this.#present ? "here" : "");
    const event = this.#channel.seal({ letter, word }, letter ? this.#time : 0);
    this.#word = "";
    this.#sending = true;
    const { accepted, reason } = await this.#socket.publish(this.#channel, event);
    this.#sending = false;
    clearTimeout(this.#heartbeat);
    this.#heartbeat = window.setTimeout(() => this.sayHere(), HEARTBEAT);
    const later = /rate.?limit/i.test(reason);
    if (accepted && letter) {
      this.#last = { letter, held: true };
      this.#taken = needed;
      this.#time = Math.max(this.#time, event.created_at);
      if (this.#ready) this.#become("live");
    } else if (letter) {
      this.#become(later && this.#refusals < MOST_WAITS ? "slow" : "down", reason);
    }
    // Play goes on without presence, so a word that is refused for good is left out.
    if (!accepted && (letter || later)) this.#sendLater(word);
    else {
      this.#refusals = 0;
      this.#send();
    }
  }

  /** @param {string} word The one that was refused. */
  #sendLater(word) {
    if (this.#present && this.#word !== "hello") this.#word = word;
    const pause = Math.min(FIRST_PAUSE * 2 ** this.#refusals++, LONGEST_PAUSE);
    this.#retry = window.setTimeout(() => this.#send(), pause);
  }

  /** @param {Line["state"]} state */
  #become(state, reason = "") {
    this.state = state;
    this.reason = reason;
    // Not at once, since a socket can fail while the line is being made.
    queueMicrotask(this.#listener.onChange);
  }
}

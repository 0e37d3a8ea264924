// Carries matches through the site's relays. It passes letters on as text, and reads none.

import { Channel } from "./channel.js";
import { HEARTBEAT, Line } from "./line.js";
import { Socket } from "./socket.js";

/**
 * @typedef {object} Wish
 * @property {string} match
 * @property {string} secret
 * @property {string} channel
 * @property {string} friend The friend's key, once it is known.
 * @property {string} letter Our newest.
 * @property {boolean} needed The friend needs it, and not only the one before.
 */

/**
 * @typedef {object} News
 * @property {string} match
 * @property {Line["state"]} state
 * @property {string} reason Why that is "down", in a relay's words.
 * @property {boolean} delivered A relay holds all that the friend needs.
 * @property {boolean} there The friend has this match on the board.
 * @property {string[]} letters Each writer's newest, if one of them is new.
 */

/** Browsers run a hidden tab's timers once a minute. */
const ABSENT_AFTER = HEARTBEAT + 90_000;
const MOST_WRITERS = 8;
/** @type {Line["state"][]} */
const BEST_FIRST = ["live", "slow", "connecting"];

/** @type {Map<string, Socket>} */
const sockets = new Map();
/** @type {Map<string, Followed>} */
const followed = new Map();
let onBoard = "";

class Followed {
  /** @type {Map<string, string[]>} */
  #letters = new Map();
  /** @type {Wish} */
  #wish;
  #report;
  #lines;
  #fresh = false;
  #there = false;
  #told = "";
  #absence = 0;
  #telling = 0;

  /**
   * @param {Socket[]} relays
   * @param {Wish} wish
   * @param {(news: News) => void} report
   */
  constructor(relays, wish, report) {
    this.#wish = wish;
    this.#report = report;
    const channel = new Channel(wish.secret, wish.channel);
    this.#lines = relays.map(
      (socket) =>
        new Line(socket, channel, {
          onLetter: (author, text) => this.#keep(author, text),
          onPresence: (author, word) => this.#notice(author, word),
          onChange: () => this.#tell(),
        }),
    );
  }

  /** @param {Wish} wish */
  update(wish) {
    this.#wish = wish;
    for (const line of this.#lines) line.post(wish.letter, wish.needed);
    // Every wish gets an answer.
    this.#told = "";
    this.#tell();
  }

  /** @param {boolean} present Whether this match is on the board. */
  attend(present) {
    for (const line of this.#lines) line.attend(present && Boolean(this.#wish.friend));
  }

  close() {
    this.#report = () => {};
    for (const line of this.#lines) line.close();
  }

  /**
   * @param {string} author
   * @param {string} text
   */
  #keep(author, text) {
    const kept = this.#letters.get(author);
    const crowded = !kept && this.#letters.size >= MOST_WRITERS && author !== this.#wish.friend;
    if (crowded || kept?.includes(text) || text === this.#wish.letter) return;
    // Relays may lag behind one another, so each one's is kept.
    this.#letters.set(author, [...(kept ?? []), text].slice(-this.#lines.length));
    this.#fresh = true;
    this.#tell();
  }

  /**
   * @param {string} author
   * @param {string} word
   */
  #notice(author, word) {
    if (author !== this.#wish.friend) return;
    if (word === "hello") for (const line of this.#lines) line.sayHere();
    this.#there = word !== "gone";
    clearTimeout(this.#absence);
    if (this.#there) {
      this.#absence = window.setTimeout(() => this.#notice(author, "gone"), ABSENT_AFTER);
    }
    this.#tell();
  }

  /** Once for all that comes together. */
  #tell() {
    clearTimeout(this.#telling);
    this.#telling = window.setTimeout(() => {
      const states = this.#lines.map((line) => line.state);
      const state = BEST_FIRST.find((each) => states.includes(each)) ?? "down";
      const reasons = state === "down" ? this.#lines.map((line) => line.reason) : [];
      /** @type {Omit<News, "letters">} */
      const news = {
        match: this.#wish.match,
        state,
        reason: reasons.find(Boolean) ?? "",
        delivered: this.#lines.some((line) => line.delivered),
        there: this.#there && (state === "live" || state === "slow"),
      };
      const letters = this.#fresh ? [...this.#letters.values()].flat() : [];
      if (this.#fresh || JSON.stringify(news) !== this.#told) this.#report({ ...news, letters });
      this.#told = JSON.stringify(news);
      this.#fresh = false;
    }, 0);
  }
}

/**
 * Starts to follow a match, or takes its changes.
 * @param {string[]} urls
 * @param {Wish} wish
 * @param {(news: News) => void} report
 */
export function follow(urls, wish, report) {
  for (const url of urls) if (!sockets.has(url)) sockets.set(url, new Socket(url));
  const match = followed.get(wish.match) ?? new Followed([...sockets.values()], wish, report);
  followed.set(wish.match, match);
  match.update(wish);
  match.attend(wish.match === onBoard);
}

/** @param {string} id The match that is on the board now. */
export function attend(id) {
  onBoard = id;
  for (const [each, match] of followed) match.attend(each === id);
}

/** @param {string} match */
export function unfollow(match) {
  followed.get(match)?.close();
  followed.delete(match);
}

function wake() {
  for (const socket of sockets.values()) socket.wake();
}

addEventListener("online", wake);
document.addEventListener("visibilitychange", wake);
addEventListener("pagehide", () => {
  for (const match of followed.values()) match.attend(false);
});
addEventListener("pageshow", () => attend(onBoard));

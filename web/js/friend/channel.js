// A match's events on a relay: signed by a seat's key, and encrypted (NIP 44) with the key from
// the invitation.

import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, hexToBytes } from "@noble/hashes/utils.js";
import { decrypt, encrypt } from "nostr-tools/nip44";
import { makeAuthEvent } from "nostr-tools/nip42";
import { finalizeEvent, getPublicKey, verifyEvent } from "nostr-tools/pure";

/** @import { Event } from "nostr-tools" */

/**
 * @typedef {object} Contents
 * @property {string} letter
 * @property {string} word Of presence: "here", "gone", or "hello", which asks for an answer.
 */

/** A relay keeps each side's newest. */
const LETTER = 30078;
/** A relay passes these on, and keeps none. */
const PRESENCE = 20078;

export class Channel {
  #secret;
  #key;
  #topic;

  /**
   * @param {string} secret
   * @param {string} key
   */
  constructor(secret, key) {
    this.#secret = hexToBytes(secret);
    this.#key = hexToBytes(key);
    this.#topic = bytesToHex(sha256(this.#key));
    this.author = getPublicKey(this.#secret);
    this.filter = { kinds: [LETTER, PRESENCE], "#d": [this.#topic] };
  }

  /**
   * A letter has room for a word of presence, which then needs no event of its own.
   * @param {Contents} contents
   * @param {number} after The time of the letter that this one replaces, in seconds.
   */
  seal({ letter, word }, after = 0) {
    const created_at = Math.max(Math.floor(Date.now() / 1000), after + 1);
    const tags = [["d", this.#topic]];
    if (letter && word) tags.push(["presence", encrypt(word, this.#key)]);
    const content = encrypt(letter || word, this.#key);
    const kind = letter ? LETTER : PRESENCE;
    return finalizeEvent({ kind, created_at, tags, content }, this.#secret);
  }

  /**
   * @param {Event} event
   * @returns {Contents} Nothing, if it is not from someone who had the invitation.
   */
  open(event) {
    const nothing = { letter: "", word: "" };
    try {
      if (!verifyEvent(event)) return nothing;
      const text = decrypt(event.content, this.#key);
      if (event.kind !== LETTER) return { letter: "", word: text };
      const word = event.tags.find(([name]) => name === "presence")?.[1];
      return { letter: text, word: word ? decrypt(word, this.#key) : "" };
    } catch {
      return nothing;
    }
  }

  /**
   * Signs in (NIP 42) with the key that the relay sees on our events anyway.
   * @param {string} url
   * @param {string} challenge
   */
  signIn(url, challenge) {
    return finalizeEvent(makeAuthEvent(url, challenge), this.#secret);
  }
}

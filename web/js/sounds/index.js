// Plays the board's sounds, and buzzes a phone.

import { SOUNDS } from "./recipes.js";
import { synthesise } from "./synthesis.js";

/** Milliseconds after which a sound would belong to nothing on the screen. */
const STALE = 300;
/** @type {AudioContext | undefined} */
let speakers;

/** @type {(name: string, delay: number) => Promise<void>} The delay is in milliseconds. */
export const play = async (name, delay) => {
  speakers ??= new AudioContext();
  const asked = performance.now();
  if (speakers.state !== "running") await speakers.resume();
  if (performance.now() - asked < STALE) schedule(speakers, name, delay);
};

/** @type {(audio: BaseAudioContext, name: string, delay: number) => void} */
export const schedule = (audio, name, delay) => {
  const { knocks, decibels } = SOUNDS[name];
  const samples = synthesise(knocks(), decibels, audio.sampleRate);
  const buffer = audio.createBuffer(1, samples.length, audio.sampleRate);
  buffer.copyToChannel(samples, 0);
  const source = new AudioBufferSourceNode(audio, { buffer });
  source.connect(audio.destination);
  source.start(audio.currentTime + delay / 1000);
};

/** @param {string} name Safari and desktops cannot. */
export function buzz(name) {
  navigator.vibrate?.(SOUNDS[name].buzz);
}

// Makes the sound of things being knocked: a burst of noise sets each one's resonances ringing.

/**
 * @typedef {object} Body Something that rings when it is knocked.
 * @property {[number, number, number][]} modes Hertz, seconds to fade to 37%, and strength.
 * @property {number} contact Seconds that the knock lasts.
 * @property {number} noise How much of the burst itself is heard.
 *
 * @typedef {object} Knock
 * @property {Body} body
 * @property {number} at Seconds from the start.
 * @property {number} force
 * @property {number} pitch A factor on all of the body's modes.
 */

/** After so many times its fading time, a mode is 60 dB down. */
const RINGS_FOR = 7;
/** No sample goes past this, so that even two sounds at once do not clip. */
const CEILING = 0.5;
/** The seconds over which the ear sums a short sound. */
const HEARD = 0.2;

/** @type {(knocks: Knock[], decibels: number, rate: number) => Float32Array<ArrayBuffer>} */
export const synthesise = (knocks, decibels, rate) => {
  const samples = new Float32Array(Math.ceil(rate * Math.max(...knocks.map(end))) + 2);
  for (const { body, at, force, pitch } of knocks) {
    const from = samples.subarray(Math.floor(rate * at));
    const burst = noiseBurst(rate * body.contact);
    burst.forEach((value, n) => {
      from[n] += force * body.noise * value;
    });
    // The resonances get a push too, or some would by chance stay silent.
    burst[0] += 1;
    for (const [hertz, fading, strength] of body.modes) {
      ring(from, burst, (hertz * pitch) / rate, fading * rate, force * strength);
    }
  }
  // Noise makes every knock another, so only this keeps the loudness in hand.
  let energy = 0;
  for (let n = 0; n < samples.length; n++) energy += samples[n] * samples[n];
  const gain = 10 ** (decibels / 20) / Math.sqrt(energy / (HEARD * rate)) / CEILING;
  for (let n = 0; n < samples.length; n++) {
    const value = gain * samples[n];
    samples[n] = (CEILING * value) / Math.sqrt(1 + value * value);
  }
  return samples;
};

/** @param {Knock} knock */
const end = ({ body, at }) =>
  at + body.contact + RINGS_FOR * Math.max(...body.modes.map(([, fading]) => fading));

/** @param {number} length Noise that dies away in so many samples. */
function noiseBurst(length) {
  const noise = (/** @type {number} */ n) => (Math.random() - 0.5) * (1 - n / length) ** 2;
  return Float32Array.from({ length }, (_, n) => (3 * noise(n)) / Math.sqrt(length));
}

/**
 * Adds what a two-pole resonator makes of the burst. Frequency and fading are counted in samples.
 * @type {(samples: Float32Array, burst: Float32Array, frequency: number, fading: number,
 *   strength: number) => void}
 */
const ring = (samples, burst, frequency, fading, strength) => {
  if (frequency >= 0.5) return;
  const [angle, kept] = [2 * Math.PI * frequency, Math.exp(-1 / fading)];
  const [feedback, gain] = [2 * kept * Math.cos(angle), strength * Math.sin(angle)];
  let [last, beforeLast] = [0, 0];
  for (let n = 0; n < burst.length + RINGS_FOR * fading; n++) {
    const value = (n < burst.length ? burst[n] : 0) + feedback * last - kept * kept * beforeLast;
    samples[n] += gain * value;
    beforeLast = last;
    last = value;
  }
};

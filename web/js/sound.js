// Short sounds, made on the spot: each is a few knocks of [start, pitch, length, loudness].

const SOUNDS = {
  step: [[0, 520, 0.05, 0.3], [0, 1350, 0.02, 0.12]],
  hit: [[0, 330, 0.08, 0.4], [0.07, 880, 0.05, 0.25]],
  roll: [[0, 1500, 0.025, 0.12], [0.05, 1150, 0.025, 0.14], [0.12, 1700, 0.02, 0.1], [0.17, 950, 0.04, 0.16]],
  cube: [[0, 240, 0.12, 0.35]],
  end: [[0, 523, 0.35, 0.14], [0.11, 659, 0.35, 0.14], [0.22, 784, 0.55, 0.14]],
};
let audio;

function play(name) {
  audio ??= new AudioContext();
  if (audio.state !== "running") audio.resume();
  for (const [delay, frequency, length, loudness] of SOUNDS[name]) {
    const start = audio.currentTime + delay;
    const tone = new OscillatorNode(audio, { type: "triangle", frequency });
    const volume = new GainNode(audio, { gain: 0 });
    volume.gain.setValueAtTime(loudness, start).exponentialRampToValueAtTime(0.001, start + length);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + length);
  }
}

export function sound(name) {
  // Browsers allow sound only after a first touch. The board is drawn before it is played.
  if (navigator.userActivation?.hasBeenActive) requestAnimationFrame(() => setTimeout(play, 0, name));
}

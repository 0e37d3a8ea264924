// Hands a sound or a buzz to js/sounds, which is fetched with the first one.

import { untilLanding } from "./motion.js";

/** @type {(name: string, audible: boolean, buzzes: boolean) => void} */
export const sound = (name, audible, buzzes) => {
  // Browsers allow either only after a first touch.
  if (!navigator.userActivation?.hasBeenActive) return;
  const play = () =>
    import("./sounds/index.js").then(
      (sounds) => {
        if (buzzes) sounds.buzz(name);
        if (audible) sounds.play(name, untilLanding());
      },
      // The game goes on in silence.
      (error) => console.warn(error),
    );
  // The board is drawn first.
  requestAnimationFrame(() => setTimeout(play));
};

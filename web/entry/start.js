// PyScript's entry, with the two things undone that this page cannot have.

import { restore } from "./unstored.js";
import { hooks } from "./core.js";

// It would compile a hook for Python workers from text, which our content security policy forbids.
hooks.worker.onBeforeRunAsync.clear();
hooks.main.onReady.add(restore);

export { hooks };

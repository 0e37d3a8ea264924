// Pyodide takes only some objects as exceptions. Python would wait for ever on a promise that is
// rejected with another, such as Chromium's QuotaExceededError, a string, or nothing.

/** @param {unknown} error */
export function causeOf(error) {
  const { message, name } = /** @type {Partial<Error>} */ (error ?? {});
  return message || name || String(error);
}

/** @param {unknown} error */
function failPlainly(error) {
  throw new Error(causeOf(error), { cause: error });
}

/**
 * A module's exports, with functions whose promises are rejected with a plain Error only.
 * @param {object} module
 */
export function forPython(module) {
  /** @type {(work: Function) => (...given: unknown[]) => unknown} */
  const guarded =
    (work) =>
    (...given) => {
      const result = work(...given);
      return result instanceof Promise ? result.catch(failPlainly) : result;
    };
  const exports = Object.entries(module);
  return Object.fromEntries(
    exports.map(([name, each]) => [name, typeof each === "function" ? guarded(each) : each]),
  );
}

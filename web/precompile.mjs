// Runs under Node at build time: node precompile.mjs ROOT LIBRARIES OUT.
// Only Pyodide's own Python can write bytecode that Pyodide will load.

import { readFileSync } from "node:fs";
import { loadPyodide } from "pyodide";

const [root, libraries, out] = process.argv.slice(2);
// Tracebacks keep their lines. The columns would add a tenth to the bytecode that is downloaded.
const pyodide = await loadPyodide({ env: { PYTHONNODEBUGRANGES: "1" } });
pyodide.mountNodeFS("/project", root);
pyodide.mountNodeFS("/libraries", libraries);
pyodide.mountNodeFS("/out", out);
pyodide.runPython(readFileSync(`${root}/tools/site/bytecode.py`, "utf8"));

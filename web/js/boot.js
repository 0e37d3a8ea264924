// Starts the page. It is a classic script, since modules do not load from a local file.

const { pyscript, host, preload } = document.currentScript.dataset;
const address = (path) => new URL(path, document.baseURI).href;

function explain(id) {
  document.getElementById("loading").hidden = true;
  document.getElementById(id).hidden = false;
}

function failed(cause) {
  if ("ready" in document.documentElement.dataset) return;
  document.getElementById("start-cause").textContent = cause?.message ?? cause;
  explain("start-failed");
}

function link(attributes) {
  document.head.append(Object.assign(document.createElement("link"), attributes));
}

/** Fetches files side by side, with true progress, and hands each to whoever asks for it next. */
function fetchAhead(files) {
  const [plainFetch, waiting] = [window.fetch.bind(window), new Map()];
  const progress = document.getElementById("progress");
  progress.max = files.reduce((sum, [, size]) => sum + size, 0);
  async function count(response, path, size) {
    const reader = response.body.getReader();
    for (let chunk; !(chunk = await reader.read()).done; size -= chunk.value.length) {
      progress.value += chunk.value.length;
    }
    // Pyodide would wait for ever on half a file.
    if (size) throw new Error(`${path} did not arrive whole.`);
  }
  for (const [path, size] of files) {
    const coming = plainFetch(path);
    coming.then((response) => count(response.clone(), path, size)).catch(failed);
    waiting.set(address(path), coming);
  }
  window.fetch = (what, ...rest) => {
    const url = address(what.url ?? what);
    const coming = waiting.get(url);
    waiting.delete(url);
    return coming ?? plainFetch(what, ...rest);
  };
}

async function start() {
  // Pyodide switches stacks wherever it finds this. The page has no need to, and Chromium's memory
  // sampler, which is on in a few launches, crashes the tab when it reads such a stack.
  delete WebAssembly.Suspending;
  link({ rel: "manifest", href: "manifest.webmanifest" });
  const isModule = ([path]) => /\.m?js$/.test(path);
  const files = Object.entries(JSON.parse(preload));
  for (const [href] of files.filter(isModule)) link({ rel: "modulepreload", href });
  const hosting = import(address(host));
  fetchAhead(files.filter((file) => !isModule(file)));
  window.backgammonHost = await hosting;
  await window.backgammonHost.prepare();
  const { hooks } = await import(address(pyscript));
  hooks.main.onReady.add(({ io }) => (io.stderr = (cause) => (console.error(cause), failed(cause))));
}

document.getElementById("retry").onclick = () => location.reload();
addEventListener("unhandledrejection", (event) => failed(event.reason));
if (location.protocol === "file:") explain("local-file");
else start().catch(failed);

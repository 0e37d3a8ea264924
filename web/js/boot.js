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

async function start() {
  link({ rel: "manifest", href: "manifest.webmanifest" });
  // Left alone, these would be fetched one after another.
  for (const href of preload.split(" ")) {
    const isModule = /\.m?js$/.test(href);
    link(isModule ? { rel: "modulepreload", href } : { rel: "preload", as: "fetch", crossOrigin: "", href });
  }
  window.backgammonHost = await import(address(host));
  await window.backgammonHost.prepare();
  const { hooks } = await import(address(pyscript));
  hooks.main.onReady.add(({ io }) => (io.stderr = (cause) => (console.error(cause), failed(cause))));
}

document.getElementById("retry").onclick = () => location.reload();
addEventListener("unhandledrejection", (event) => failed(event.reason));
if (location.protocol === "file:") explain("local-file");
else start().catch(failed);

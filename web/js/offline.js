// The page's side of the service worker. Without one, the page works online only.

let registration;

export async function watchRelease(send) {
  const workers = navigator.serviceWorker;
  if (!workers) return;
  const firstVisit = !workers.controller;
  let controlled = !firstVisit;
  workers.addEventListener("controllerchange", () => {
    // The old release's files are gone. Every action is saved, so a reload loses nothing.
    if (controlled) location.reload();
    controlled = true;
  });
  workers.ready.then(() => send("offline-ready", firstVisit ? "first" : ""));
  registration = await workers.register("sw.js").catch((error) => console.warn(error));
  if (!registration) return;
  const offer = () => registration.waiting && registration.active && send("update-ready");
  const follow = () => registration.installing?.addEventListener("statechange", offer);
  registration.addEventListener("updatefound", follow);
  follow();
  offer();
}

/** Without a service worker, only the page itself tells that the release has changed. */
export async function checkRelease(send) {
  const ours = document.querySelector("[data-host]").dataset.host;
  const page = await fetch("./", { cache: "reload" }).then((response) => response.text(), () => "");
  if (page.includes("data-host") && !page.includes(ours)) send("update-ready");
}

export function update() {
  if (registration?.waiting) registration.waiting.postMessage("update");
  else location.reload();
}

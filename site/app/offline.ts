// The page's side of the service worker.

import { signal } from "@preact/signals";
import { notify } from "./notices.tsx";
import { library } from "./workspace.ts";

/** Whether every file of the site is stored. */
export const readyOffline = signal(false);

export async function keepOffline() {
  // There are no service workers on plain HTTP, in a file, or where storage is blocked.
  const workers = navigator.serviceWorker;
  const registration = await workers?.register("service-worker.js").catch(() => undefined);
  if (!registration) return;

  const offerUpdate = () => {
    if (!registration.waiting || !registration.active) return;
    const action = { label: "Reload", run: () => update(registration) };
    notify({ text: "A new version of the playground is ready.", action });
  };
  const watchInstall = () =>
    registration.installing?.addEventListener("statechange", offerUpdate, { once: true });
  registration.addEventListener("updatefound", watchInstall);
  watchInstall();
  offerUpdate();

  (await workers.ready).active?.postMessage("tidy");
  readyOffline.value = true;
}

async function update(registration: ServiceWorkerRegistration) {
  await library.flush();
  // If an edit could not be saved, the browser asks before it reloads.
  navigator.serviceWorker.addEventListener("controllerchange", () => location.reload());
  if (registration.waiting) registration.waiting.postMessage("take over");
  else location.reload();
}

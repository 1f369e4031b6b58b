/** Everything below the first figure. It is downloaded once that figure is live. */
import { effect } from "@preact/signals";
import { opening } from "./data/data-set.ts";

export { openDropped } from "./app/dropped.ts";
export { Classify } from "./classify/classify.tsx";
export { Compile } from "./compile/compile.tsx";
export { Data } from "./data/data.tsx";
export { OnDevice } from "./device/on-device.tsx";
export { Encode } from "./encode/encode.tsx";
export { Stored } from "./stored/list.tsx";

/** Caching the site downloads all of it, so that waits until the page has what it needs now. */
function keepOffline(): void {
  effect(function () {
    if (opening.value) return;
    this.dispose();
    // Some private windows refuse. The page then works as before, online only.
    navigator.serviceWorker.register("service-worker.js").catch(() => undefined);
  });
}

if (!ONE_FILE && "serviceWorker" in navigator) keepOffline();

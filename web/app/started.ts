import { effect, signal } from "@preact/signals";
import { fitting } from "../compile/fitting.ts";
import { blankPad } from "../picture/picture.ts";
import { failures } from "./failures.ts";

/** True once the first figure has shown or failed. All other downloads wait for it. */
export const started = signal(false);

effect(() => {
  if (fitting.value || blankPad.value || failures.value.length > 0) started.value = true;
});

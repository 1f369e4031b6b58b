/** Every failure ends here, and the banner shows it for as long as it holds. */
import { signal } from "@preact/signals";

export const failures = signal<readonly { message: string; lasting: boolean }[]>([]);

/** What the page is busy with, where no figure could say so. */
export const activity = signal<string | undefined>(undefined);

export const messageOf = (error: unknown) =>
  error instanceof Error ? error.message : String(error);

/** A failure goes when the user does something else. A `lasting` one waits for `dismiss`. */
export function report(error: unknown, { lasting = false } = {}): void {
  if (error instanceof DOMException && error.name === "AbortError") return;
  dismiss(error);
  failures.value = [...failures.peek().slice(-2), { message: messageOf(error), lasting }];
}

export function dismiss(error: unknown): void {
  failures.value = failures.peek().filter(({ message }) => message !== messageOf(error));
}

export function dismissPassing(): void {
  failures.value = failures.peek().filter(({ lasting }) => lasting);
}

/** Tasks are started with `void task()`, so this is what catches their errors. */
export function reportUncaught(): void {
  addEventListener("unhandledrejection", (event) => {
    event.preventDefault();
    report(event.reason);
  });
  addEventListener("error", (event) => {
    if (event.error) report(event.error);
  });
  const onAction = ({ type, target }: Event) => {
    if (type !== "click" || (target as Element).closest("main button")) dismissPassing();
  };
  for (const type of ["click", "input", "drop", "paste"]) addEventListener(type, onAction, true);
}

/** The work was sound, so it is worth another try on a new worker. */
export class WorkerDied extends Error {}

/** A file of the site did not arrive, so the work is worth another try in a while. */
export class Unreachable extends Error {}

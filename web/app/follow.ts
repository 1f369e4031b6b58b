/** Slow results that keep up with signals. */
import { effect, type ReadonlySignal, signal, untracked } from "@preact/signals";
import { dismiss, report, Unreachable, WorkerDied } from "./failures.ts";

const RETRY_MS = 3000;

export interface Run<Out = never> {
  /** Aborted once the input has changed. */
  signal: AbortSignal;
  /** Shows a result before the work has ended. */
  show: (result: Out) => void;
}

/**
 * Runs `work` whenever `input` changes, one run at a time, skipping inputs that came and went
 * meanwhile. The last result stays until the next is ready. It is undefined while the input is,
 * and after a failure, which is in the banner until the input changes. Work that lacked a file
 * of the site is tried again until that comes.
 */
export function follow<In, Out>(
  input: () => In | undefined,
  work: (input: In, run: Run<NoInfer<Out>>) => Promise<Out>,
): ReadonlySignal<Out | undefined> {
  const result = signal<Out | undefined>(undefined);
  let queue = Promise.resolve();
  let wanted = false;

  async function attempt(value: In, aborted: AbortSignal, retries: number): Promise<void> {
    if (aborted.aborted) return;
    const show = (next: Out) => {
      if (wanted) result.value = next;
    };
    try {
      show(await work(value, { signal: aborted, show }));
    } catch (error) {
      if (aborted.aborted) return;
      const retry = error instanceof WorkerDied && retries > 0;
      report(error, { lasting: !retry });
      if (retry) return attempt(value, aborted, retries - 1);
      aborted.addEventListener("abort", () => dismiss(error));
      result.value = undefined;
      if (error instanceof Unreachable) retryLater(value, aborted, error);
    }
  }

  /** Outside the queue, which a new input must find free. */
  function retryLater(value: In, aborted: AbortSignal, error: Unreachable): void {
    setTimeout(() => {
      queue = queue.then(async () => {
        await attempt(value, aborted, 1);
        if (result.peek() !== undefined) dismiss(error);
      });
    }, RETRY_MS);
  }

  effect(() => {
    const value = input();
    const stop = new AbortController();
    wanted = value !== undefined;
    if (value === undefined) untracked(() => (result.value = undefined));
    else queue = queue.then(() => attempt(value, stop.signal, 1));
    return () => stop.abort();
  });
  return result;
}

// Callbacks that return promises: a call either waits for them or refuses them, so that no failure
// of one goes unseen.
import type { Control } from "./options.js";

type Callback = (value: unknown) => unknown;
type Method = (...args: unknown[]) => unknown;

const CALLBACKS = ["onProgress", "onPart"] as const;
type Options = Control<unknown> & { [Name in (typeof CALLBACKS)[number]]?: Callback };

const callbacksOf = (options: unknown) =>
  CALLBACKS.filter((name) => typeof (options as Options | undefined)?.[name] === "function");

const isThenable = (value: unknown): value is PromiseLike<unknown> =>
  typeof (value as PromiseLike<unknown> | undefined)?.then === "function";

/** The arguments with each callback among their options replaced; undefined if there is none. */
function withCallbacks(args: unknown[], wrap: (name: string, callback: Callback) => Callback) {
  const at = args.findIndex((arg) => callbacksOf(arg).length > 0);
  const options = { ...(args[at] as Options) };
  for (const name of callbacksOf(options)) {
    options[name] = wrap(name, options[name]!);
  }
  return at < 0 ? undefined : { options, args: args.map((arg, i) => (i === at ? options : arg)) };
}

/** For a call that returns its value at once. */
export function refusingPromises(method: Method): Method {
  const wrap = (name: string, callback: Callback) => (value: unknown) => {
    const outcome = callback(value);
    if (isThenable(outcome)) {
      outcome.then(undefined, () => undefined);
      throw new Error(`options.${name} is async, and only a pool's calls can wait for it`);
    }
  };
  return (...args) => method(...(withCallbacks(args, wrap)?.args ?? args));
}

/**
 * For a call that returns a promise. It settles after its callbacks, and stops at the first that
 * fails. A part is handed over only when the one before it has been taken.
 */
export function awaitingPromises(method: Method): Method {
  return async (...args) => {
    const failure = new AbortController();
    let unsettled: Promise<unknown> | undefined;
    const wrapped = withCallbacks(args, (name, callback) => (value) => {
      const inTurn = () => wrapped!.options.signal!.aborted || callback(value);
      const outcome = name === "onPart" && unsettled ? unsettled.then(inTurn) : callback(value);
      if (isThenable(outcome)) {
        const seen = outcome.then(undefined, (error: unknown) => failure.abort(error));
        unsettled = Promise.all([unsettled, seen]).then(() => undefined);
      }
    });
    const given = wrapped?.options.signal ?? failure.signal;
    if (!wrapped || !(given instanceof AbortSignal)) {
      return method(...args);
    }
    const signal = (wrapped.options.signal = AbortSignal.any([failure.signal, given]));
    const result = await (method(...wrapped.args) as Promise<unknown>).finally(() => unsettled);
    signal.throwIfAborted();
    return result;
  };
}

/** The same calls, each as `wrap` makes it. */
export function wrapEach<Calls extends object>(
  calls: Calls,
  wrap: (method: Method, name: string) => Method,
): Calls {
  const entries = Object.entries(calls as Record<string, Method>);
  return Object.fromEntries(entries.map(([name, method]) => [name, wrap(method, name)])) as Calls;
}

/** Compiles the whole data set on the pool. Each part is stored as it arrives, so work resumes. */
import { computed, signal } from "@preact/signals";
import type { CircuitSet, CompiledSet } from "qixel/bare";
import { follow, type Run } from "../app/follow.ts";
import { settings } from "../app/settings.ts";
import { journal } from "../app/storage.ts";
import { pool } from "../engine/pool.ts";
import { type Named, opened } from "./data-set.ts";

export const SET_FILE = "circuits.npz";

export const request = computed(() => {
  const exact = opened.value?.exact;
  const { dataDepth, dataEffort, dataSeed } = settings;
  const options = { depth: dataDepth.value, effort: dataEffort.value, seed: dataSeed.value };
  return exact && { exact, options, key: `${exact.key} ${JSON.stringify(options)}` };
});

type Request = NonNullable<typeof request.value>;

/** Changing the data or a setting makes a new request, and so stops the work on this one. */
const approved = signal<Request | undefined>(undefined);

export const startCompiling = () => (approved.value = request.value);
export const cancelCompiling = () => (approved.value = undefined);

interface Status {
  request: Request;
  done: number;
  perSecond?: number;
  circuits?: Named<CompiledSet>;
}

interface StoredPart {
  start: number;
  part: CircuitSet;
}

/** The stored parts that follow on from each other. Two tabs may have cut the set differently. */
function unbroken(stored: StoredPart[]) {
  const parts: CircuitSet[] = [];
  let done = 0;
  for (const { start, part } of stored) {
    if (start !== done) continue;
    parts.push(part);
    done += part.count;
  }
  return { parts, done };
}

async function work(asked: Request, go: boolean, { signal, show }: Run<Status>): Promise<Status> {
  const workers = await pool();
  // Another release may compile differently, and would refuse these parts.
  const log = journal<StoredPart>(`${asked.key} ${await workers.version()}`);
  const before = unbroken(await log.load());
  let { done } = before;
  if (!go && done < asked.exact.set.count) return { request: asked, done };

  const began = performance.now();
  const onPart = (part: CircuitSet) => {
    void log.save(done, { start: done, part });
    done += part.count;
    const perSecond = (1000 * (done - before.done)) / (performance.now() - began);
    show({ request: asked, done, perSecond });
  };
  const options = { ...asked.options, resume: before.parts, onPart, signal };
  try {
    const set = await workers.compileSet(asked.exact.set, options);
    return { request: asked, done, circuits: { set, key: asked.key, paths: [SET_FILE] } };
  } catch (error) {
    if (!signal.aborted) cancelCompiling();
    throw error;
  }
}

const latest = follow(
  () => request.value && { asked: request.value, go: approved.value === request.value },
  ({ asked, go }, run: Run<Status>) => work(asked, go, run),
);

export const status = computed(() =>
  latest.value?.request === request.value ? latest.value : undefined,
);

export const compiling = computed(
  () => approved.value !== undefined && approved.value === request.value && !status.value?.circuits,
);

/** The circuits compiled here with the present settings, or else those that came with the data. */
export const circuits = computed(() => status.value?.circuits ?? opened.value?.circuits);

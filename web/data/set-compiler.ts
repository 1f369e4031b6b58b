/** Compiles the whole data set on the pool. Each part is stored as it arrives, so work resumes. */
import { computed, signal } from "@preact/signals";
import type { CircuitSet, CompiledSet } from "qixel/bare";
import { report } from "../app/failures.ts";
import { follow, type Run } from "../app/follow.ts";
import { settings } from "../app/settings.ts";
import { count, plural } from "../app/text.ts";
import { pool } from "../engine/pool.ts";
import { shelf, whenRemoved } from "../stored/shelf.ts";
import { asFile, itemNoun, items, type Named, opened } from "./data-set.ts";

export const SET_FILE = "circuits.npz";

interface Part {
  /** Another release may compile differently, and would refuse the part. */
  version: string;
  start: number;
  circuits: CircuitSet;
}

/** Parts until the last is there, and then the merged set. */
export const compilations = shelf<Part | CompiledSet>("circuits");

export const compileView = computed(() => ({
  dataDepth: settings.dataDepth.value,
  dataEffort: settings.dataEffort.value,
  dataSeed: settings.dataSeed.value,
  standardise: settings.standardise.value,
}));

/** Training standardises a table's columns, which it cannot do once the rows are circuits. */
export const isLabelledTable = computed(
  () =>
    itemNoun.value === "row" && items.value?.kind === "vectors" && items.value.classes.length > 0,
);

const removals = signal(0);

export const request = computed(() => {
  if (!opened.value?.exact) return undefined;
  const { exact, view } = opened.value;
  const { dataDepth: depth, dataEffort: effort, dataSeed: seed } = compileView.value;
  const standardise = (isLabelledTable.value && compileView.value.standardise) || undefined;
  const options = { depth, effort, seed, standardise };
  const key = `${exact.key} ${JSON.stringify(options)}`;
  return { exact, options, key, view: { ...view, ...compileView.value }, since: removals.value };
});

type Request = NonNullable<typeof request.value>;

/** Changing the data or a setting makes a new request, and so stops the work on this one. */
const approved = signal<Request | undefined>(undefined);

export const startCompiling = () => (approved.value = request.value);
export const cancelCompiling = () => (approved.value = undefined);

whenRemoved((isGone) => isGone(request.peek()?.key ?? "") && removals.value++);

interface Status {
  request: Request;
  done: number;
  perSecond?: number;
  circuits?: Named<CompiledSet>;
}

/** The parts that reach furthest without a gap. Two tabs may have cut the set differently. */
function unbroken(stored: Part[]) {
  const endingAt = new Map<number, Part>();
  let done = 0;
  for (const part of stored.toSorted((a, b) => a.start - b.start)) {
    if (part.start > 0 && !endingAt.has(part.start)) continue;
    endingAt.set(part.start + part.circuits.count, part);
    done = Math.max(done, part.start + part.circuits.count);
  }
  const parts: CircuitSet[] = [];
  for (let part = endingAt.get(done); part; part = endingAt.get(part.start)) {
    parts.push(part.circuits);
  }
  return { parts: parts.reverse(), done };
}

function describe({ exact, options: { depth, effort, seed, standardise } }: Request): string {
  const { side, kind } = exact.set.encoding ?? {};
  const words = [
    exact.name,
    side && `${side}×${side}`,
    kind === "amplitude" && "amplitudes",
    standardise && "standardised",
    plural(depth, "layer"),
    `${effort} effort`,
    seed && `seed ${seed}`,
  ];
  return words.filter(Boolean).join(", ");
}

function entry(asked: Request, done: number) {
  const total = asked.exact.set.count;
  return {
    id: asked.key,
    name: describe(asked),
    detail: `${done < total ? `${count(done)} of` : "all"} ${count(total)} compiled`,
    view: { ...asked.view, classes: "" },
    figure: "whole-set",
    progress: done / total,
  };
}

async function work(asked: Request, go: boolean, { signal, show }: Run<Status>): Promise<Status> {
  const finished = (set: CompiledSet) => ({
    request: asked,
    done: set.count,
    circuits: asFile(set, asked.key, describe(asked), SET_FILE),
  });
  const stored = await compilations.load(asked.key);
  const whole = stored.find((value) => "kind" in value);
  if (whole) return finished(whole);

  const workers = await pool();
  const version = await workers.version();
  const before = unbroken((stored as Part[]).filter((part) => part.version === version));
  let { done } = before;
  if (!go && done < asked.exact.set.count) return { request: asked, done };

  signal.throwIfAborted();
  compilations.add(entry(asked, done));
  const began = performance.now();
  const onPart = (circuits: CircuitSet) => {
    const part = { version, start: done, circuits };
    done += circuits.count;
    compilations.update(entry(asked, done), part, `${part.start}-${done}`);
    const perSecond = (1000 * (done - before.done)) / (performance.now() - began);
    show({ request: asked, done, perSecond });
  };
  const options = { ...asked.options, resume: before.parts, onPart, signal };
  try {
    const set = await workers.compileSet(asked.exact.set, options);
    compilations.update(entry(asked, done), set);
    return finished(set);
  } catch (error) {
    if (signal.aborted) throw error;
    report(error);
    cancelCompiling();
    return { request: asked, done };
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

/** True while finished circuits are on their way from storage. */
export const restoring = computed(
  () => !status.value && compilations.find(request.value?.key ?? "")?.progress === 1,
);

/** The circuits compiled here with the present settings. */
export const compiled = computed(() => status.value?.circuits);

/** Those, or else the ones that came with the data. */
export const circuits = computed(() => compiled.value ?? opened.value?.circuits);

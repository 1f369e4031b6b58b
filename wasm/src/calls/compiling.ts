import type { Call } from "../engine.js";
import type { CompileQuality } from "../fields.js";
import type { CompileOptions, CompileSetOptions } from "../options.js";
import { SetRun, type CompilePlan, type PlanOptions } from "../set-run.js";
import type { CircuitSet, CompiledSet, CurvePoint, DataSet, Shard, Summary } from "../values.js";

export function compilingCalls(call: Call) {
  const planCompile = (data: DataSet, options?: PlanOptions): CompilePlan =>
    call("planCompile", { data, options });
  const statisticsCsv = (data: CircuitSet): string => call("statisticsCsv", { data });
  return {
    /** Compiles each item. The circuits do not depend on how the work is divided. */
    compileSet(data: DataSet, options: CompileSetOptions = {}): CompiledSet {
      const run = new SetRun(data, options);
      const plan = run.begin(planCompile(data, run.options));
      for (let next; (next = run.next());) {
        const [items, take] = next;
        take(call("compilePart", { data: items, options: plan, curve: options.curve }));
      }
      return run.marked(call("merge", { parts: run.finished, options: plan }));
    },

    /** What `compileSet` decides for the set as a whole, so that its items can be compiled apart. */
    planCompile,

    /** Stands for all that decides the result of `compileSet`: a key to keep its parts under. */
    jobDigest: (data: DataSet, options?: PlanOptions): string => planCompile(data, options).digest,

    /** A shard's run of consecutive items. */
    shardOf: (data: DataSet, shard: Shard): DataSet => call("shard", { data, shard }),

    /** Joins the circuit sets of consecutive runs of items. `options` gives the goal to judge by. */
    merge: (
      parts: readonly CircuitSet[],
      options?: CompileOptions,
    ): CircuitSet & Partial<CompileQuality> => call("merge", { parts, options }),

    summarize: (data: CircuitSet): Summary => call("summarize", { data }),

    /** Each circuit's label, fidelity, PSNR, CNOTs and depth as CSV. */
    statisticsCsv,
    /** Another name for `statisticsCsv`. */
    figuresCsv: statisticsCsv,

    /** A plot of infidelity against CNOTs. */
    fidelityCurveSvg: (curve: readonly CurvePoint[]): string => call("fidelityCurveSvg", { curve }),

    /** `bondEntropies`, averaged over all of a set's states. */
    meanBondEntropies: (data: DataSet, chain?: Uint8Array): Float64Array =>
      call("meanBondEntropies", { data, chain }),

    /** The fidelity of each state of one set with the same state of another. */
    fidelities: (a: DataSet, b: DataSet): Float64Array => call("fidelities", { a, b }),
  };
}

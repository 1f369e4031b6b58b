import type { Call } from "../engine.js";
import type { Refitted } from "../fields.js";
import { foldCalls } from "../folds.js";
import { jobOf, runJob, splitControl, type Job } from "../job.js";
import { textOf } from "../kinds.js";
import type {
  Control,
  CountsOptions,
  FoldOptions,
  PredictOptions,
  TrainOptions,
} from "../options.js";
import type {
  CrossValidated,
  DataSet,
  Image,
  Model,
  Predictions,
  Trained,
  TrainProgress,
} from "../values.js";
import type { CircuitFormat } from "./circuits.js";

type LabelledCounts = CountsOptions & { labels?: string[] };

export function modelCalls(call: Call) {
  return {
    /** Trains a classifier on labelled pictures, tables, vectors or circuits. */
    train: (data: DataSet, options: TrainOptions & Control<TrainProgress> = {}): Trained =>
      runJob(call, "trainer", { data }, options),

    /** The same as a job, which can pause between any two batches. */
    startTraining: (data: DataSet, options?: TrainOptions): Job<TrainProgress, Trained> =>
      jobOf(call, call("trainer", { data, options })),

    /** Trains once for each of `folds` parts of the data, with that part held out. */
    crossValidate(data: DataSet, all: FoldOptions): CrossValidated {
      const [control, options] = splitControl(all);
      const { foldOptions, meanAccuracy } = foldCalls(call);
      const folds = foldOptions(options).map((one): Trained =>
        runJob(call, "trainer", { data }, { ...one, ...control }),
      );
      return { folds, accuracy: meanAccuracy(folds.map((fold) => fold.validation.accuracy)) };
    },

    /** Classifies a set, or one image of any size. */
    predict: (model: Model, data: DataSet | Image, options: PredictOptions = {}): Predictions =>
      runJob(call, "predictor", { model, data }, options),

    /** Classifies the counts of a model's exported circuits: JSON of one object, or of a list. */
    predictCounts: (model: Model, counts: string, options?: LabelledCounts): Predictions =>
      call("predictCounts", {
        model,
        file: new TextEncoder().encode(textOf("counts", counts)),
        options,
      }),

    /** Refits a model's readout to such counts, or to labelled items under a simulated `device`. */
    refit: (
      model: Model,
      source: string | DataSet,
      options: LabelledCounts &
        Pick<PredictOptions, "device" | "shots" | "seed" | "onProgress" | "signal"> = {},
    ): Refitted =>
      runJob(
        call,
        "refit",
        { model, source: typeof source === "string" ? new TextEncoder().encode(source) : source },
        options,
      ),

    /** A linear VQC with its readout, alone or `after` the loading of a set of one item. */
    exportModel: (model: Model, format: CircuitFormat, after?: DataSet): string =>
      call("exportModel", { model, format, after }),

    /** Each item's name, predicted label and scores as CSV. */
    predictionsCsv: (model: Model, data: DataSet, predictions: Predictions): string =>
      call("predictionsCsv", { model, data, predictions }),

    /** The loss and accuracy of each epoch as CSV. */
    curveCsv: (model: Model): string => call("curveCsv", { model }),

    /** The same as a plot. */
    curveSvg: (model: Model): string => call("curveSvg", { model }),
  };
}

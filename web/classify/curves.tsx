/** The buttons that run the training, and its curves beside those of earlier runs. */
import { computed } from "@preact/signals";
import type { Epoch } from "qixel/bare";
import { settings } from "../app/settings.ts";
import { count, duration, percent } from "../app/text.ts";
import { mean } from "../data/browsing.ts";
import { itemNoun } from "../data/data-set.ts";
import { WorkList } from "../stored/list.tsx";
import type { Work } from "../stored/shelf.ts";
import { Button } from "../ui/controls.tsx";
import { Figure, Stats } from "../ui/layout.tsx";
import { type Line, LineChart, percentTick } from "../ui/line-chart.tsx";
import { BesideDemo, demoLines } from "./demo.tsx";
import { evaluation } from "./evaluation.ts";
import { experiment, has } from "./experiment.ts";
import { earlierRuns } from "./runs.ts";
import { act, pause, playing, reset, snapshot, trained, working } from "./training.ts";

const letter = (index: number) => String.fromCharCode(65 + index);

const byEpoch = (curve: Epoch[], field: keyof Epoch) =>
  curve
    .map((epoch, index) => [index + 1, epoch[field]] as const)
    .filter(([, y]) => Number.isFinite(y));

const batchesPerEpoch = computed(() => {
  const [run, what] = [trained.value, experiment.value];
  return (
    run && what && Math.ceil((what.count - run.validationItems.length) / run.model.settings.batch)
  );
});

function lines(measure: "loss" | "accuracy", train: keyof Epoch, validation: keyof Epoch): Line[] {
  const [curve, perEpoch] = [snapshot.value?.progress?.curve ?? [], batchesPerEpoch.value];
  // The demo takes probabilities for logits, so its loss is another quantity.
  const comparable = ({ recipe }: Work["view"]) =>
    measure === "accuracy" || (recipe === "demo") === (settings.recipe.value === "demo");
  const batches = perEpoch ? snapshot.value!.batches : [];
  return [
    ...earlierRuns.value.map(({ facts, view }, index): Line => ({
      label: letter(index),
      colour: "faint",
      points: comparable(view) ? byEpoch(facts!.curve, validation) : [],
    })),
    {
      label: "batches",
      colour: "pale",
      points: batches.map((batch) => [batch.steps / perEpoch!, batch[measure]]),
    },
    ...demoLines(measure, perEpoch),
    { label: "training", colour: "accent", points: byEpoch(curve, train) },
    { label: "validation", colour: "second", points: byEpoch(curve, validation) },
  ];
}

const table = () =>
  [
    ["epoch", "train_loss", "train_accuracy", "val_loss", "val_accuracy"] as (string | number)[],
  ].concat(
    (snapshot.value?.progress?.curve ?? []).map((epoch, index) => [
      index + 1,
      epoch.trainLoss,
      epoch.trainAccuracy,
      epoch.valLoss,
      epoch.valAccuracy,
    ]),
  );

function Transport() {
  const [now, result] = [snapshot.value, evaluation.value];
  const done = now?.progress?.phase === "done";
  const ready = experiment.value && !done;
  return (
    <div class="transport" aria-busy={working.value}>
      <div class="buttons">
        <Button kind="round" icon="reset" label="Reset" disabled={!now?.progress} onClick={reset} />
        <Button
          kind="round primary"
          icon={playing.value ? "pause" : "play"}
          label={playing.value ? "Pause" : "Play"}
          disabled={!ready}
          onClick={() => (playing.value ? pause() : act("play"))}
        />
        <Button
          kind="round"
          icon="step"
          label="Step one epoch"
          disabled={!ready}
          onClick={() => act("step")}
        />
      </div>
      <Stats
        items={{
          Epoch: count(now?.progress?.curve.length ?? 0),
          Batches: count(now?.progress?.steps ?? 0),
          "Val. loss": result?.loss.toFixed(4),
          "Val. accuracy": result && percent(result.accuracy, 2),
          Time: now?.progress && duration(now.milliseconds),
        }}
      />
      <progress value={done ? 1 : (now?.progress?.fraction ?? 0)} aria-label="Training" />
      {done && (
        <p class="note">Finished. {has.value.steps && "To go on from here, raise Epochs."}</p>
      )}
    </div>
  );
}

function EarlierRuns() {
  return (
    <>
      <p class="note">
        <b>Earlier runs on these classes,</b> with their validation curves in grey
      </p>
      <WorkList list={earlierRuns.value} tag={(_, index) => letter(index)} />
    </>
  );
}

/** Large classes weigh most in the accuracy, which is said once they are this much larger. */
const UNEVEN = 1.5;

function Unevenness() {
  if (!evaluation.value) return null;
  const { confusion, classAccuracy, count: all } = evaluation.value;
  const width = classAccuracy.length;
  const sizes = Array.from(classAccuracy, (_, row) =>
    confusion.subarray(row * width, (row + 1) * width).reduce((sum, value) => sum + value),
  ).filter((size) => size > 0);
  const [least, most] = [Math.min(...sizes), Math.max(...sizes)];
  if (most < UNEVEN * least) return null;
  return (
    <p class="note">
      The classes are uneven: of {count(all)} validation {itemNoun.value}s the largest has{" "}
      {count(most)} and the smallest {count(least)}. With each class counting the same, the accuracy
      is <b data-stat="Balanced">{percent(mean(classAccuracy.filter(Number.isFinite)), 2)}</b>.
    </p>
  );
}

export function Curves() {
  const axis = {
    xLabel: "epoch",
    xMax: experiment.value?.options.epochs ?? trained.value?.model.settings.epochs ?? 5,
  };
  return (
    <Figure
      name="training"
      title="Training"
      table={table}
      toolbar={<Transport />}
      controls={earlierRuns.value.length > 0 && <EarlierRuns />}
    >
      <div class="columns">
        <LineChart
          {...axis}
          title="Loss"
          lines={lines("loss", "trainLoss", "valLoss")}
          format={(y) => String(+y.toFixed(3))}
        />
        <LineChart
          {...axis}
          title="Accuracy"
          lines={lines("accuracy", "trainAccuracy", "valAccuracy")}
          format={percentTick}
          scale="fraction"
        />
      </div>
      <BesideDemo />
      <Unevenness />
    </Figure>
  );
}

/** The buttons that run the training, and its curves beside those of earlier runs. */
import { computed } from "@preact/signals";
import type { Epoch } from "qixel/bare";
import { count, duration, percent } from "../app/text.ts";
import { Button } from "../ui/controls.tsx";
import { Figure, Stats } from "../ui/layout.tsx";
import { type Line, LineChart, percentTick } from "../ui/line-chart.tsx";
import { experiment } from "./experiment.ts";
import { forgetRuns, runs } from "./runs.ts";
import { act, pause, playing, snapshot, trained, working } from "./training.ts";

const earlier = computed(() => runs.value.filter(({ key }) => key !== experiment.value?.key));
const letter = (index: number) => String.fromCharCode(65 + index);

const byEpoch = (curve: Epoch[], field: keyof Epoch) =>
  curve
    .map((epoch, index) => [index + 1, epoch[field]] as const)
    .filter(([, y]) => Number.isFinite(y));

function batchPoints(measure: "loss" | "accuracy") {
  const [now, run, what] = [snapshot.value, trained.value, experiment.value];
  if (!now || !run || !what) return [];
  const perEpoch = Math.ceil((what.count - run.validationItems.length) / run.model.settings.batch);
  return now.batches.map((batch) => [batch.steps / perEpoch, batch[measure]] as const);
}

function lines(measure: "loss" | "accuracy", train: keyof Epoch, validation: keyof Epoch): Line[] {
  const curve = snapshot.value?.progress?.curve ?? [];
  return [
    ...earlier.value.map((run, index): Line => ({
      label: letter(index),
      colour: "faint",
      points: byEpoch(run.curve, validation),
    })),
    { label: "batches", colour: "pale", points: batchPoints(measure) },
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
  const now = snapshot.value;
  const last = now?.progress?.curve.at(-1);
  const done = now?.progress?.phase === "done";
  const final = done ? now.trained?.validation : undefined;
  return (
    <div class="transport" aria-busy={working.value}>
      <div class="buttons">
        <Button
          kind="round"
          icon="reset"
          label="Reset"
          disabled={!now?.progress}
          onClick={() => act("reset")}
        />
        <Button
          kind="round primary"
          icon={playing.value ? "pause" : "play"}
          label={playing.value ? "Pause" : "Play"}
          disabled={!now}
          onClick={() => (playing.value ? pause() : act("play"))}
        />
        <Button
          kind="round"
          icon="step"
          label="Step one epoch"
          disabled={!now || done}
          onClick={() => act("step")}
        />
      </div>
      <Stats
        items={{
          Epoch: count(now?.progress?.curve.length ?? 0),
          Batches: count(now?.progress?.steps ?? 0),
          "Val. loss": (final?.loss ?? last?.valLoss)?.toFixed(4),
          "Val. accuracy": last && percent(final?.accuracy ?? last.valAccuracy, 2),
          Time: now?.progress && duration(now.milliseconds),
        }}
      />
      <progress value={done ? 1 : (now?.progress?.fraction ?? 0)} aria-label="Training" />
    </div>
  );
}

function EarlierRuns() {
  return (
    <div class="runs">
      <p class="note">
        <b>Earlier runs,</b> with their validation curves in grey
      </p>
      <Button kind="quiet" onClick={forgetRuns}>
        Forget
      </Button>
      <ul>
        {earlier.value.map(({ key, label, accuracy }, index) => (
          <li key={key}>
            <b>{letter(index)}</b>
            <span>{label}</span>
            <b>{percent(accuracy, 2)}</b>
          </li>
        ))}
      </ul>
    </div>
  );
}

export function Curves() {
  const axis = { xLabel: "epoch", xMax: trained.value?.model.settings.epochs ?? 5 };
  return (
    <Figure
      name="training"
      title="Training"
      table={table}
      toolbar={<Transport />}
      controls={earlier.value.length > 0 && <EarlierRuns />}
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
    </Figure>
  );
}

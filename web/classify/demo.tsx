/** PennyLane's demo: its recipe on the page's digits, and its published figures beside ours. */
import { computed } from "@preact/signals";
import { type Settings, settings } from "../app/settings.ts";
import { count, duration, percent } from "../app/text.ts";
import type { Line } from "../ui/line-chart.tsx";
import { evaluation } from "./evaluation.ts";
import { DEFAULTS, experiment } from "./experiment.ts";
import { snapshot } from "./training.ts";

export const DEMO_ADDRESS = "https://pennylane.ai/qml/demos/low_depth_circuits_mnist";

/** On its validation pictures, after each of five epochs. */
const PUBLISHED = {
  pictures: 14_708,
  batchesPerEpoch: 92,
  loss: [0.5911, 0.5615, 0.5541, 0.5533, 0.5519],
  accuracy: [0.8644, 0.9895, 0.9551, 0.931, 0.9711],
};

/** The page's 2,000 zeros and ones make 13 batches, so the demo's 460 take 36 epochs. */
export const DEMO: Partial<Settings> = { ...DEFAULTS, classes: "0-1", recipe: "demo", epochs: 36 };

const KEYS = ["data", "classes", "model", "recipe"] as const;
const isDemo = computed(() => KEYS.every((key) => settings[key].value === DEMO[key]));

/** Placed by its count of batches, of which our epochs have `perEpoch`. */
export function demoLines(measure: "loss" | "accuracy", perEpoch: number | undefined): Line[] {
  if (!isDemo.value || !perEpoch) return [];
  const at = (epoch: number) => ((epoch + 1) * PUBLISHED.batchesPerEpoch) / perEpoch;
  const points = PUBLISHED[measure].map((y, epoch) => [at(epoch), y] as const);
  return [{ label: "the demo", colour: "ink", points }];
}

export function BesideDemo() {
  if (!isDemo.value) return null;
  const [now, result, what] = [snapshot.value, evaluation.value, experiment.value];
  const { pictures, batchesPerEpoch, loss, accuracy } = PUBLISHED;
  const rows = [
    ["Pictures", what && count(what.count), count(pictures)],
    ["Batches", count(now?.progress?.steps ?? 0), count(batchesPerEpoch * loss.length)],
    ["Validation loss", result?.loss.toFixed(3), loss.at(-1)!.toFixed(3)],
    ["Validation accuracy", result && percent(result.accuracy), percent(accuracy.at(-1)!)],
    ["Time", now?.progress && duration(now.milliseconds), "190 s"],
  ];
  return (
    <table class="beside-demo">
      <tbody>
        <tr>
          <td />
          <th scope="col">Here</th>
          <th scope="col">The demo, as published</th>
        </tr>
        {rows.map(([name, ours, theirs]) => (
          <tr key={name}>
            <th scope="row">{name}</th>
            <td>{ours ?? "–"}</td>
            <td>{theirs}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

/** The user's own digit on the device: each classifier's counts, and its answer. */
import type { Model, Pool } from "qixel/bare";
import { count, percent } from "../app/text.ts";
import { OwnPicture, ownPicture } from "../classify/own-picture.tsx";
import { pool } from "../engine/pool.ts";
import { Figure } from "../ui/layout.tsx";
import { classifiers, measuring, TITLES } from "./classifiers.ts";
import { deviceLags, followInSight } from "./device.ts";
import { ClassifierSliders } from "./test-digits.tsx";

/** The circuit that loads it, as a set of one. */
export const ownCircuit = followInSight(
  () => classifiers.value && ownPicture.value && ([classifiers.value, ownPicture.value] as const),
  async ([{ robust }, picture]) => {
    const workers = await pool();
    const { width, height, pixels } = (await workers.predict(robust, picture)).seen!;
    const options = { shape: [1, height, width], white: 255, encoding: robust.encoding };
    return workers.loadingCircuits(robust, await workers.dataSet(pixels, options));
  },
);

/** The trip that a real device would make: OpenQASM to counts, and counts to a class. */
async function run(workers: Pool, model: Model, qasm: string, options: typeof measuring.value) {
  const counts = await workers.measureQasm(qasm, options);
  const { amplitudes } = await workers.simulateQasm(qasm);
  const file = JSON.stringify(await workers.qiskitCounts(counts));
  const { predictions, probabilities } = await workers.predictCounts(model, file);
  return {
    counts,
    expected: amplitudes.map((amplitude) => amplitude ** 2 * options!.shots),
    name: predictions[0]!,
    share: Math.max(...probabilities),
  };
}

const runs = followInSight(
  () =>
    ownCircuit.value && measuring.value && { loading: ownCircuit.value, options: measuring.value },
  async ({ loading, options }) => {
    const workers = await pool();
    const each = classifiers.value!.models.map(async (model) =>
      run(workers, model, await workers.exportModel(model, "qasm2", loading), options),
    );
    return { options, each: await Promise.all(each) };
  },
);

type Outcomes = Awaited<ReturnType<typeof run>>;

const bits = (outcome: number, outcomes: number) =>
  outcome.toString(2).padStart(Math.log2(outcomes), "0");

function Histogram({ title, of }: { title: string; of: Outcomes | undefined }) {
  const { counts = [], expected = [] } = of ?? {};
  const tallest = Math.max(...counts, ...expected);
  return (
    <div class="panel">
      <p class="verdict">
        {title}
        {of && <span class="note">{percent(of.share, 0)} sure of</span>}
        <b data-stat={`${title}: answer`}>{of?.name ?? "–"}</b>
      </p>
      <div class="outcomes" role="img" aria-label={`${title}: how often each outcome came up`}>
        {Array.from(counts, (times, outcome) => (
          <i
            key={outcome}
            title={`${bits(outcome, counts.length)}: ${count(times)}`}
            style={{
              "--measured": percent(times / tallest),
              "--expected": percent(expected[outcome]! / tallest),
            }}
          />
        ))}
      </div>
    </div>
  );
}

function table() {
  const each = runs.value?.each ?? [];
  const outcomes = each[0]?.counts ?? [];
  return [
    ["outcome", "noiseless_model", "expected", "device_model", "expected"],
    ...Array.from(outcomes, (_, outcome) => [
      bits(outcome, outcomes.length),
      ...each.flatMap(({ counts, expected }) => [counts[outcome]!, expected[outcome]!]),
    ]),
  ];
}

export function OwnDigit() {
  const { each, options } = runs.value ?? {};
  return (
    <Figure
      name="outcomes"
      title="Your digit, measured"
      table={table}
      controls={<ClassifierSliders />}
    >
      <div
        class="own-digit"
        aria-busy={!!ownPicture.value && (options !== measuring.value || deviceLags.value)}
      >
        <OwnPicture label="Draw a digit for the device" />
        <div class="stack">
          {TITLES.map((title, index) => (
            <Histogram key={title} title={title} of={each?.[index]} />
          ))}
          <p class="note">
            A bar for each outcome, from 000000 to 111111. The marks show what a perfect device
            would give.
          </p>
        </div>
      </div>
    </Figure>
  );
}

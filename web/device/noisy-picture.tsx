/** The picture that comes back from the device, and how its quality goes with the CNOT budget. */
import { computed } from "@preact/signals";
import type { Fit } from "qixel/bare";
import { DEVICE_BUDGETS, settings } from "../app/settings.ts";
import { count, decibels, percent, plural } from "../app/text.ts";
import { SHOT_STOPS } from "../compile/shots.tsx";
import { pool } from "../engine/pool.ts";
import { once } from "../engine/workers.ts";
import { encoded } from "../picture/picture.ts";
import { Figure, Panel, Stats } from "../ui/layout.tsx";
import { type Line, LineChart } from "../ui/line-chart.tsx";
import { Pixels } from "../ui/pixels.tsx";
import { Noise, Stops } from "./controls.tsx";
import { device, deviceLags, followInSight } from "./device.ts";

const MOST_CNOTS = DEVICE_BUDGETS.at(-1)!;

/** Each budget is fitted once for a picture, and the curve soon has them all ready. */
const circuits = followInSight(
  () => encoded.value && { target: encoded.value, seed: settings.seed.value },
  async ({ target, seed }, { signal }) => {
    const workers = await pool();
    const fit = (cnots: number) =>
      once(() => workers.compile(target.state, { cnots, effort: "fast", seed, signal }));
    const fits = new Map(DEVICE_BUDGETS.map((budget) => [budget, fit(budget)]));
    return { original: target.picture, seed, fits };
  },
);

const conditions = computed(
  () =>
    circuits.value &&
    device.value && {
      ...circuits.value,
      calibration: device.value.calibration,
      shots: settings.shots.value,
    },
);

async function measure(budget: number, given: NonNullable<typeof conditions.value>) {
  const { original, fits, calibration, shots, seed } = given;
  const fit = await fits.get(budget)!();
  const { encoding, norms } = fit.circuit;
  const workers = await pool();
  const run = await workers.tryOnDevice(fit.circuit, calibration, { shots, seed });
  const { picture } = await workers.decodeCounts(run.counts, encoding!, { norms });
  const { psnr } = await workers.compare(original, picture);
  return { ...run, budget, fit, shots, picture, psnr, given };
}

const measured = followInSight(
  () => conditions.value && { given: conditions.value, budget: settings.deviceCnots.value },
  ({ budget, given }) => measure(budget, given),
);

export const chosenFit = computed(() => measured.value?.fit);

const perfect = followInSight(
  () => chosenFit.value,
  async ({ circuit }) => (await pool()).decode(await (await pool()).simulate(circuit)),
);

/** It leaves the workers to the picture until that has caught up. */
const settled = computed(() => measured.value?.given);

const sweep = followInSight(
  () => settled.value,
  async (given, { signal }) => {
    const points = [];
    for (const budget of DEVICE_BUDGETS) {
      signal.throwIfAborted();
      points.push(await measure(budget, given));
    }
    return { given, points, best: points.reduce((a, b) => (b.psnr > a.psnr ? b : a)) };
  },
);

/** An exact picture has an infinite PSNR. */
const MOST_DECIBELS = 60;
const point = ({ fit, psnr }: { fit: Fit; psnr: number }) =>
  [fit.cnots, Math.min(psnr, MOST_DECIBELS)] as const;

const lines = computed((): Line[] => {
  const { points = [], best } = sweep.value ?? {};
  const chosen = points.filter(({ fit }) => fit === chosenFit.value);
  return [
    { label: "from the device", colour: "accent", points: points.map(point) },
    { label: "your budget", colour: "second", points: chosen.map(point) },
    { label: "best", colour: "faint", points: best ? [point(best)] : [] },
  ];
});

const table = () => [
  ["cnots", "psnr_from_device", "psnr_in_state", "error_free_share"],
  ...(sweep.value?.points ?? []).map((one) => [
    one.fit.cnots,
    one.psnr,
    one.fit.psnr,
    one.errorFreeShare,
  ]),
];

function bestBudget(): string | undefined {
  if (!sweep.value) return undefined;
  const { best, points } = sweep.value;
  return `${count(best.fit.cnots)}${best === points.at(-1) ? " or more" : " CNOTs"}`;
}

const Controls = () => (
  <>
    <Noise />
    <Stops label="Shots" setting={settings.shots} stops={SHOT_STOPS} />
    <Stops label="CNOT budget" setting={settings.deviceCnots} stops={DEVICE_BUDGETS} />
  </>
);

export function NoisyPicture() {
  const now = measured.value;
  const current =
    now && now.given === conditions.value && now.budget === settings.deviceCnots.value;
  const inState = now && (
    <>
      <b>In the state</b> of {plural(now.fit.cnots, "CNOT")}
    </>
  );
  const fromDevice = now && (
    <>
      <b>From the device,</b> in {plural(now.shots, "shot")}
    </>
  );
  return (
    <Figure name="noisy" title="The picture that comes back" table={table} controls={<Controls />}>
      <div class="measured" aria-busy={!current || deviceLags.value}>
        <Panel caption={inState}>
          <Pixels picture={perfect.value} label="The picture without noise" />
        </Panel>
        <Panel caption={fromDevice}>
          <Pixels picture={now?.picture} label="The picture from the device" />
        </Panel>
        <Stats
          items={{
            "PSNR on device": now && decibels(now.psnr),
            "Error-free shots": now && percent(now.errorFreeShare, 0),
            "Best budget": bestBudget(),
          }}
        />
      </div>
      <div class="sweep" aria-busy={!sweep.value || sweep.value.given !== conditions.value}>
        <LineChart
          title="PSNR"
          xLabel="CNOTs"
          xMax={MOST_CNOTS}
          lines={lines.value}
          format={(psnr) => `${+psnr.toFixed(1)} dB`}
        />
      </div>
    </Figure>
  );
}

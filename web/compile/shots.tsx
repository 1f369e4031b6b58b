/** What measuring the circuit so many times would show. */
import { follow } from "../app/follow.ts";
import { settings } from "../app/settings.ts";
import { count, decibels, plural } from "../app/text.ts";
import { onPictureWorker } from "../engine/workers.ts";
import { amplitudes } from "../picture/picture.ts";
import { Slider } from "../ui/controls.tsx";
import { Figure, Panel, Stats } from "../ui/layout.tsx";
import { Pixels } from "../ui/pixels.tsx";
import { finished, fitting } from "./fitting.ts";

/** 1, 2, 5, 10, ... up to a million. */
export const SHOT_STOPS = Array.from(
  { length: 19 },
  (_, i) => [1, 2, 5][i % 3]! * 10 ** Math.floor(i / 3),
);

const measured = follow(
  () => finished.value && { ...finished.value, shots: settings.shots.value },
  ({ circuit, target, compiled, shots }) =>
    onPictureWorker(async (qixel) => {
      const state = await qixel.simulate(circuit);
      const counts = await qixel.measure(state, { shots, seed: compiled.options.seed });
      const { picture, unseen } = await qixel.decodeCounts(counts, state.encoding!, {
        norms: state.norms,
      });
      const { psnr } = await qixel.compare(target.picture, picture);
      return { shots, counts, picture, unseen, psnr };
    }),
);

const table = () => [
  ["outcome", "count"],
  ...Array.from(measured.value?.counts ?? [], (times, outcome) => [outcome, times]),
];

export function Shots() {
  const now = measured.value;
  const slider = (
    <Slider
      label="Shots"
      min={0}
      max={SHOT_STOPS.length - 1}
      value={SHOT_STOPS.findLastIndex((stop) => stop <= settings.shots.value)}
      text={count(settings.shots.value)}
      onChange={(stop) => (settings.shots.value = SHOT_STOPS[stop]!)}
    />
  );
  return (
    <Figure name="shots" title="Reading the picture back" table={table} controls={slider}>
      <div class="measured">
        <Panel caption={now && <b>From {plural(now.shots, "shot")}</b>}>
          <Pixels picture={now?.picture} label="The picture that the shots show" />
        </Panel>
        <Panel caption={<b>From the state itself</b>}>
          <Pixels picture={fitting.value?.picture} label="The picture in the circuit’s state" />
        </Panel>
        <Stats
          items={{
            // With amplitudes, that is how a black pixel looks.
            ...(!amplitudes.value && { "Pixels never seen": now && count(now.unseen.length) }),
            "PSNR from shots": now && decibels(now.psnr),
          }}
        />
      </div>
    </Figure>
  );
}

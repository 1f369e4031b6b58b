/** Both classifiers on the test digits. */
import type { Picture, Predictions } from "qixel/bare";
import { CLASS_SHOTS, settings } from "../app/settings.ts";
import { command, percent } from "../app/text.ts";
import { deviceModel } from "../engine/models.ts";
import { pool } from "../engine/pool.ts";
import { Command } from "../ui/command.tsx";
import { Figure, Panel } from "../ui/layout.tsx";
import { Pixels } from "../ui/pixels.tsx";
import { classifiers, COLUMNS, measuring, testFile, TITLES } from "./classifiers.ts";
import { Noise, Stops } from "./controls.tsx";
import { deviceFlag, deviceLags, followInSight } from "./device.ts";

const tested = followInSight(
  () => classifiers.value && measuring.value && { ...classifiers.value, options: measuring.value },
  async ({ models, circuits, options }) => {
    const workers = await pool();
    const found = models.map((model) => workers.predict(model, circuits, options));
    return { options, found: await Promise.all(found) };
  },
);

interface SheetProps {
  sheet: Picture | undefined;
  labels: readonly string[];
  found: Predictions | undefined;
}

/** The test digits, with each mistake marked by what it was taken for. */
export function MarkedSheet({ sheet, labels, found }: SheetProps) {
  return (
    <div class="marked" style={{ "--columns": COLUMNS }}>
      <Pixels picture={sheet} label="The test digits" />
      <div>
        {found?.predictions.map((name, item) =>
          name === labels[item] ? (
            <i key={item} />
          ) : (
            <b key={item} title={`A “${labels[item]}” taken for “${name}”`}>
              <span>{name}</span>
            </b>
          ),
        )}
      </div>
    </div>
  );
}

const accuracy = (found?: Predictions) => percent(found?.evaluation?.accuracy ?? NaN, 0);

const table = () => [
  ["label", "noiseless_model", "device_model"],
  ...(classifiers.value?.labels ?? []).map((label, item) => [
    label,
    ...(tested.value?.found ?? []).map(({ predictions }) => predictions[item]!),
  ]),
];

export const ClassifierSliders = () => (
  <>
    <Noise />
    <Stops label="Shots for each digit" setting={settings.classShots} stops={CLASS_SHOTS} />
  </>
);

export function TestDigits() {
  const { sheet, labels = [], ideal } = classifiers.value ?? {};
  const { found, options } = tested.value ?? {};
  return (
    <Figure
      name="tested"
      title="100 digits that neither has seen"
      table={table}
      controls={<ClassifierSliders />}
    >
      <div class="panels" aria-busy={!options || options !== measuring.value || deviceLags.value}>
        {TITLES.map((title, index) => (
          <Panel
            key={title}
            caption={`${accuracy(ideal?.[index])} right with no errors and no limit on shots`}
          >
            <p class="verdict">
              {title} <b data-stat={title}>{accuracy(found?.[index])}</b>
            </p>
            <MarkedSheet sheet={sheet} labels={labels} found={found?.[index]} />
          </Panel>
        ))}
      </div>
    </Figure>
  );
}

export function PredictCommand() {
  const { flag, file } = deviceFlag.value;
  const text = command("predict", [deviceModel.name, testFile.name], {
    device: flag,
    shots: settings.classShots.value,
  });
  return <Command text={text} needs={[deviceModel, testFile, file]} />;
}

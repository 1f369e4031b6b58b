/** Circuits out to a real device, and its counts back in. */
import { strToU8, zipSync } from "fflate";
import type { Circuit, DataSet, Model } from "qixel/bare";
import { messageOf } from "../app/failures.ts";
import { download } from "../app/files.ts";
import { decibels, percent, plural } from "../app/text.ts";
import { deviceModel } from "../engine/models.ts";
import { pool } from "../engine/pool.ts";
import { encoded } from "../picture/picture.ts";
import { kept } from "../stored/kept.ts";
import { Button, FileButton } from "../ui/controls.tsx";
import { Figure, Notes, Panel } from "../ui/layout.tsx";
import { Pixels } from "../ui/pixels.tsx";
import { classifiers } from "./classifiers.ts";
import { device } from "./device.ts";
import { chosenFit } from "./noisy-picture.tsx";
import { ownCircuit } from "./outcomes.tsx";
import { MarkedSheet } from "./test-digits.tsx";

const MOST_PICTURES = 4;
const MOST_CLASSES = 200;

/** OpenQASM files by name, each placed on the device's best qubits and ending in measurements. */
async function programs(loading: Circuit | DataSet, model?: Model) {
  const options = { device: device.value!.calibration, measure: true, model };
  return (await (await pool()).exportSet(loading, options)).files;
}

async function saveOne(name: string, loading: Circuit | DataSet, model?: Model): Promise<void> {
  download(name, Object.values(await programs(loading, model))[0]!);
}

async function saveTestDigits(): Promise<void> {
  const { circuits, robust, labels } = classifiers.value!;
  const texts = { ...(await programs(circuits, robust)), "labels.txt": `${labels.join("\n")}\n` };
  const files = Object.entries(texts).map(([name, text]) => [name, strToU8(text)] as const);
  const model = new Uint8Array(await (await deviceModel.bytes()).arrayBuffer());
  download("run.zip", zipSync({ run: Object.fromEntries(files), [deviceModel.name]: model }));
}

/** The pictures that counts show. Those that say nothing of their encoding have the page's. */
async function picturesIn(text: string) {
  const workers = await pool();
  const { picture: original, state } = encoded.peek() ?? {};
  const { pictures, notes } = await workers
    .decodeCountsFile(text, { encoding: state?.encoding })
    .catch(() => workers.decodeCountsFile(text));
  const [{ width, channels }] = pictures as [(typeof pictures)[number]];
  const alike =
    pictures.length === 1 && width === original?.width && channels === original.channels;
  const psnr = alike ? (await workers.compare(original, pictures[0]!)).psnr : undefined;
  return { pictures: pictures.slice(0, MOST_PICTURES), total: pictures.length, psnr, notes };
}

/** A classifier's six bits are a picture too only if the page's picture has six qubits. */
async function readCounts(name: string, text: string) {
  const [workers, model] = await Promise.all([pool(), deviceModel.read()]);
  const causes = new Set<string>();
  const refused = (error: unknown) => void causes.add(messageOf(error));
  const asClasses = await workers.predictCounts(model, text).catch(refused);
  const either = encoded.peek()?.state.amplitudes.length === 2 ** model.qubits;
  const asPictures = asClasses && !either ? undefined : await picturesIn(text).catch(refused);
  if (asClasses ?? asPictures) return { name, asClasses, asPictures };
  throw new Error(`${name} gives neither a class nor a picture: ${[...causes].join("; and ")}`);
}

/** It is kept as it was read, since the page's picture may change. */
const counts = kept<Awaited<ReturnType<typeof readCounts>>>("counts file", "counts", "real");

export async function openCounts(file: File): Promise<void> {
  await counts.open(file.name, await readCounts(file.name, await file.text()), file);
}

function Pictures() {
  const { pictures = [], total = 0, psnr } = counts.value?.asPictures ?? {};
  return pictures.map((picture, index) => (
    <Panel
      key={index}
      caption={
        <span data-stat="From your counts">
          <b>Picture {total > 1 ? `${index + 1} of ${total}` : "from the counts"}</b>
          {psnr !== undefined && `, ${decibels(psnr)} against the one on this page`}
        </span>
      }
    >
      <Pixels picture={picture} label="The picture in your counts" />
    </Panel>
  ));
}

function Classes() {
  const found = counts.value?.asClasses;
  if (!found) return null;
  const { predictions, probabilities } = found;
  const { sheet, labels = [] } = classifiers.value ?? {};
  if (predictions.length === labels.length) {
    const right = predictions.filter((name, item) => name === labels[item]).length;
    return (
      <Panel caption="Taken for the counts of the test digits, in the order of their files">
        <p class="verdict">
          Right <b data-stat="Your accuracy">{percent(right / labels.length, 0)}</b>
        </p>
        <MarkedSheet sheet={sheet} labels={labels} found={found} />
      </Panel>
    );
  }
  const caption =
    predictions.length === 1
      ? `The class from the counts, ${percent(Math.max(...probabilities), 0)} sure`
      : `The classes of ${plural(predictions.length, "circuit")}, in order`;
  return (
    <Panel caption={caption}>
      <p class={predictions.length === 1 ? "answer" : ""} data-stat="Your classes">
        {predictions.slice(0, MOST_CLASSES).join(" ")}
        {predictions.length > MOST_CLASSES && " …"}
      </p>
    </Panel>
  );
}

const table = () => [
  ["circuit", "class"],
  ...(counts.value?.asClasses?.predictions ?? []).map((name, item) => [item, name]),
];

export function Downloads() {
  const [fit, own, both] = [chosenFit.value, ownCircuit.value, classifiers.value];
  const button = (label: string, ready: unknown, save: () => Promise<void>) => (
    <Button icon="download" disabled={!ready || !device.value} onClick={save}>
      {label}
    </Button>
  );
  return (
    <div class="buttons" role="group" aria-label="Circuits for hardware">
      {button("The picture’s circuit", fit, () => saveOne("picture.qasm", fit!.circuit))}
      {button("Your digit’s circuit", own, () => saveOne("digit.qasm", own!, both!.robust))}
      {button("The test digits’ circuits", both, saveTestDigits)}
    </div>
  );
}

export function RealCounts() {
  const { name, asPictures, asClasses } = counts.value ?? {};
  const controls = (
    <div class="buttons">
      <FileButton
        label="Open counts"
        accept=".json,application/json"
        onFiles={([first]) => openCounts(first.bytes)}
      />
      {name && (
        <Button icon="close" onClick={counts.close}>
          Close {name}
        </Button>
      )}
    </div>
  );
  return (
    <Figure name="real" title="From your counts" table={asClasses && table} controls={controls}>
      {name ? (
        <div class="returned">
          <Pictures />
          <Classes />
        </div>
      ) : (
        <p class="note empty">Drop the counts of any of these circuits here, as JSON.</p>
      )}
      <Notes lines={asPictures?.notes ?? asClasses?.notes} />
    </Figure>
  );
}

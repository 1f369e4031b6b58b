/** The two classifiers that the section compares, and the test digits as circuits for them. */
import { computed } from "@preact/signals";
import { subset } from "qixel/bare";
import testDigits from "../../assets/mnist-test.npz";
import { bundledFile } from "../app/fetching.ts";
import { settings } from "../app/settings.ts";
import { deviceModel, noiselessModel } from "../engine/models.ts";
import { pool } from "../engine/pool.ts";
import { device, followInSight } from "./device.ts";

const TEST_FILE = "mnist-test.npz";
export const testFile = { name: TEST_FILE, bytes: () => bundledFile(testDigits, TEST_FILE) };

export const TITLES = ["Trained without noise", "Trained under noise"] as const;
/** The test digits of each class, which fill a row. */
export const COLUMNS = 10;

export const classifiers = followInSight(
  () => true,
  async () => {
    const [workers, noiseless, robust, file] = await Promise.all([
      pool(),
      noiselessModel.read(),
      deviceModel.read(),
      testFile.bytes(),
    ]);
    const read = await workers.read(file, { forModel: robust });
    const { classOf } = read;
    const digits = subset(
      read,
      [...classOf.keys()].sort((a, b) => classOf[a]! - classOf[b]!),
    );
    const models = [noiseless, robust];
    const [circuits, sheet, ...ideal] = await Promise.all([
      workers.loadingCircuits(robust, digits),
      workers.contactSheet(digits, { columns: COLUMNS }),
      ...models.map((model) => workers.predict(model, digits, { match: false })),
    ]);
    const labels = Array.from(digits.classOf, (place) => digits.classes[place]!);
    return { models, robust, circuits, sheet, labels, ideal };
  },
);

/** The options under which both are measured. */
export const measuring = computed(
  () =>
    device.value && {
      device: device.value.calibration,
      shots: settings.classShots.value,
      seed: settings.seed.value,
    },
);

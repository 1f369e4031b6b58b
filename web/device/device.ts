/** The device that the section is about, with its noise as the slider has it. */
import { computed, signal } from "@preact/signals";
import { follow, type Run } from "../app/follow.ts";
import { isId } from "../app/hash.ts";
import { settings } from "../app/settings.ts";
import { pool } from "../engine/pool.ts";
import { kept } from "../stored/kept.ts";

export const calibration = kept<{ name: string; text: string }>("calibration", "device", "chip");

/** A file that is no calibration changes nothing. */
export async function openCalibration(file: File): Promise<void> {
  const { name, calibration: text } = await (await pool()).describeDevice(await file.text());
  await calibration.open(`${name} (${file.name})`, { name, text }, file);
}

/** Whether the section is on the screen, or about to be. */
export const inSight = signal(false);

/** As `follow`, but changes wait until the section is in sight: its work would slow the others. */
export function followInSight<In, Out>(
  input: () => In | undefined,
  work: (input: In, run: Run) => Promise<Out>,
) {
  const latest = computed(input);
  let held: In | undefined;
  const shown = computed(() => (inSight.value ? (held = latest.value) : held));
  return follow(() => shown.value, work);
}

const wanted = computed(() => {
  const text = isId(settings.device.value) ? calibration.value?.text : settings.device.value;
  return text === undefined ? undefined : { text, noise: settings.noise.value };
});

export const device = followInSight(
  () => wanted.value,
  async (asked) => ({
    ...(await (await pool()).describeDevice(asked.text, { noise: asked.noise })),
    asked,
  }),
);

/** Whether `device` has yet to follow the controls. */
export const deviceLags = computed(() => device.value?.asked !== wanted.value);

/** The value of `--device`, and the file that it names unless the device is built in. */
export const deviceFlag = computed(() => {
  const text = calibration.value?.text;
  const bytes = () => Promise.resolve(new Blob([text!]));
  const file = text ? { name: "calibration.json", bytes } : undefined;
  const name = file?.name ?? settings.device.value;
  return { flag: settings.noise.value === 1 ? name : `${name}@${settings.noise.value}`, file };
});

/** The choice of device, and the section's sliders. */
import type { Signal } from "@preact/signals";
import { isId } from "../app/hash.ts";
import { NOISES, settings } from "../app/settings.ts";
import { count, percent } from "../app/text.ts";
import { FileButton, Select, Slider } from "../ui/controls.tsx";
import { Stats } from "../ui/layout.tsx";
import { calibration, device, openCalibration } from "./device.ts";

interface StopsProps {
  label: string;
  setting: Signal<number>;
  /** In rising order. */
  stops: readonly number[];
  format?: (value: number) => string;
}

export function Stops({ label, setting, stops, format = count }: StopsProps) {
  return (
    <Slider
      label={label}
      min={0}
      max={stops.length - 1}
      value={stops.findLastIndex((stop) => stop <= setting.value)}
      text={format(setting.value)}
      onChange={(stop) => (setting.value = stops[stop]!)}
    />
  );
}

export const Noise = () => (
  <Stops
    label="Noise"
    setting={settings.noise}
    stops={NOISES}
    format={(noise) => (noise === 0 ? "none" : `${noise}×`)}
  />
);

export function DeviceChoice() {
  const now = device.value;
  const own = [settings.device.value, calibration.value?.name ?? "…"] as const;
  return (
    <div class="card padded" id="chip">
      <div class="controls">
        <Select
          label="Device"
          value={settings.device}
          options={[
            ["superconducting", "Superconducting"],
            ["trapped-ion", "Trapped ions"],
            ...(isId(settings.device.value) ? [own] : []),
          ]}
        />
        <FileButton
          label="Open a calibration"
          accept=".json,application/json"
          onFiles={([first]) => openCalibration(first.bytes)}
        />
        <Noise />
      </div>
      <Stats
        items={{
          "Device qubits": now && count(now.qubits),
          "Two-qubit error": now && percent(now.twoQubitError, 2),
          "Misread bits": now && percent(now.readoutError, 2),
        }}
      />
    </div>
  );
}

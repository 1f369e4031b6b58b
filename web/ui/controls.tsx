/** Labelled form controls, each bound to a signal. */
import type { Signal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useId, useRef } from "preact/hooks";
import { type PathFile, withPath } from "../app/files.ts";
import { Icon, type IconName } from "./icon.tsx";

interface ButtonProps {
  icon?: IconName;
  /** What a screen reader says, where the visible text does not say enough. */
  label?: string;
  kind?: "primary" | "quiet" | "round" | "round primary";
  disabled?: boolean;
  pressed?: boolean;
  onClick: () => unknown;
  children?: ComponentChildren;
}

export function Button({ icon, label, kind, disabled, pressed, onClick, children }: ButtonProps) {
  return (
    <button
      type="button"
      class={`button ${kind ?? ""}`}
      title={label}
      aria-label={label}
      aria-pressed={pressed}
      disabled={disabled}
      onClick={() => void onClick()}
    >
      {icon && <Icon name={icon} />}
      {children}
    </button>
  );
}

interface FileButtonProps {
  label: string;
  accept?: string;
  takes?: "file" | "files" | "folder";
  onFiles: (files: [PathFile, ...PathFile[]]) => unknown;
}

export function FileButton({ label, accept, takes = "file", onFiles }: FileButtonProps) {
  const input = useRef<HTMLInputElement>(null);
  const chosen = ({ currentTarget }: { currentTarget: HTMLInputElement }) => {
    const [first, ...rest] = [...(currentTarget.files ?? [])].map(withPath);
    currentTarget.value = ""; // Or choosing the same file again would do nothing.
    if (first) void onFiles([first, ...rest]);
  };
  return (
    <>
      <Button icon={takes === "folder" ? "folder" : "open"} onClick={() => input.current?.click()}>
        {label}
      </Button>
      <input
        ref={input}
        type="file"
        hidden
        accept={accept}
        multiple={takes === "files"}
        onChange={chosen}
        {...{ webkitdirectory: takes === "folder" }}
      />
    </>
  );
}

interface ChoiceProps<T> {
  label: string;
  /** A signal, or anything else that has its `value`. */
  value: { value: T };
  options: readonly (readonly [value: NoInfer<T>, text: string])[];
  disabled?: boolean;
  onChange?: () => void;
}

export const EFFORTS = [
  ["fast", "Fast"],
  ["normal", "Normal"],
  ["best", "Best"],
] as const;

export function Select<T>({ label, value, options, disabled, onChange }: ChoiceProps<T>) {
  const id = useId();
  const choose = (index: number) => {
    value.value = options[index]![0];
    onChange?.();
  };
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <select
        id={id}
        disabled={disabled}
        value={String(value.value)}
        onChange={(event) => {
          choose(event.currentTarget.selectedIndex);
        }}
      >
        {options.map(([option, text]) => (
          <option key={text} value={String(option)}>
            {text}
          </option>
        ))}
      </select>
    </div>
  );
}

interface RangeProps {
  label: string;
  value: number;
  min: number;
  max: number;
  onChange: (value: number) => void;
}

/** `text` is the value as people should read it. */
export function Slider(props: RangeProps & { step?: number; text: string }) {
  const { label, text, onChange, ...range } = props;
  const id = useId();
  return (
    <div class="field slider">
      <label for={id}>{label}</label>
      <b>{text}</b>
      <input
        id={id}
        type="range"
        min={range.min}
        max={range.max}
        step={range.step}
        value={range.value}
        aria-valuetext={text}
        onInput={(event) => {
          onChange(event.currentTarget.valueAsNumber);
        }}
      />
    </div>
  );
}

interface NumberProps {
  label: string;
  value: Signal<number>;
  min: number;
  max: number;
  /** Shown in place of zero, where zero stands for a default. */
  zero?: string;
  fractional?: boolean;
}

export function NumberField({ label, value, min, max, zero, fractional }: NumberProps) {
  const id = useId();
  const entered = ({ currentTarget }: { currentTarget: HTMLInputElement }) => {
    if (currentTarget.reportValidity()) value.value = Number(currentTarget.value);
  };
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <input
        id={id}
        type="number"
        min={min}
        max={max}
        step={fractional ? "any" : 1}
        required={zero === undefined}
        placeholder={zero}
        value={zero !== undefined && value.value === 0 ? "" : value.value}
        onChange={entered}
      />
    </div>
  );
}

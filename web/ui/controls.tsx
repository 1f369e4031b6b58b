/** Labelled form controls, each bound to a signal. */
import { type Signal, useSignal } from "@preact/signals";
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
      // The second half of a double click would undo the first, or hit what took its place.
      onClick={(event) => event.detail !== 2 && void onClick()}
    >
      {icon && <Icon name={icon} />}
      {children}
    </button>
  );
}

interface InField {
  currentTarget: HTMLInputElement;
}

interface FileButtonProps {
  label: string;
  accept?: string;
  takes?: "file" | "files" | "folder";
  /** Whether a phone opens its camera at once. */
  camera?: boolean;
  onFiles: (files: [PathFile, ...PathFile[]]) => unknown;
}

export function FileButton({ label, accept, takes = "file", camera, onFiles }: FileButtonProps) {
  const input = useRef<HTMLInputElement>(null);
  const chosen = ({ currentTarget }: InField) => {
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
        capture={camera ? "environment" : undefined}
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
          <option key={String(option)} value={String(option)}>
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

/**
 * A number counts as it is typed, since on a phone a tap on a button does not leave the field. One
 * out of range counts as the nearest in range, and becomes that on leaving.
 */
export function NumberField({ label, value, min, max, zero, fractional }: NumberProps) {
  const id = useId();
  const draft = useSignal<{ text: string; counts: number } | undefined>(undefined);
  const used = () => (zero !== undefined && value.value === 0 ? "" : String(value.value));
  const typed = ({ currentTarget: { value: text, validity } }: InField) => {
    const number = fractional ? +text : Math.round(+text);
    if (text || validity.valid) value.value = Math.min(Math.max(number, min), max);
    draft.value = { text, counts: value.value };
  };
  const left = ({ currentTarget }: InField) => {
    draft.value = undefined;
    currentTarget.value = used();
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
        value={draft.value?.counts === value.value ? draft.value.text : used()}
        onInput={typed}
        onChange={left}
        onBlur={left}
      />
    </div>
  );
}

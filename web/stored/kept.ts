/** Work that a setting names by its id, so that a reload finds it and a link cannot mistake it. */
import { batch, computed, effect, signal } from "@preact/signals";
import { report } from "../app/failures.ts";
import { isId } from "../app/hash.ts";
import { change, schema, type Settings, settings } from "../app/settings.ts";
import type { Strokes } from "../ui/draw-pad.tsx";
import { digest } from "./digest.ts";
import { remove, shelf, whenRemoved } from "./shelf.ts";

type IdSetting = { [K in keyof Settings]: string extends Settings[K] ? K : never }[keyof Settings];

export const reportMissing = (kind: string) =>
  report(`This link is to a ${kind} that is not stored in this browser.`);

/** A copy that outlasts the file on disk. */
export const copyOf = async (file: File) =>
  new File([await file.arrayBuffer()], file.name, { type: file.type });

/** `figure` is the id of the element that shows it. It is looked for only while `wanted`. */
export function kept<T>(kind: string, key: IdSetting, figure: string, wanted = () => true) {
  const store = shelf<T>(kind);
  const held = signal<{ id: string; value: T } | undefined>(undefined);
  const current = computed(() =>
    held.value?.id === settings[key].value ? held.value.value : undefined,
  );
  const close = () => change({ [key]: schema[key].initial });

  async function restore(id: string): Promise<void> {
    const [value] = await store.load(id);
    if (settings[key].peek() !== id) return;
    if (value) return void (held.value = { id, value });
    reportMissing(kind);
    close();
  }

  function set(id: string, name: string, value: T, others: Partial<Settings> = {}): void {
    const view = { ...others, [key]: id };
    store.add({ id, name, view, figure }, value);
    batch(() => {
      held.value = { id, value };
      change(view);
    });
  }

  effect(() => {
    const id = settings[key].value;
    if (wanted() && isId(id) && held.peek()?.id !== id) void restore(id);
  });
  whenRemoved((isGone) => {
    if (isGone(held.peek()?.id ?? "")) held.value = undefined;
    if (isGone(settings[key].peek())) close();
  });

  return {
    /** Undefined while the setting names nothing, and until the value has loaded. */
    get value() {
      return current.value;
    },
    /** Stores a value under the digest of its `content`, and opens it with these other settings. */
    open: async (name: string, value: T, content: Blob | Uint8Array, others?: Partial<Settings>) =>
      set(await digest(key, content), name, value, others),
    set,
    /** It stays stored. */
    close,
  };
}

/**
 * A pad's strokes, read and set like a signal's. A drawing keeps one random id as it grows, and
 * clearing the pad deletes it. `view` has the settings under which the pad shows.
 */
export function keptDrawing(
  key: IdSetting,
  figure: string,
  { view = {}, example = [] }: { view?: Partial<Settings>; example?: Strokes } = {},
) {
  const shows = () =>
    Object.entries(view).every(([name, is]) => settings[name as keyof Settings].value === is);
  const drawing = kept<Strokes>("drawing", key, figure, shows);
  const blank = signal(example);
  const newId = () =>
    crypto.getRandomValues(new BigUint64Array(1))[0]!.toString(16).padStart(16, "0");
  return {
    get value(): Strokes {
      return drawing.value ?? blank.value;
    },
    set value(strokes) {
      const id = settings[key].peek();
      if (strokes.length > 0) drawing.set(id || newId(), "Your drawing", strokes, view);
      else if (id) void remove(id);
      if (blank.peek().length > 0) blank.value = [];
    },
  };
}

/** The page's repeating shapes: a section, prose beside a figure, and a row of numbers. */
import type { ComponentChildren } from "preact";
import { useRef } from "preact/hooks";
import { script } from "../app/fetching.ts";
import { download } from "../app/files.ts";
import { themeColour } from "../app/theme.ts";
import { onPictureWorker } from "../engine/workers.ts";
import { Button } from "./controls.tsx";

interface Parent {
  children: ComponentChildren;
}

export const sections = {
  encode: "Encode",
  compile: "Compile",
  data: "Data set",
  classify: "Classify",
  device: "On a device",
};

/** Moves the view and the keyboard's focus. A link cannot: the address holds the settings. */
export function goTo(section: string): void {
  const title = document.getElementById(`${section}-title`);
  title?.scrollIntoView();
  title?.focus({ preventScroll: true });
}

/** Scrolls no further than it takes to show a figure. */
export function reveal(figure: string): void {
  document.getElementById(figure)?.scrollIntoView({ block: "nearest" });
}

export function Section(props: Parent & { id: keyof typeof sections; summary: string }) {
  const { id, summary, children } = props;
  return (
    <section id={id} aria-labelledby={`${id}-title`}>
      <header>
        <h2 id={`${id}-title`} tabIndex={-1}>
          <span aria-hidden="true">{Object.keys(sections).indexOf(id) + 1}</span>
          {sections[id]}
        </h2>
        <p>{summary}</p>
      </header>
      {children}
    </section>
  );
}

export function Row(props: Parent & { title: string; prose: ComponentChildren }) {
  return (
    <div class="row">
      <div class="prose">
        <h3>{props.title}</h3>
        {props.prose}
      </div>
      <div class="stack">{props.children}</div>
    </div>
  );
}

interface FigureProps extends Parent {
  /** Names the figure's element and its downloads. */
  name: string;
  title: string;
  /** The figure's numbers, as rows or as finished CSV. */
  table?: () => (string | number)[][] | Promise<string>;
  /** Shown above and below the figure, and left out of its picture. */
  toolbar?: ComponentChildren;
  controls?: ComponentChildren;
  /** From 0 to 1, for a figure that is being fitted. */
  progress?: number;
}

const screenshots = script(() => import("modern-screenshot"));

export function Figure(props: FigureProps) {
  const { name, title, table, toolbar, controls, progress, children } = props;
  const body = useRef<HTMLDivElement>(null);
  const savePicture = async () => {
    const { domToBlob } = await screenshots();
    if (!body.current) return;
    const options = {
      scale: 2,
      backgroundColor: themeColour("card"),
      font: false,
      features: { restoreScrollPosition: true },
    } as const;
    download(`${name}.png`, await domToBlob(body.current, options));
  };
  const saveTable = async () => {
    const rows = await table!();
    const text =
      typeof rows === "string" ? rows : await onPictureWorker((qixel) => qixel.csv(rows));
    download(`${name}.csv`, text);
  };
  return (
    <figure class="card" id={name}>
      <figcaption>
        <span>{title}</span>
        <Button kind="quiet" label={`Save as PNG: ${title}`} onClick={savePicture}>
          PNG
        </Button>
        {table && (
          <Button kind="quiet" label={`Save as CSV: ${title}`} onClick={saveTable}>
            CSV
          </Button>
        )}
      </figcaption>
      {toolbar}
      <div class="body" ref={body}>
        {children}
      </div>
      {progress !== undefined && <progress value={progress} aria-label={`Fitting: ${title}`} />}
      {controls && <div class="controls">{controls}</div>}
    </figure>
  );
}

export function Stats({ items }: { items: Record<string, string | undefined> }) {
  return (
    <dl class="stats">
      {Object.entries(items).map(([name, value]) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd data-stat={name}>{value ?? "–"}</dd>
        </div>
      ))}
    </dl>
  );
}

/** What the core has to tell, a line each. */
export function Notes({ lines = [] }: { lines?: readonly string[] }) {
  return lines.map((line) => (
    <p key={line} class="note sentence">
      {line}.
    </p>
  ));
}

/** Something square with a caption under it. */
export function Panel({ caption, children }: Parent & { caption: ComponentChildren }) {
  return (
    <div class="panel">
      {children}
      <p class="note">{caption}</p>
    </div>
  );
}

import { effect, signal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { change, settings } from "../app/settings.ts";
import { opened } from "../data/data-set.ts";
import { Command } from "../ui/command.tsx";
import { Button } from "../ui/controls.tsx";
import { reveal, Row, Section } from "../ui/layout.tsx";
import { Confusion } from "./confusion.tsx";
import { Curves } from "./curves.tsx";
import { DEMO, DEMO_ADDRESS } from "./demo.tsx";
import { experiment, untouched } from "./experiment.ts";
import { Setup } from "./setup.tsx";
import { act, playing, snapshot } from "./training.ts";
import { TryIt } from "./try-it.tsx";
import "./classify.css";

/** A run to start as soon as its data is open: the demo's, or the page's opening example. */
const pending = signal<"demo" | "example" | undefined>(undefined);

effect(() => {
  const kind = pending.value;
  if (!kind || !snapshot.value || opened.value?.view.data !== settings.data.value) return;
  pending.value = undefined;
  if (kind === "demo") act("play");
  else if (untouched() && !settings.loaded.value && !snapshot.value.progress && !playing.value)
    act("example");
});

function runDemo(): void {
  change(DEMO);
  pending.value = "demo";
  reveal("training");
}

/** The example starts when it first comes into view, so that it is seen learning. */
function startExampleOnSight() {
  const observer = new IntersectionObserver((entries) => {
    if (!entries.some((entry) => entry.isIntersecting)) return;
    observer.disconnect();
    pending.value ??= "example";
  });
  document.querySelectorAll("#classify figure").forEach((figure) => observer.observe(figure));
  return () => observer.disconnect();
}

const TrainCommand = () =>
  experiment.value ? (
    <Command text={experiment.value.command} needs={[experiment.value.file]} />
  ) : null;

export function Classify() {
  useEffect(startExampleOnSight, []);
  return (
    <Section id="classify" summary="A second circuit learns to name what the first one loaded.">
      <Row
        title="Train a quantum classifier"
        prose={
          <>
            <p>
              A variational quantum classifier (VQC) applies more blocks to the loaded state and
              measures a few qubits. Training tunes its angles until those measurements name the
              class.
            </p>
            <p>
              For comparison, the kernel SVM judges states by their overlaps, and MPS and MPO are
              tensor networks. Part of each class is held out for validation.
            </p>
            <p>
              <a href={DEMO_ADDRESS}>PennyLane’s demo</a> tells zeros from ones with 171 angles. It
              has seven times our pictures, so its five epochs are 36 of ours.
            </p>
            <div class="buttons">
              <Button icon="play" onClick={runDemo}>
                Run the demo’s recipe
              </Button>
            </div>
          </>
        }
      >
        <Setup />
        <Curves />
        <TrainCommand />
      </Row>
      <Row
        title="See what it gets wrong"
        prose={
          <>
            <p>
              Right answers lie on the diagonal. The pictures show the states that the model was
              given, and many of its mistakes are easy to forgive.
            </p>
            <p class="note">Choose a cell to see its pictures.</p>
          </>
        }
      >
        <Confusion />
      </Row>
      <Row
        title="Try it on your own hand"
        prose={
          <>
            <p>
              Clear the square and draw a digit, or open a photo of one in pen on paper. qixel finds
              the figure and matches its shade, size, weight and place to the training pictures. It
              is scored while the pen moves.
            </p>
            <p>
              The page comes with a model trained on MNIST’s 60,000 digits, and yours can take its
              place. A saved model also works with <code>qixel predict</code>, and one trained there
              loads here.
            </p>
          </>
        }
      >
        <TryIt />
      </Row>
    </Section>
  );
}

import { effect, signal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { change } from "../app/settings.ts";
import { opening } from "../data/data-set.ts";
import { Command } from "../ui/command.tsx";
import { Button } from "../ui/controls.tsx";
import { Row, Section } from "../ui/layout.tsx";
import { Confusion } from "./confusion.tsx";
import { Curves } from "./curves.tsx";
import { DEMO, experiment, untouched } from "./experiment.ts";
import { Setup } from "./setup.tsx";
import { act, snapshot } from "./training.ts";
import { TryIt } from "./try-it.tsx";
import "./classify.css";

const DEMO_ADDRESS = "https://pennylane.ai/qml/demos/low_depth_circuits_mnist";

/** A run to start as soon as its data is open: the demo's, or the page's opening example. */
const pending = signal<"demo" | "example" | undefined>(undefined);

effect(() => {
  const kind = pending.value;
  if (!kind || opening.value || !snapshot.value) return;
  pending.value = undefined;
  if (kind === "demo" || (untouched() && !snapshot.value.progress)) act("play");
});

function runDemo(): void {
  change(DEMO);
  pending.value = "demo";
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

const TrainCommand = () => (experiment.value ? <Command text={experiment.value.command} /> : null);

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
              <a href={DEMO_ADDRESS}>PennyLane’s demo</a> tells zeros from ones with 171 angles.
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
              A saved model also works with <code>qixel predict</code>, and one trained there loads
              here.
            </p>
          </>
        }
      >
        <TryIt />
      </Row>
    </Section>
  );
}

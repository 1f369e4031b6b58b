import { Row, Section } from "../ui/layout.tsx";
import { Asking, OtherReadings } from "./asking.tsx";
import { Histogram } from "./histogram.tsx";
import { DataChoice, Pictures } from "./pictures.tsx";
import { WholeSet } from "./whole-set.tsx";
import "./data.css";

export function Data() {
  return (
    <Section id="data" summary="One circuit for every picture, of ours or of yours.">
      <Row
        title="Thousands of circuits"
        prose={
          <>
            <p>
              Each reconstruction here is simulated from its circuit as you scroll. Choose one to
              take it apart above.
            </p>
            <p>
              To bring your own, open or drop a folder with a subfolder for each class. Zip, IDX,
              NumPy, CSV and CIFAR-10 files work too
              {ONE_FILE ? "." : ", as do PennyLane’s HDF5 data sets."} A table of features opens
              with each row as the amplitudes of a state.
            </p>
            {ONE_FILE && (
              <p class="note">
                This one-file copy leaves out the HDF5 reader. The hosted page and the command line
                have it.
              </p>
            )}
          </>
        }
      >
        <DataChoice />
        <Asking />
        <OtherReadings />
        <Pictures />
      </Row>
      <Row
        title="Some classes are harder"
        prose={
          <>
            <p>
              All pictures get the same budget of gates, so simple shapes come out best. Intricate
              ones need more entanglement than a shallow circuit can make.
            </p>
            <p class="note">Choose a bar to see its pictures.</p>
          </>
        }
      >
        <Histogram />
      </Row>
      <Row
        title="Compile a whole set"
        prose={
          <p>
            The work is spread over this device’s cores and stored as it goes. Cancel, or close the
            page, and it resumes where it stopped.
          </p>
        }
      >
        <WholeSet />
      </Row>
    </Section>
  );
}

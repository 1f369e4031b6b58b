import { useEffect } from "preact/hooks";
import { messageOf } from "../app/failures.ts";
import { reveal, Row, Section } from "../ui/layout.tsx";
import { DeviceChoice } from "./controls.tsx";
import { inSight, openCalibration } from "./device.ts";
import { NoisyPicture } from "./noisy-picture.tsx";
import { OwnDigit } from "./outcomes.tsx";
import { Downloads, openCounts, RealCounts } from "./real-counts.tsx";
import { PredictCommand, TestDigits } from "./test-digits.tsx";
import "./device.css";

/** For a dropped file, which may hold a calibration or counts. */
export async function openJson(file: File): Promise<void> {
  const asCalibration = await openCalibration(file).catch(messageOf);
  if (asCalibration === undefined) return reveal("chip");
  await openCounts(file).catch((error: unknown) => {
    throw new Error(`${messageOf(error)}. Nor is it a calibration: ${asCalibration}`);
  });
  reveal("real");
}

function watchSight() {
  const observer = new IntersectionObserver(
    (entries) => (inSight.value = entries.at(-1)!.isIntersecting),
    { rootMargin: "100px" },
  );
  observer.observe(document.getElementById("device")!);
  return () => observer.disconnect();
}

export function OnDevice() {
  useEffect(watchSight, []);
  return (
    <Section id="device" summary="Real qubits make mistakes, and every gate adds to them.">
      <Row
        title="Pick a device"
        prose={
          <p>
            Its errors are simulated: in each gate, while qubits wait, and when they are read. For a
            real one, drop IBM’s <code>backend.properties()</code> here as JSON. At 2× noise, each
            error is twice as frequent.
          </p>
        }
      >
        <DeviceChoice />
      </Row>
      <Row
        title="More gates help, until they hurt"
        prose={
          <>
            <p>
              This is the picture from the top of the page. Each CNOT brings its state closer to the
              original, and is one more chance of an error. Shots that meet one fog the picture, and
              qixel takes away as much of that fog as it can tell from the counts.
            </p>
            <p>
              So every device has a best budget, beyond which the picture that comes back gets
              worse.
            </p>
            <p class="note">Lower the noise or add shots, and watch the best budget move.</p>
          </>
        }
      >
        <NoisyPicture />
      </Row>
      <Row
        title="Train for the noise"
        prose={
          <>
            <p>
              Two classifiers have the same gates on six qubits, and the same circuits load their
              digits. One learnt from exact probabilities, and leans on differences that errors and
              few shots wash out.
            </p>
            <p>
              The other learnt from 1,000 shots on the superconducting device, and keeps its classes
              far apart.
            </p>
            <p class="note">Each mistake is marked with what the digit was taken for.</p>
          </>
        }
      >
        <TestDigits />
        <PredictCommand />
      </Row>
      <Row
        title="All that a device tells you"
        prose={
          <>
            <p>
              Each shot ends in six bits. A classifier sees only how often each of the 64 outcomes
              came up, and weighs those counts to name the digit.
            </p>
            <p class="note">Draw another digit, then turn up the noise.</p>
          </>
        }
      >
        <OwnDigit />
      </Row>
      <Row
        title="Run it for real"
        prose={
          <>
            <p>
              The files are OpenQASM, and end in measurements. Each names the device’s best qubits
              as its <code>initial_layout</code>, on which it needs no SWAP. The digits come with
              the classifier that was trained under noise.
            </p>
            <p>
              Save Qiskit’s <code>get_counts()</code> as JSON, or a list of them, and bring it back.
            </p>
          </>
        }
      >
        <Downloads />
        <RealCounts />
      </Row>
    </Section>
  );
}

import { amplitudes } from "../picture/picture.ts";
import { Row, Section } from "../ui/layout.tsx";
import { Curve } from "./curve.tsx";
import { Result } from "./result.tsx";
import { Scrubber } from "./scrubber.tsx";
import { Shots } from "./shots.tsx";
import "./compile.css";

export function Compile() {
  return (
    <Section id="compile" summary="A few dozen CNOTs come close to what takes a thousand exactly.">
      <Row
        title="Spend a budget of CNOTs"
        prose={
          <>
            <p>
              On real hardware, errors come mostly from two-qubit gates. Preparing a grey picture
              exactly takes about one CNOT for every pixel.
            </p>
            <p>
              Instead, qixel grows a shallow circuit and tunes its angles until its state is as
              close to the picture’s as it can get. <i>PSNR</i> says how close the picture is: 6 dB
              more means half the error.
            </p>
            <p>
              <i>Fidelity</i> is the overlap of the two states, and 100% means that they are the
              same. It flatters, so beside it is what a circuit reaches with no CNOTs at all.
            </p>
            <p class="note">Move the budget and watch the picture sharpen.</p>
          </>
        }
      >
        <Result />
      </Row>
      <Row
        title="The order of the qubits matters"
        prose={
          <>
            <p>
              Gates join only neighbours on a line. The{" "}
              <a href="https://arxiv.org/abs/2505.03399">paper</a> behind this method alternates row
              and column bits along it. For a grey picture, qixel puts rows on one side and columns
              on the other{amplitudes.value ? "." : ", with the colour in the middle."}
            </p>
            <p class="note">
              Both curves are fitted here, by qixel’s optimiser. The scale stretches towards 100%.
            </p>
          </>
        }
      >
        <Curve />
      </Row>
      <Row
        title="Inside the circuit"
        prose={
          <>
            <p>
              The circuit starts from all zeros and uses two kinds of gate, the rotation RY and the
              CNOT. They come in blocks, each with up to two CNOTs.
            </p>
            <p>
              The blocks are tuned together, for the end result alone, so most of the way the state
              looks like noise.
            </p>
            <p class="note">Drag the slider back to take blocks away.</p>
          </>
        }
      >
        <Scrubber />
      </Row>
      <Row
        title="Measuring is the hard part"
        prose={
          <>
            <p>
              A quantum computer never shows its state. Each run, or <i>shot</i>, gives one random
              address
              {amplitudes.value ? ", a brighter one more often," : " and one bit of its colour,"} so
              a sharp picture takes many shots for every pixel. With fewer, qixel averages
              neighbouring pixels as far as the counts call for.
            </p>
            <p>A loaded picture is meant for another circuit, such as a classifier, to work on.</p>
          </>
        }
      >
        <Shots />
      </Row>
    </Section>
  );
}

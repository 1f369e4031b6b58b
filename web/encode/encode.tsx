import { amplitudes } from "../picture/picture.ts";
import { Row, Section } from "../ui/layout.tsx";
import { Entanglement } from "./entanglement.tsx";
import { PixelInspector } from "./pixel-inspector.tsx";
import "./encode.css";

const FRQI = {
  qubits: "eleven",
  title: "Every pixel is an angle",
  prose: (
    <>
      <p>
        Most of the qubits spell out an address. The first two pick a quarter of the picture, the
        next two a quarter of that, and so on down to one pixel.
      </p>
      <p>
        One more qubit is turned by that pixel’s brightness. The state holds all addresses at once,
        each with its own angle. Colour takes two more qubits, to pick red, green or blue.
      </p>
    </>
  ),
};

const AMPLITUDES = {
  qubits: "ten",
  title: "Every pixel is an amplitude",
  prose: (
    <>
      <p>
        The qubits spell out an address: half of them pick a row, and the other half a column.
        Colour takes two more, to pick red, green or blue.
      </p>
      <p>
        The amplitude at each address is that pixel’s brightness, scaled so that all the squares add
        up to one. The scale is not in the state, so qixel keeps it aside to restore the picture.
      </p>
    </>
  ),
};

export function Encode() {
  const { qubits, title, prose } = amplitudes.value ? AMPLITUDES : FRQI;
  return (
    <Section id="encode" summary={`A thousand pixels fit in the amplitudes of ${qubits} qubits.`}>
      <Row
        title={title}
        prose={
          <>
            {prose}
            <p class="note">Point at the picture to follow a pixel.</p>
          </>
        }
      >
        <PixelInspector />
      </Row>
      <Row
        title="Pictures are only lightly entangled"
        prose={
          <>
            <p>
              Lay the qubits in a chain and cut it at any bond. For an arbitrary state, nearly as
              much crosses the cut as could. For a picture little does, because nearby pixels are
              alike.
            </p>
            <p>
              So the state survives being squeezed through narrow bonds, and that is why a shallow
              circuit can prepare it.
            </p>
          </>
        }
      >
        <Entanglement />
      </Row>
    </Section>
  );
}

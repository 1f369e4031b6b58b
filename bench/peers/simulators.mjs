// Times the simulators from npm on a circuit, and prints each one's seconds and state as JSON.
// Usage: simulators.mjs CIRCUIT.json, which holds { qubits, gates: [[name, wires, angle], ...] }
import { readFileSync } from "node:fs";

import { bestTime, modules, require } from "./peer.mjs";

const { qubits, gates } = JSON.parse(readFileSync(process.argv[2], "utf8"));

async function withQuantumCircuit() {
  const QuantumCircuit = require("quantum-circuit");
  const circuit = new QuantumCircuit(qubits);
  for (const [name, wires, theta] of gates) {
    // It counts bits from the other end.
    const reversed = wires.map((wire) => qubits - 1 - wire);
    circuit.appendGate(name, reversed, name === "ry" ? { params: { theta } } : {});
  }
  const seconds = await bestTime(() => circuit.run());
  return { seconds, state: circuit.stateAsSimpleArray().map(({ re, im }) => [re, im]) };
}

async function withQsharp() {
  const qsharp = await import(new URL("qsharp-lang/dist/node.js", modules));
  await qsharp.loadWasmModule(
    readFileSync(new URL("qsharp-lang/lib/web/qsc_wasm_bg.wasm", modules)),
  );
  const compiler = await qsharp.getCompiler();
  const body = gates.map(([name, [wire, target], theta]) =>
    name === "ry" ? `Ry(${theta.toFixed(17)}, q[${wire}]);` : `CNOT(q[${wire}], q[${target}]);`,
  );

  // Each call compiles the program first, so the time is taken between events within a call.
  let began;
  let seconds = Infinity;
  const state = Array.from({ length: 2 ** qubits }, () => [0, 0]);
  const events = new qsharp.QscEventTarget(false);
  events.addEventListener("Message", ({ detail }) => {
    if (detail === "end") seconds = Math.min(seconds, (performance.now() - began) / 1000);
    began = performance.now();
  });
  events.addEventListener("DumpMachine", ({ detail }) => {
    for (const [ket, amplitude] of Object.entries(detail.state)) {
      state[parseInt(ket.slice(1, -1), 2)] = amplitude;
    }
  });
  const run = (ending, shots) => {
    const source = `operation Main() : Unit {
      use q = Qubit[${qubits}]; Message("begin"); ${body.join("\n")} ${ending} ResetAll(q); }`;
    return compiler.run(
      { sources: [["main.qs", source]], languageFeatures: [] },
      "",
      shots,
      events,
    );
  };
  await run("Std.Diagnostics.DumpMachine();", 1);
  // The simulator queues rotations; measuring a wire makes it apply them.
  await run('Std.Measurement.MeasureAllZ(q); Message("end");', 8);
  return { seconds, state };
}

console.log(
  JSON.stringify({
    "quantum-circuit": await withQuantumCircuit(),
    "qsharp-lang": await withQsharp(),
  }),
);

import runpy

import numpy as np
import pytest
from qiskit import QuantumCircuit, qasm3, transpile
from qiskit.circuit.library import StatePreparation, grover_operator
from qiskit.primitives import StatevectorSampler
from qiskit.providers.fake_provider import GenericBackendV2
from qiskit.quantum_info import DensityMatrix, Statevector
from qiskit.transpiler import CouplingMap
from qiskit.transpiler.passes import HLSConfig
from qiskit_aer import AerSimulator
from qiskit_ibm_runtime import SamplerV2
from qiskit_ibm_runtime.fake_provider import FakeGuadalupeV2

import qixel


def shortened(circuit, **options):
    config = HLSConfig(state_preparation=[("qixel", options)])
    return transpile(
        circuit, basis_gates=["cx", "u", "reset"], hls_config=config, optimization_level=1
    )


def preparing(state):
    circuit = QuantumCircuit(4)
    circuit.prepare_state(state)
    return circuit


def test_the_statevector_is_the_users_vector(vector):
    np.testing.assert_allclose(
        Statevector(qixel.compile(vector, fidelity=1).to_qiskit()), vector, atol=1e-4
    )


def test_the_layout_needs_no_swap(circuits):
    circuit = circuits[0].to_qiskit()
    placed = transpile(
        circuit,
        coupling_map=CouplingMap.from_line(7),
        initial_layout=circuit.metadata["initial_layout"],
        optimization_level=0,
    )
    assert placed.count_ops() == circuit.count_ops()


def test_a_set_is_transpiled_once_and_bound_for_each_item(circuits):
    template = transpile(circuits.to_qiskit(), basis_gates=["cz", "sx", "rz"])
    for angles, state in zip(circuits.angles, circuits.states(), strict=True):
        np.testing.assert_allclose(
            Statevector(template.assign_parameters(angles)), state, atol=1e-9
        )


def test_exported_templates(circuits, command):
    circuits.save("set.npz")
    command("export", "set.npz", "--template", "--format", "qiskit", "-o", "load/")
    angles = np.loadtxt("load/angles.csv", delimiter=",")
    np.testing.assert_array_equal(angles, circuits.angles)
    for template in (
        runpy.run_path("load/template.py")["circuit"],
        qasm3.loads(circuits.to_qasm()),
    ):
        state = Statevector(template.assign_parameters(angles[3])).reverse_qargs()
        np.testing.assert_allclose(state, circuits[3].state(), atol=1e-12)


def test_a_samplers_result_decodes(circuits):
    template = circuits.to_qiskit()
    template.measure_all()
    result = StatevectorSampler(seed=0).run([(template, circuits.angles)], shots=50_000).result()
    for decoded in (circuits.decode(result), qixel.decode(result)):
        assert np.abs(decoded.values.astype(int) - circuits.pictures()).mean() < 8


def test_counts_of_a_vector_decode_in_either_bit_order(vector):
    circuit = qixel.compile(3 * vector, fidelity=1)
    state = Statevector(circuit.to_qiskit())
    numbered = dict(enumerate(state.probabilities()))
    with pytest.raises(ValueError, match="give key_order='pennylane' after to_qiskit"):
        qixel.decode(numbered, read_as="vectors")
    for counts in (
        state.probabilities_dict(),
        state.reverse_qargs().probabilities_dict(),
        numbered,
    ):
        with pytest.warns(qixel.Note, match="not its sign"):
            np.testing.assert_allclose(circuit.decode(counts)[0], 3 * abs(vector), atol=1e-3)
    with pytest.raises(ValueError, match="counts of 2 circuits with 4 bits, for 1 circuit"):
        circuit.decode([counts, counts])


@pytest.mark.parametrize("phase", [1, -1, np.exp(0.7j)])
def test_the_plugin_keeps_the_state_and_its_phase(vector, phase):
    short = shortened(preparing(phase * vector), fidelity=1)
    np.testing.assert_allclose(Statevector(short), phase * vector, atol=1e-4)
    assert (
        short.count_ops()["cx"]
        < shortened(preparing(vector * 1j ** np.arange(16))).count_ops()["cx"]
    )


def test_the_plugin_shortens_initialize_on_any_qubits(vector):
    circuit = QuantumCircuit(5)
    circuit.x(range(5))
    circuit.initialize(vector, [3, 0, 4, 1])
    short = shortened(circuit, cnots=6)
    assert short.count_ops()["cx"] <= 6
    overlap = np.trace(DensityMatrix(short).data @ DensityMatrix(circuit).data).real
    assert overlap == pytest.approx(qixel.compile(vector, cnots=6).fidelity)


@pytest.mark.parametrize("state", [np.exp(1j * np.arange(16)) / 4, "01+r", 5])
def test_the_plugin_declines_what_is_not_a_real_vector(state):
    np.testing.assert_allclose(
        Statevector(shortened(preparing(state), cnots=1)), Statevector(preparing(state)), atol=1e-9
    )


def test_the_plugin_is_used_only_when_asked_and_refuses_a_misspelt_option(vector):
    circuit = QuantumCircuit(4)
    circuit.append(StatePreparation(vector), range(4))
    np.testing.assert_allclose(
        Statevector(transpile(circuit, basis_gates=["cx", "u"])), vector, atol=1e-9
    )
    with pytest.raises(Exception, match="did you mean 'cnots'"):
        shortened(circuit, cnot=4)
    with pytest.raises(Exception, match="no option 'layers'"):
        shortened(circuit, layers=4)


def test_the_plugin_keeps_amplitude_amplification_right(vector):
    oracle = QuantumCircuit(4)
    oracle.ccz(0, 1, 2)
    circuit = preparing(vector).compose(grover_operator(oracle, preparing(vector)))
    short = shortened(circuit, fidelity=1)
    np.testing.assert_allclose(Statevector(short), Statevector(circuit), atol=1e-3)
    plain = transpile(circuit, basis_gates=["cx", "u"])
    np.testing.assert_allclose(Statevector(plain), Statevector(circuit), atol=1e-9)


def test_a_models_circuit_and_readout_give_its_scores(digits, model):
    loaded = model.after(digits[0][:3])
    circuit = loaded.to_qiskit()
    measured = [
        circuit.find_bit(gate.qubits[0]).index for gate in circuit.data if gate.name == "measure"
    ]
    circuit.remove_final_measurements()
    weights, bias = model.readout
    for angles, scores in zip(loaded.angles, model.classify(loaded.circuits).scores, strict=True):
        probabilities = Statevector(circuit.assign_parameters(angles)).probabilities(measured)
        np.testing.assert_allclose(weights @ probabilities + bias, scores, atol=1e-3)


@pytest.mark.filterwarnings("ignore::qixel.Note")
def test_from_a_backend_to_classes(digits):
    backend = FakeGuadalupeV2()
    pixels, labels = digits
    model = qixel.train(pixels[40:], labels[40:], device=backend, components=15, epochs=15)
    loaded = model.after(pixels[:40])
    circuit = loaded.to_qiskit()
    placed = transpile(
        circuit, backend, initial_layout=circuit.metadata["initial_layout"], optimization_level=1
    )
    hardware = model.summary.hardware
    assert placed.count_ops()["cx"] <= hardware.loading_cnots + hardware.classifier_cnots
    sampler = SamplerV2(backend, options={"simulator": {"seed_simulator": 1}})
    result = sampler.run([(placed, loaded.angles)], shots=1000).result()
    assert np.mean(model.predict(result) == labels[:40]) >= 0.85
    assert model.refit(result, labels[:40]).refit_accuracies[1] >= 0.85


def test_a_backend_with_only_a_target(circuits):
    backend = GenericBackendV2(9, coupling_map=CouplingMap.from_line(9), seed=0)
    backend.target["cx"][0, 1].error = backend.target["cx"][1, 0].error = 0.4
    assert 0 not in circuits.to_qiskit(backend).metadata["initial_layout"]
    with pytest.raises(ValueError, match="no calibration"):
        circuits.to_qiskit(AerSimulator())

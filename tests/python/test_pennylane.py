import runpy

import jax
import numpy as np
import pennylane as qml
import pytest

import qixel


def state_node(function, wires):
    @qml.qnode(qml.device("default.qubit", wires=wires))
    def node(*arguments):
        function(*arguments)
        return qml.state()

    return node


def gates(node, *arguments):
    return [
        op.name for op in qml.workflow.construct_tape(node, level="user")(*arguments).operations
    ]


@pytest.fixture
def graph():
    qml.decomposition.enable_graph()
    yield
    qml.decomposition.disable_graph()


def test_the_state_is_the_users_vector_on_any_wires(vector):
    prepare = qixel.compile(vector, fidelity=1).to_pennylane()
    np.testing.assert_allclose(state_node(prepare, 4)(), vector, atol=1e-4)
    np.testing.assert_allclose(state_node(prepare, list("dcba"))(list("dcba")), vector, atol=1e-4)


def test_the_template_takes_a_batch(circuits, command):
    circuits.save("set.npz")
    command("export", "set.npz", "--template", "-o", "load.py")
    for node in (state_node(circuits.to_pennylane(), 7), runpy.run_path("load.py")["state"]):
        np.testing.assert_allclose(node(circuits.angles), circuits.states(), atol=1e-12)
    with pytest.raises(ValueError, match="expected rows of"):
        circuits.to_pennylane()(circuits.angles.T)


def small_set():
    return qixel.compile_set(np.random.default_rng(0).normal(size=(3, 8)), read_as="vectors")


def first_weight_and_slope(circuits):
    """Of the first outcome over the batch, by the first item's third angle."""
    node = state_node(circuits.to_pennylane(), 3)
    step = np.zeros_like(circuits.angles)
    step[0, 2] = 1e-5
    weight = lambda angles: (abs(node(angles)[:, 0]) ** 2).sum()  # noqa: E731
    return weight, (weight(circuits.angles + step) - weight(circuits.angles - step)) / 2e-5


def test_the_template_under_jax():
    circuits = small_set()
    weight, slope = first_weight_and_slope(circuits)
    assert jax.jit(jax.grad(weight))(circuits.angles)[0, 2] == pytest.approx(slope, abs=1e-5)


def test_the_template_under_torch():
    torch = pytest.importorskip("torch")
    circuits = small_set()
    weight, slope = first_weight_and_slope(circuits)
    angles = torch.tensor(circuits.angles, requires_grad=True)
    weight(angles).backward()
    assert angles.grad[0, 2].item() == pytest.approx(slope, abs=1e-7)


def test_a_model_measures_what_its_readout_takes(digits, model):
    loaded = model.after(digits[0][:5])
    node = qml.QNode(loaded.to_pennylane(), qml.device("default.qubit", wires=6))
    probabilities = node(loaded.angles)
    scores = model.classify(loaded.circuits).scores
    weights, bias = model.readout
    np.testing.assert_allclose(probabilities @ weights.T + bias, scores, atol=1e-3)
    for order in (None, "pennylane"):
        found = model.classify(probabilities, key_order=order)
        np.testing.assert_allclose(found.scores, scores, atol=1e-3)


def by_transform(node, **options):
    return qixel.pennylane.shorten(node, **options)


def by_rule(node, **options):
    rules = qixel.pennylane.decompositions(**options)
    return qml.decompose(node, gate_set={"RY", "RZ", "CNOT", "GlobalPhase"}, fixed_decomps=rules)


@pytest.mark.usefixtures("graph")
@pytest.mark.parametrize("shorten", [by_transform, by_rule])
@pytest.mark.parametrize(
    "prepare",
    [
        lambda state: qml.StatePrep(state, wires=[2, 0, 3, 1]),
        lambda state: qml.AmplitudeEmbedding(7 * state[..., :13], range(4), pad_with=0),
    ],
)
def test_a_preparation_is_shortened(vector, shorten, prepare):
    exact = state_node(prepare, 4)
    for state in (vector, 1j * vector, np.array([vector, -vector[::-1]])):
        np.testing.assert_allclose(shorten(exact, cnots=18)(state), exact(state), atol=2e-3)
    assert 0 < gates(shorten(exact, cnots=6), vector).count("CNOT") <= 6
    turning = vector * np.exp(1j * np.arange(16))
    np.testing.assert_allclose(shorten(exact, cnots=1)(turning), exact(turning), atol=1e-9)


@pytest.mark.usefixtures("graph")
@pytest.mark.parametrize("shorten", [by_transform, by_rule])
def test_an_inverse_preparation_undoes_the_same_gates(vector, shorten):
    def there_and_back():
        qml.StatePrep(vector, range(4))
        qml.adjoint(qml.StatePrep(vector, range(4)))

    with pytest.warns(qixel.Note, match="fidelity is only"):
        assert shorten(state_node(there_and_back, 4), cnots=1)()[0] == pytest.approx(1)


def test_a_state_that_is_differentiated_stays_exact(vector):
    exact = state_node(lambda state: qml.StatePrep(state, range(4)), 4)
    short = qixel.pennylane.shorten(exact, cnots=1)
    slope = jax.grad(lambda state: abs(short(state)[3]) ** 2)(vector)
    assert slope[3] == pytest.approx(2 * vector[3], abs=1e-5)

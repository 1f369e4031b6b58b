"""Other people's compilers, each used as its documentation shows."""

import numpy as np
import quimb.tensor as qtn
from mps_to_circuit import mps_to_circuit
from qiskit import QuantumCircuit
from qiskit.circuit.library import StatePreparation
from qiskit_addon_aqc_tensor import generate_ansatz_from_circuit
from qiskit_addon_aqc_tensor.objective import MaximizeStateFidelity
from qiskit_addon_aqc_tensor.simulation.quimb import QuimbSimulator
from scipy.optimize import minimize

from bench.compiler.circuits import State, with_cnots

AQC_ITERATIONS = 1000
# mps-to-circuit's default of 1e-3 costs it 4% more error at 80 CNOTs. Below 1e-4 nothing changes.
MPS_CUTOFF = 1e-12


def exact(state: State) -> QuantumCircuit:
    """Qiskit's StatePreparation, with CNOTs between any pairs."""
    return with_cnots(StatePreparation(state).definition.reverse_bits())


def mps_layers(state: State, layers: int) -> QuantumCircuit:
    """mps-to-circuit: staircases of real two-qubit gates, not optimised further."""
    mps = qtn.MatrixProductState.from_dense(state, cutoff=1e-14)
    mps.permute_arrays("lrp")
    np.random.seed(0)  # It completes each gate with vectors from NumPy's global generator.
    return mps_to_circuit(
        list(mps.arrays), method="approximate", shape="lrp", num_layers=layers, cutoff=MPS_CUTOFF
    )


def aqc_tensor(state: State, layers: int) -> QuantumCircuit:
    """qiskit-addon-aqc-tensor: general two-qubit gates, from mps-to-circuit's, by L-BFGS on JAX."""
    start = mps_layers(state, layers)
    ansatz, angles = generate_ansatz_from_circuit(start, qubits_initially_zero=True)
    target = qtn.CircuitMPS(psi0=qtn.MatrixProductState.from_dense(state + 0j, cutoff=1e-14))
    settings = QuimbSimulator(qtn.CircuitMPS, autodiff_backend="jax")
    objective = MaximizeStateFidelity(target, ansatz, settings)
    # A real start is a saddle point for the angles that would make the gates complex.
    nudged = np.add(angles, np.random.default_rng(0).normal(0, 0.01, len(angles)))
    result = minimize(
        objective.loss_function,
        nudged,
        method="L-BFGS-B",
        jac=True,
        options={"maxiter": AQC_ITERATIONS},
    )
    return with_cnots(ansatz.assign_parameters(result.x))

"""The benchmarks' guard: results that differ stop them."""

import numpy as np
import pytest

from bench.peers.measure import check_state

STATE = np.array([0.6, 0, 0, 0.8])


def test_a_global_phase_is_no_difference_but_a_relative_one_is():
    check_state("peer", STATE, np.exp(0.7j) * STATE)
    with pytest.raises(SystemExit, match="peer: the results differ"):
        check_state("peer", STATE, STATE * [1, 1, 1, np.exp(0.001j)])


@pytest.mark.filterwarnings("ignore:invalid value")
@pytest.mark.parametrize("wrong", [STATE[::-1], 2 * STATE, 0 * STATE, np.nan * STATE])
def test_a_wrong_state_stops_the_run(wrong):
    with pytest.raises(SystemExit):
        check_state("peer", STATE, wrong)

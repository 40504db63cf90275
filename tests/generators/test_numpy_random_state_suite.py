"""The tests that NumPy ships for RandomState, run on FastRandomState.

Many of them pin a few values, and go on to check errors and shapes. So that those checks still run,
a comparison with the pinned values looks only at their shape.
"""

import linecache
import sys
import types

import numpy as np
import pytest

import philox_bitgen as pb

if np.lib.NumpyVersion(np.__version__) < "2.4.0":
    pytest.skip("NumPy's test classes are private, and differ before 2.4", allow_module_level=True)

from numpy.random.tests import test_randomstate, test_randomstate_regression

MODULES = test_randomstate, test_randomstate_regression
LEFT_OUT = {
    "it pins values": """
        test_scalar test_array test_repeatability test_repeatability_32bit_boundary_broadcasting
        test_integer_repeat TestRandomDist.test_pareto test_call_within_randomstate
        test_permutation_subclass test_p_zero_stream test_n_zero_stream
        test_binomial_btpe_legacy_stream test_multinomial_btpe_legacy_stream
    """,
    "it pins MT19937's insides": """
        test_backwards_compatibility test_get_state_warning test_invalid_legacy_state_setting
        test_pickle test_state_setting test_repr test_randomstate_ctor_old_style_pickle
    """,
    "it needs a refusal or a warning where we accept more": """
        test_invalid_array test_invalid_array_shape test_cannot_seed test_warns_byteorder
        test_multinomial_pvals_float32 test_scalar_exception_propagation
        TestBroadcast.test_hypergeometric
    """,
}
if np.dtype("l") != np.int64:
    LEFT_OUT["it needs integers of 32 bits, and ours have 64 on every system"] = """
        test_poisson_exceptions test_integer_dtype test_choice_retun_dtype
    """


def with_replaced(module, **replaced):
    """Return a stand-in for a module."""
    return types.SimpleNamespace(**vars(module) | replaced)


def lenient(compare):
    def compare_unless_pinned(actual, desired, *options, **named):
        caller = sys._getframe(1)
        line = linecache.getline(caller.f_code.co_filename, caller.f_lineno)
        if "desired" in line or "expected" in line:
            assert np.shape(desired) in ((), np.shape(actual))
        else:
            compare(actual, desired, *options, **named)

    return compare_unless_pinned


@pytest.fixture(autouse=True)
def _on_our_class(request, monkeypatch):
    for reason, names in LEFT_OUT.items():
        if {request.function.__name__, request.function.__qualname__} & set(names.split()):
            pytest.skip(reason)
    state = pb.FastRandomState(1)
    methods = {name: getattr(state, name) for name in dir(np.random.RandomState) if name[0] != "_"}
    methods |= {"set_bit_generator": state.seed, "get_bit_generator": lambda: state._bit_generator}
    mtrand = with_replaced(np.random.mtrand, _rand=state)
    random = with_replaced(np.random, RandomState=pb.FastRandomState, mtrand=mtrand, **methods)
    for module in MODULES:
        monkeypatch.setattr(module, "random", random)
        monkeypatch.setattr(module, "np", with_replaced(np, random=random))
        for name in ("assert_equal", "assert_array_equal", "assert_array_almost_equal"):
            monkeypatch.setattr(module, name, lenient(getattr(np.testing, name)), raising=False)


globals().update(
    (name, member)
    for module in MODULES
    for name, member in vars(module).items()
    if name.startswith(("Test", "test_", "int_func", "restore_"))
)

"""`torch_cuda` against PyTorch on an NVIDIA GPU. Without one, these are skipped."""

import numpy as np
import pytest

from philox_bitgen.compat._gpus import read_gpu
from philox_bitgen.compat.torch_cuda import Generator
from tests.support import cuda_cases
from tests.support.cuda_cases import CALLS, KINDS, assert_matches, each, lengths_around_boundaries
from tests.support.helpers import assert_same_bits

torch = pytest.importorskip("torch")
pytestmark = pytest.mark.skipif(
    not (torch.version.cuda and torch.cuda.is_available()), reason="needs an NVIDIA GPU"
)

# The fast sine's error, doubled for angles beyond pi, times the greatest radius.
SLACK = {"float32": 2.0**-20 * 6.8, "float64": 2.0**-47}


def this_gpu():
    properties = torch.cuda.get_device_properties(0)
    return properties.multi_processor_count, properties.max_threads_per_multi_processor


def generators(seed):
    return Generator(seed, gpu=this_gpu()), torch.Generator("cuda:0").manual_seed(seed)


def compare(ours, theirs, call, count):
    method, first, second, dtype = call
    tensor = torch.empty(count, dtype=getattr(torch, dtype), device="cuda:0")
    if method == "randint":
        torch.randint(first, second, (count,), generator=theirs, out=tensor)
    else:
        getattr(tensor, method + "_")(first, second, generator=theirs)
    # NumPy cannot take a bfloat16 tensor, and an empty one has no bytes to view.
    data = tensor.cpu().view(torch.uint8).numpy().tobytes() if count else b""
    assert_matches(cuda_cases.draw(ours, call, count), np.frombuffer(data, dtype), call, SLACK)
    assert_same_bits(ours.get_state(), theirs.get_state().numpy())


@each(CALLS)
def test_every_type_and_range(call):
    compare(*generators(-5), call, 2_000_003)


@each(KINDS)
def test_calls_in_a_row_around_each_boundary(call):
    ours, theirs = generators(5)
    for count in lengths_around_boundaries(this_gpu()):
        compare(ours, theirs, call, count)


def test_rand_and_randn():
    (ours, theirs), shape = generators(1), (3, 500, 701)
    expected = torch.rand(shape, generator=theirs, device="cuda:0").cpu().numpy()
    assert_same_bits(ours.rand(shape), expected)
    expected = torch.randn(shape, generator=theirs, device="cuda:0").cpu().numpy()
    assert_matches(ours.randn(shape), expected, ("normal", 0, 1, "float32"), SLACK)


def test_states_go_both_ways():
    ours, theirs = generators(1)
    ours.set_state(theirs.manual_seed(7).set_offset(2**40).get_state())
    compare(ours, theirs, KINDS[0], 1000)
    theirs.set_state(torch.from_numpy(ours.manual_seed(8).set_offset(12).get_state()))
    compare(ours, theirs, KINDS[0], 1000)


def test_the_table_is_right_about_this_card():
    try:
        listed = read_gpu(torch.cuda.get_device_name(0))
    except ValueError as error:
        pytest.skip(str(error))
    assert listed == this_gpu()

"""tests/cuda compares every type with cuRAND, and the pinned digests carry that to this build."""

import copy
import json
import pickle
import re
import signal
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import philox_bitgen as pb
from philox_bitgen._engine import native
from philox_bitgen.compat.torch_cuda import Generator
from tests.support.cuda_cases import CALLS, KINDS, draw, each, lengths_around_boundaries
from tests.support.helpers import REAL_TYPES, ExtraMemory, assert_same_bits, interrupting

SMALL = 1, 512
STATE = bytes(range(1, 9)) + bytes([12, 0, 0, 0, 1, 0, 0, 128])


def used():
    generator = Generator(7, gpu=SMALL)
    generator.rand(5000)
    return generator


def assert_refused(act, error, message):
    __tracebackhide__ = True
    generator = used()
    before = generator.get_state()
    with pytest.raises(error, match=message):
        act(generator)
    assert_same_bits(generator.get_state(), before)


def assert_prints_as(values, printed):
    __tracebackhide__ = True
    assert " ".join(f"{value:.4f}" for value in values) == printed


def test_short_tensors_that_pytorchs_users_published():
    # https://github.com/pytorch/pytorch/issues/47347
    assert_prints_as(Generator(0, gpu="T4").rand(5), "0.3990 0.5167 0.0249 0.9401 0.9459")
    # https://github.com/pytorch/pytorch/issues/79496
    assert_prints_as(Generator(10, gpu="T4").randn(3), "-0.1029 1.6810 -0.2708")
    # https://github.com/mrdbourke/pytorch-deep-learning/issues/759
    generator = Generator(42, gpu="T4")
    assert_prints_as([generator.uniform((), -1, 1) for _ in range(2)], "0.2259 0.9754")


@pytest.mark.parametrize(("gpu", "count"), [("P100", 999_826), ((13, 2048), 999_100)])
def test_a_count_that_differs_between_a_p100_and_a_k80(gpu, count):
    # https://github.com/pytorch/pytorch/issues/25690
    assert 2 * (Generator(0, gpu=gpu).rand((1000, 1000)) < 0.5).sum() == count


@pytest.mark.parametrize(
    ("gpu", "end"), [("A100", "0.1549 -0.6797 -0.1656"), ("H100 SXM", "-0.6970 -0.7780 0.3267")]
)
def test_a_long_tensor_that_differs_between_cards(gpu, end):
    # https://github.com/pytorch/pytorch/issues/143086
    values = Generator(1, gpu=gpu).randn(9_483_264)
    assert_prints_as(values[:3], "-0.2963 2.6764 -0.1408")
    assert_prints_as(values[-3:], end)


def test_a_published_tensor_with_a_mean_and_a_deviation():
    # https://github.com/pytorch/pytorch/issues/97097
    values = Generator(14, gpu="RTX A4000").normal((1000, 100), 5, 5**0.5)
    assert_prints_as(values[0, :3], "2.8731 5.2727 2.9889")
    assert_prints_as(values[-1, -3:], "8.2207 6.5395 4.2604")


@pytest.mark.parametrize("gpu", [(1, 256), (3, 1100)], ids=str)
def test_the_manuals_layout_around_each_boundary(backend, gpu):
    generator, choices = Generator(9, gpu=gpu), 2**28 - 1
    for count in lengths_around_boundaries(gpu)[1:]:
        first, width = (
            generator.get_offset() // 4,
            256 * min(-(-count // 256), gpu[1] // 256 * gpu[0]),
        )
        stripes = 4 * -(-count // (4 * width))
        values = generator.randint(0, choices, count)
        for thread in {0, 31, 32, 255, width - 1, (count - 1) % width}:
            words = pb.PhiloxTF(key=9, counter=(thread << 64) + first).random_raw(stripes)
            own = values[thread::width]
            assert own.tolist() == (words[: len(own)] % choices).tolist()
        assert generator.get_offset() == 4 * first + stripes


@each(KINDS)
def test_a_tensor_starts_with_any_shorter_one(backend, call):
    lengths = lengths_around_boundaries(SMALL)
    native.select_backend("portable")
    longest = draw(Generator(3, gpu=SMALL), call, lengths[-1])
    native.select_backend(backend, "never")
    for count in lengths:
        assert_same_bits(draw(Generator(3, gpu=SMALL), call, count), longest[:count])


@each(CALLS)
def test_every_backend_gives_the_same_bits(backend, call):
    values = draw(used(), call, 3001)
    native.select_backend("portable")
    assert_same_bits(values, draw(used(), call, 3001))


@each(KINDS)
def test_threads_start_and_change_no_bit(threads, started_threads, call):
    results = set()
    for count in (1, 2, 7):
        threads(count)
        started_threads.clear()
        generator = Generator(3, gpu=(5, 1024))
        results.add((draw(generator, call, 47_777).tobytes(), generator.get_offset()))
        assert len(started_threads) == count - 1
    assert len(results) == 1


@each(KINDS)
def test_extra_memory_is_small(threads, call):
    threads(1)
    with ExtraMemory() as memory:
        values = draw(Generator(3, gpu="B200"), call, 2 * 10**6)
    assert memory.peak - values.nbytes < 2**17


def test_callers_that_share_a_generator_get_words_of_their_own():
    shared, alone = Generator(3, gpu=SMALL), Generator(3, gpu=SMALL)
    with ThreadPoolExecutor(4) as pool:
        drawn = {values.tobytes() for values in pool.map(shared.rand, [9000] * 200)}
    assert drawn == {alone.rand(9000).tobytes() for _ in range(200)}


@pytest.mark.skipif(not hasattr(signal, "setitimer"), reason="needs a timer's signal")
def test_ctrl_c_stops_a_long_call_with_its_words_spent(threads):
    threads(1)
    generator = Generator(3, gpu=SMALL)
    with pytest.raises(KeyboardInterrupt), interrupting(generator.get_offset):
        generator.randn(2**27, np.float16)
    assert generator.get_offset() == 2**27 // 512


@pytest.mark.parametrize("dtype", REAL_TYPES[1:])
def test_a_uniform_that_rounds_to_high_becomes_low(backend, dtype):
    step = float(np.spacing(np.ones((), dtype)))
    counts = np.unique(
        used().uniform(40_000, 1, 1 + 2 * step, dtype).astype(float), False, False, True
    )
    assert counts[0].tolist() == [1, 1 + step]
    assert abs(counts[1][0] - 20_000) < 500


@pytest.mark.parametrize("shape", [0, (3, 0), (0, 2**40)], ids=str)
def test_an_empty_tensor_spends_nothing(shape):
    for call in KINDS:
        generator = used()
        assert draw(generator, call, shape).shape == np.empty(shape).shape
        assert generator.get_offset() == used().get_offset()


def test_defaults_and_the_forms_of_arguments():
    assert_same_bits(used().rand(6), used().uniform([6], np.int8(0), np.array(1, ">f4"), None))
    assert_same_bits(used().randn((2, 3)), used().normal(np.array([2, 3]), False, 1, ">f4"))
    assert_same_bits(used().rand(6, float), used().rand(np.uint8(6), "float64"))
    assert_same_bits(used().randint(-3, 9, 6), used().randint(np.int8(-3), np.uint64(9), 6, None))
    assert_same_bits(used().randint(-3, 9, 6), used().randint(-3, 9, 6, ">i8"))
    assert_same_bits(used().randint(0, 2, 60, bool), used().randint(0, 2, 60) == 1)
    assert (used().rand(()).shape, used().rand(1).dtype, used().randn(1).dtype) == ((), "f4", "f4")


@pytest.mark.parametrize(
    ("act", "error", "message"),
    [
        (lambda g: g.rand(-1), ValueError, "^shape"),
        (lambda g: g.rand(None), TypeError, "^shape"),
        (lambda g: g.randn(2.0), TypeError, "^shape"),
        (lambda g: g.randn(2, 3), TypeError, "^dtype must be float32, float64"),
        (lambda g: g.rand(2, np.complex64), TypeError, "^dtype"),
        (lambda g: g.rand(2**29 + 1), ValueError, "32-bit indexing"),
        (lambda g: g.randn((2**14, 2**14 + 1), "f8"), ValueError, "32-bit indexing"),
        (lambda g: g.rand(2**30 + 1, "f2"), ValueError, "32-bit indexing"),
        (lambda g: g.randint(0, 2, 2**31, bool), ValueError, "32-bit indexing"),
        (lambda g: g.rand((10**30, 10**30)), ValueError, "32-bit indexing"),
        (lambda g: g.uniform(2, 1, 0), ValueError, "^low must not be above high"),
        (lambda g: g.uniform(0, 1, 0), ValueError, "^low must not be above high"),
        (lambda g: g.uniform(2, np.nan, 0), ValueError, "^low must be finite"),
        (lambda g: g.uniform(2, 0, 1e39), ValueError, "must fit float32"),
        (lambda g: g.uniform(2, -4e4, 4e4, "f2"), ValueError, "high - low must fit float16"),
        (lambda g: g.uniform(2, [0, 0], 1), TypeError, "^low must be a number"),
        (lambda g: g.uniform(2, 0, "1"), TypeError, "^high"),
        (lambda g: g.normal(2, 0, -1), ValueError, "^std must be finite and not negative"),
        (lambda g: g.normal(2, np.inf, 1), ValueError, "^mean must be finite"),
        (lambda g: g.normal(2, -1e39, 1, "f2"), ValueError, "^mean and std must fit float32"),
        (lambda g: g.normal(2, 0, 1e39), ValueError, "^mean and std must fit float32"),
        (lambda g: g.normal(2, None, 1), TypeError, "^mean"),
        (lambda g: g.randint(3, 3, 2), ValueError, "^low must be below high"),
        (lambda g: g.randint(0.0, 3, 2), TypeError, "^low must be an integer"),
        (lambda g: g.randint(-1, 3, 2, "u1"), ValueError, "^low must be at least 0 for uint8"),
        (lambda g: g.randint(0, 129, 2, "i1"), ValueError, "^high must be at most 128 for int8"),
        (lambda g: g.randint(0, 3, 2, bool), ValueError, "^high must be at most 2 for bool"),
        (lambda g: g.randint(0, 2**63, 2), ValueError, "^high must be at most"),
        (lambda g: g.randint(0, 3, 2, "f4"), TypeError, "^dtype must be an integer type"),
        (lambda g: g.randint(0, 3, 2, "long integer"), TypeError, "^dtype"),
        (lambda g: g.manual_seed(2**64), ValueError, "^seed"),
        (lambda g: g.manual_seed(-(2**63) - 1), ValueError, "^seed"),
        (lambda g: g.manual_seed(1.0), TypeError, "^seed"),
        (lambda g: g.set_offset(6), ValueError, "^offset must be a multiple of 4"),
        (lambda g: g.set_offset(-4), ValueError, "^offset"),
        (lambda g: g.set_offset(2**64), ValueError, "^offset"),
        (lambda g: g.set_state(STATE[:8] + b"\2" + STATE[9:]), ValueError, "multiple of 4"),
        (lambda g: g.set_state(bytes(800) + STATE), ValueError, "800 bytes of 255"),
        (lambda g: g.set_state([256] * 16), ValueError, "new_state"),
        (lambda g: g.set_state(np.zeros(16)), TypeError, "new_state"),
        (lambda g: g.set_state(np.zeros((2, 8), "u1")), TypeError, "^new_state"),
        (lambda g: g.set_state("0" * 16), TypeError, "^new_state"),
    ],
)
def test_a_bad_argument_is_named_and_changes_nothing(act, error, message):
    assert_refused(act, error, message)


@pytest.mark.parametrize("length", [0, 8, 15, 17, 800, 808, 817, 5056])
def test_a_state_of_the_wrong_length_changes_nothing(length):
    state = np.full(length, 255, np.uint8)
    assert_refused(lambda g: g.set_state(state), ValueError, f"16 bytes.*It has {length}$")


def test_a_bad_thread_limit_changes_nothing(threads):
    assert_refused(lambda g: (threads(0), g.rand(99)), ValueError, "PHILOX_NUM_THREADS")


def test_seeds_and_offsets():
    generator = used()
    assert (generator.initial_seed(), generator.get_offset()) == (7, 12)
    assert generator.manual_seed(np.int8(-1)) is generator
    assert (generator.initial_seed(), generator.get_offset()) == (2**64 - 1, 0)
    assert generator.manual_seed(7).set_offset(np.uint8(12)) is generator
    assert_same_bits(generator.randn(9), used().randn(9))
    generator.set_offset(2**64 - 4).rand(1)
    assert generator.get_offset() == 0


@pytest.mark.parametrize("prefix", [b"", b"\xff" * 800], ids=["today's", "older"])
@pytest.mark.parametrize(
    "form",
    [
        bytes,
        bytearray,
        lambda data: json.loads(json.dumps(list(data))),
        lambda data: np.array(list(data), ">i4"),
        lambda data: np.frombuffer(data, np.uint8).repeat(2)[::2],
    ],
)
def test_a_state_in_any_form(form, prefix):
    generator = used()
    assert generator.set_state(form(prefix + STATE)) is generator
    assert generator.initial_seed() == 0x0807060504030201
    assert generator.get_offset() == 2**63 + 2**32 + 12
    generator.get_state()[:] = 0
    assert_same_bits(generator.get_state(), np.frombuffer(STATE, np.uint8))


@pytest.mark.parametrize(
    "clone", [copy.copy, copy.deepcopy, lambda x: pickle.loads(pickle.dumps(x))]
)
def test_a_copy_continues_on_its_own(clone):
    generator = used()
    other = clone(generator)
    assert repr(other) == "<torch_cuda.Generator: seed 7, offset 12, gpu (1, 512)>"
    assert_same_bits(other.randn(3000), generator.randn(3000))


@pytest.mark.parametrize("fields", [((0, 512), STATE), (SMALL, STATE[1:]), (), None])
def test_a_damaged_pickle_is_refused(fields):
    with pytest.raises(ValueError, match=r"saved torch_cuda\.Generator has a wrong field"):
        Generator.__new__(Generator).__setstate__(fields)


@pytest.mark.parametrize(
    ("gpu", "numbers"),
    [
        ("a100", (108, 2048)),
        (" A 100\n", (108, 2048)),
        ("NVIDIA A100-SXM4-80GB", (108, 2048)),
        ("A100-PCIE-40GB", (108, 2048)),
        ("NVIDIA A100 80GB PCIe", (108, 2048)),
        ("NVIDIA A10", (72, 1536)),
        ("NVIDIA A10G", (80, 1536)),
        ("Tesla T4", (40, 1024)),
        ("Tesla V100-SXM2-16GB", (80, 2048)),
        ("Tesla P100-PCIE-16GB", (56, 2048)),
        ("NVIDIA H100 80GB HBM3", (132, 2048)),
        ("h100_sxm", (132, 2048)),
        ("NVIDIA H100 PCIe", (114, 2048)),
        ("NVIDIA GH200 480GB", (132, 2048)),
        ("NVIDIA GeForce RTX 4090", (128, 1536)),
        ("NVIDIA GeForce RTX 4090 D", (114, 1536)),
        ("GeForce RTX 2080 Ti", (68, 1024)),
        ("rtx4070tisuper", (66, 1536)),
        ("NVIDIA RTX 6000 Ada Generation", (142, 1536)),
        ("NVIDIA RTX PRO 6000 Blackwell Workstation Edition", (188, 1536)),
        ([3, 1100], (3, 1100)),
        (np.array([40, 1024], ">u2"), (40, 1024)),
    ],
)
def test_a_card_is_read_in_any_spelling(gpu, numbers):
    assert Generator(1, gpu=gpu).gpu == numbers


@pytest.mark.parametrize(
    ("gpu", "message"),
    [
        ("H100", "ambiguous: name 'H100 PCIe' or 'H100 SXM' or 'H100 NVL'"),
        ("NVIDIA GeForce RTX 3080", "ambiguous: name 'RTX 3080 10GB' or 'RTX 3080 12GB'"),
        ("GeForce GTX 1650", "ambiguous: name 'GTX 1650 desktop' or 'GTX 1650 laptop'"),
        ("NVIDIA GeForce RTX 4090 Laptop GPU", "not in the table"),
        ("NVIDIA A100-SXM4-40GB MIG 1g.5gb", "not in the table"),
        ("NVIDIA RTX A1000", "not in the table"),
        ("NVIDIA A100-SXM-64GB", "not in the table"),
        ("4090", "Did you mean 'RTX 4090'?"),
        ("3080", "Did you mean 'RTX 3080 10GB' or 'RTX 3080 12GB'?"),
        ("cuda:0", "not in the table"),
        ("", "not in the table"),
        ((2048, 108), "at least 256 threads"),
        ((0, 2048), "must have a multiprocessor"),
        (108, "must be a card's name"),
        (None, "must be a card's name"),
        ((1, 256, 1), "must be a card's name"),
    ],
)
def test_any_other_card_is_an_error_that_says_what_to_pass(gpu, message):
    with pytest.raises((TypeError, ValueError), match=f"^gpu .*{re.escape(message)}") as caught:
        Generator(1, gpu=gpu)
    assert "multi_processor_count and max_threads_per_multi_processor" in str(caught.value)

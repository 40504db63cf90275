"""Tensors of 0.4 to 2 GiB, which are too large for the usual tests.

PaddlePaddle lays cuRAND's values out as PyTorch does, and its tests record a V100's to every digit.
The figures are from test/legacy_test in https://github.com/PaddlePaddle/Paddle.
"""

import numpy as np
import pytest

from philox_bitgen.compat.torch_cuda import Generator
from tests.support.cuda_cases import draw, each
from tests.support.helpers import assert_same_bits

SHAPE, PART = (32, 3, 1024, 1024), np.s_[2, 1, 512, 1000:1005]


def test_a_v100s_uniforms():
    # test_uniform_random_op.py
    generator = Generator(2021, gpu="V100")
    expected = [0.55298901, 0.65184678, 0.49375412, 0.57943639, 0.16459608]
    assert generator.rand(SHAPE, np.float64)[PART] == pytest.approx(expected, abs=5e-9)
    expected = [0.97628236, 0.10293665, 0.476724, 0.13888365, 0.78930986]
    assert_same_bits(generator.rand(SHAPE)[PART], np.float32(expected))
    # Six of these would differ if the GPU did not fuse its multiply and add.
    expected = [-26.741318, 27.845467, 80.62765, 20.548405, 54.39508]
    expected += [98.822105, 39.612667, 55.175083, -34.540794, 85.01998]
    assert_same_bits(generator.uniform((16,) * 4, -50, 100)[10, 10, 10, :10], np.float32(expected))


def test_a_v100s_integers():
    # test_randint_op.py
    generator, part = Generator(100, gpu="V100"), np.s_[30, 2, 1000, 1000:1005]
    first = generator.randint(-10000, 10000, SHAPE, np.int32)[part].tolist()
    assert first == [881, 1560, 1100, 9664, 1669]
    assert generator.randint(-10000, 10000, SHAPE)[part].tolist() == [
        3581,
        3420,
        -8027,
        -5237,
        -2436,
    ]


def test_a_v100s_normals():
    # test_gaussian_random_op.py
    generator = Generator(2021, gpu="V100")
    expected = [-0.79037829, -0.54411126, -0.32266671, 0.35791815, 1.44169267]
    assert generator.randn(SHAPE, np.float64)[PART] == pytest.approx(expected, abs=5e-9)
    # The next figures follow the rule of PyTorch up to 2.4, which the manual gives.
    generator.set_offset(4 * -(-np.prod(SHAPE) // (4 * 80 * 2048)))
    expected = [-0.7988942, 1.8644791, 0.02782744, 1.3692524, 0.6419724]
    assert generator.randn(SHAPE)[PART] == pytest.approx(expected, abs=2**-21)


@each([("randint", 0, 100, "int8"), ("uniform", 0, 1, "float32"), ("uniform", 0, 1, "float64")])
def test_the_end_of_the_longest_tensor(call):
    size = np.dtype(call[-1]).itemsize
    count, turn = min(2**31 // size, 2**31 - 1), 108 * 2048 * (2 if size == 8 else 4)
    generator = Generator(1, gpu="A100")
    last_turn = draw(generator, call, count)[count // turn * turn :]
    generator.set_offset(generator.get_offset() - 4)
    assert_same_bits(last_turn, draw(generator, call, len(last_turn)))

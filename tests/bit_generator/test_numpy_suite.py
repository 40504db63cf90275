"""The tests that NumPy ships for its own bit generators, run on PhiloxTF."""

import numpy as np
import pytest

from philox_bitgen import Generator, PhiloxTF
from tests.oracles import reference

if np.lib.NumpyVersion(np.__version__) < "2.4.0":
    pytest.skip("NumPy's test classes are private, and differ before 2.4", allow_module_level=True)

from numpy.random.tests import test_direct, test_smoke


class TestSmoke(test_smoke.RNG):
    generator = np.random.Generator

    @classmethod
    def _create_rng(cls):
        seed = [12345]
        return test_smoke.RNGData(
            PhiloxTF, 2**63 + 2**31 + 1, seed, cls.generator(PhiloxTF(*seed)), 32
        )


class TestSmokeThroughOurGenerator(TestSmoke):
    generator = Generator


def model_data(seed):
    words = np.random.SeedSequence(seed).generate_state(4)
    stream = reference.Stream(
        reference.from_words(words[:2]), reference.from_words(words[2:]) << 64
    )
    return {"seed": [seed], "data": np.array(stream.words(1000), np.uint64)}


class TestDirect(test_direct.Base):
    @classmethod
    def setup_class(cls):
        cls.bit_generator = PhiloxTF
        cls.bits = 32
        cls.dtype = np.uint32
        cls.data1, cls.data2 = model_data(0xDEADBEAF), model_data(0)
        cls.seed_error_type = TypeError
        cls.invalid_init_types = [(3.2,), ([None],), (None, 1.5, 1)]
        cls.invalid_init_values = [(-1,), (1, None, 1), (None, 1), (None, None, 2**64)]

    # For 32-bit words, NumPy's versions of these two assume that a double is made as MT19937
    # makes it. Ours is made from next_uint64, as for the 64-bit generators.
    def as_uint64(self, data):
        return data["data"][::2] | data["data"][1::2] << np.uint64(32)

    def test_uniform_double(self):
        for data in (self.data1, self.data2):
            expected = test_direct.uniform_from_uint(self.as_uint64(data), 64)
            drawn = np.random.Generator(PhiloxTF(*data["seed"])).random(len(expected))
            np.testing.assert_array_equal(drawn, expected)

    def test_gauss_inv(self):
        for data in (self.data1, self.data2):
            drawn = np.random.RandomState(PhiloxTF(*data["seed"])).standard_normal(25)
            np.testing.assert_allclose(
                drawn, test_direct.gauss_from_uint(self.as_uint64(data), 25, 64)
            )

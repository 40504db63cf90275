"""Lazy arrays with PyTorch's and JAX's tensors, as indices and as results."""

import jax.numpy as jnp
import numpy as np
import pytest
import torch

import philox_bitgen as pb
from tests.support.helpers import EXAMPLES, assert_same_bits, run_python

MASK = np.arange(20).reshape(4, 5) % 3 == 0
INDICES = [[1, 2], [3], 2, [[0, -1]], np.uint8([1, 0]), np.zeros(0, int), MASK, MASK[:, 0], True]
INDICES += [[True], [9], [0.5]]
DRAWS = {
    "reals": lambda owner: owner.normal(size=(4, 5)),
    "items": lambda owner: owner.choice([0.5, 1.5, 2.5], (4, 5)),
    "order": lambda owner: owner.choice(10**6, (4, 5), replace=False),
}


@pytest.mark.parametrize("draw", DRAWS.values(), ids=DRAWS)
@pytest.mark.parametrize("convert", [torch.as_tensor, jnp.asarray])
@pytest.mark.parametrize("index", INDICES, ids=str)
def test_a_tensor_as_an_index(draw, convert, index):
    lazy, eager, tensor = draw(pb.fast_rng(1).lazy), draw(pb.fast_rng(1)), convert(index)
    for key in [tensor, (tensor, ...), (slice(1, None), tensor), (tensor, tensor)]:
        try:
            expected = eager[key]
        except (IndexError, TypeError) as error:
            with pytest.raises(type(error)):
                lazy[key]
        else:
            assert_same_bits(lazy[key], expected)


@pytest.mark.parametrize("convert", [torch.as_tensor, torch.tensor, torch.from_dlpack, jnp.asarray])
def test_a_conversion_draws_once(monkeypatch, convert):
    lazy, keys, read = pb.fast_rng(1).lazy.random((50, 60), "f4"), [], pb.RandomArray.read
    monkeypatch.setattr(pb.RandomArray, "read", lambda *call: keys.append(call[1]) or read(*call))
    assert_same_bits(convert(lazy), pb.fast_rng(1).random((50, 60), "f4"))
    assert keys == [...]


@pytest.mark.parametrize("dtype", [np.float16, np.float32, np.float64])
def test_a_tensor_has_the_arrays_type(dtype):
    lazy = pb.fast_rng(1).lazy.normal(size=(3, 4), dtype=dtype)
    tensor = torch.as_tensor(lazy)
    assert str(tensor.dtype) == f"torch.{lazy.dtype}"
    assert_same_bits(tensor.double(), lazy[...].astype(float))
    assert torch.equal(torch.as_tensor(lazy, dtype=torch.float64), tensor.double())


def test_a_tensor_as_out_is_told_what_to_pass():
    with pytest.raises(TypeError, match=r"out must be.*detach\(\).numpy\(\)"):
        pb.fast_rng(1).lazy.random(3).read(out=torch.zeros(3, dtype=torch.float64))


@pytest.mark.parametrize("dtype", ["float32", "bfloat16"])
@pytest.mark.parametrize(("ranks", "axis"), [(2, 0), (3, 1)])
def test_a_sharded_layer(tmp_path, dtype, ranks, axis):
    saved = tmp_path / "weight.pt"
    options = ["--dtype", dtype, "--ranks", ranks, "--axis", axis, "--save", saved]
    run_python(EXAMPLES / "torch_shards.py", *options, GLOO_SOCKET_IFNAME="lo")
    weight = torch.load(saved)
    rng = pb.fast_rng(7).at("weight")
    expected = rng.truncated_normal(weight.shape, scale=0.02, low=-0.04, high=0.04, dtype=dtype)
    assert str(weight.dtype) == f"torch.{dtype}"
    assert_same_bits(weight.double(), expected.astype(float))
    assert weight.double().abs().max() <= 0.04

"""PyTorch's tensors and data loaders."""

import runpy

import pytest
import torch

import philox_bitgen as pb
from philox_bitgen.compat import torch_cuda
from tests.support.helpers import EXAMPLES, PROJECT, assert_same_bits, blocks_of, run_python

IDS = [7, 0, 100, 3]


@pytest.mark.parametrize(
    "dtype", [torch.float32, torch.int64, torch.int32, torch.uint8, torch.uint64]
)
def test_a_column_of_keys(dtype):
    rng, column = pb.fast_rng(1), torch.tensor([IDS, IDS], dtype=dtype).T[:, 0]
    assert_same_bits(rng.at("a", column).random(), rng.at("a", IDS).random())
    assert rng.at("a", column[2]).random() == rng.at("a", IDS[2]).random()


@pytest.mark.parametrize("keys", [torch.ones(3) / 2, torch.ones(3) > 0, torch.tensor(0.5)], ids=str)
def test_fractions_and_masks_are_no_keys(keys):
    with pytest.raises(TypeError, match=r"keys\[0\].*(not whole|pass)"):
        pb.fast_rng(1).at(keys)


def test_a_shuffle_keeps_every_row():
    x = torch.arange(60).reshape(20, 3)
    expected = x[pb.fast_rng(1).permutation(20)]
    pb.fast_rng(1).shuffle(x)
    assert torch.equal(x, expected)


def test_a_tensor_that_numpy_cannot_view_is_not_shuffled():
    for x in (torch.ones(3, dtype=torch.bfloat16), torch.ones(3, requires_grad=True)):
        with pytest.raises(TypeError, match="cannot view x"):
            pb.fast_rng(1).shuffle(x)


def test_the_recipe_for_a_data_loader(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    page = (PROJECT / "docs/recipes/data_loader.md").read_text("utf-8")
    (tmp_path / "page.py").write_text("\n".join(blocks_of(page, "python")), "utf-8")
    assert run_python("page.py").stdout == "".join(blocks_of(page, "text")) != ""


def test_the_sampler_resumes():
    lines = run_python(EXAMPLES / "torch_sampler.py").stdout.splitlines()
    order = pb.fast_rng(7).at("epoch", 3).lazy.permutation(10**9)
    assert lines[1:] == [
        f"first items: {order[5_000_000:5_000_004].tolist()}",
        "distinct items: 5120 of 5120",
        "the same as without a stop: True",
    ]


def test_the_ranks_share_a_whole_epoch():
    sampler = runpy.run_path(EXAMPLES / "torch_sampler.py")["ShuffledSampler"]
    shares = [list(sampler(20_000, 0, 0, rank, 3)) for rank in range(3)]
    assert [len(share) for share in shares] == [6666] * 3
    assert len(set().union(*shares)) == 19_998


def test_zero_is_refused_while_subnormals_are_flushed():
    assert torch.set_flush_denormal(True)
    try:
        for method, parameters in [("geometric", [0.0]), ("beta", [0.0, 0.0]), ("pareto", [0.0])]:
            with pytest.raises(ValueError, match="must be"):
                getattr(pb.fast_rng(1), method)(*parameters)
    finally:
        torch.set_flush_denormal(False)


def test_a_tensor_as_a_size():
    for size in ([2, 3], 4):
        assert_same_bits(pb.fast_rng(1).random(torch.tensor(size)), pb.fast_rng(1).random(size))


@pytest.mark.parametrize("seed", [-(2**63), -1, 2**64 - 1])
def test_torch_cuda_reads_a_seed_as_pytorch_does(seed):
    expected = torch.Generator().manual_seed(seed).initial_seed()
    assert torch_cuda.Generator(seed, gpu="T4").initial_seed() == expected


def test_torch_cuda_takes_tensors_as_arguments():
    plain, other = (
        torch_cuda.Generator(5, gpu="T4").set_offset(8),
        torch_cuda.Generator(0, gpu="T4"),
    )
    other.set_state(torch.from_numpy(plain.get_state()))
    values = other.normal(torch.Size([2, 3]), torch.tensor(1.5), torch.tensor(2))
    assert_same_bits(values, plain.normal((2, 3), 1.5, 2))
    with pytest.raises(ValueError, match="must be a CUDA generator's"):
        other.set_state(torch.get_rng_state())
    for draw in (lambda: other.rand(2, torch.float16), lambda: other.randint(0, 2, 2, torch.int8)):
        with pytest.raises(TypeError, match=r"^dtype must be"):
            draw()

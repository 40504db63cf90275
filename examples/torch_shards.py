"""Initialise a layer that is sharded over several processes, each in its own memory.

No process holds the whole weight, and it is the same for any number of ranks and either axis.
"""

import argparse
import tempfile
from pathlib import Path

import ml_dtypes
import numpy as np
import torch
from torch import distributed
from torch.distributed.tensor import DTensor, parallel

import philox_bitgen as pb


def as_array(tensor: torch.Tensor) -> np.ndarray:
    """Return a view of a CPU tensor's memory. NumPy has bfloat16 only from ml_dtypes."""
    if tensor.dtype == torch.bfloat16:
        return tensor.detach().view(torch.int16).numpy().view(ml_dtypes.bfloat16)
    return tensor.detach().numpy()


def initialise(name: str, weight: DTensor) -> None:
    """Draw this rank's shard straight into the parameter."""
    shard, axis = as_array(weight.to_local()), weight.placements[0].dim
    lazy = pb.fast_rng(7).at(name).lazy
    whole = lazy.truncated_normal(weight.shape, scale=0.02, low=-0.04, high=0.04, dtype=shard.dtype)
    start = distributed.get_rank() * -(-weight.shape[axis] // distributed.get_world_size())
    whole.read((slice(None),) * axis + (slice(start, start + shard.shape[axis]),), out=shard)


def run_rank(rank: int, options: argparse.Namespace, meeting: str) -> None:
    """Build the layer without memory, shard it, and fill the shard."""
    distributed.init_process_group("gloo", meeting, world_size=options.ranks, rank=rank)
    mesh = distributed.init_device_mesh("cpu", (options.ranks,))
    layer = torch.nn.Linear(1000, 512, False, "meta", getattr(torch, options.dtype))
    style = [parallel.ColwiseParallel, parallel.RowwiseParallel][options.axis]()
    parallel.parallelize_module(layer, mesh, style).to_empty(device="cpu")
    initialise("weight", layer.weight)

    whole = layer.weight.full_tensor().detach()  # Only to show the result.
    if rank == 0:
        print(f"standard deviation: {whole.double().std():.6f}")
        if options.save:
            torch.save(whole, options.save)
    distributed.destroy_process_group()


def main() -> None:
    """Start a process for each rank."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--ranks", type=int, default=2)
    parser.add_argument("--axis", type=int, choices=[0, 1], default=0)
    parser.add_argument("--dtype", choices=["float32", "bfloat16"], default="float32")
    parser.add_argument("--save", help="a file for the whole weight")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        meeting = Path(folder, "meeting").as_uri()
        torch.multiprocessing.spawn(run_rank, (options, meeting), options.ranks)


if __name__ == "__main__":
    main()

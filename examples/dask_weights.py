"""Draw a sharded weight matrix on a Dask cluster. Needs ``pip install 'dask[array,distributed]'``.

Each worker generates its own shards. The values do not depend on the shards or the workers.
"""

import argparse

import numpy as np
from distributed import Client, progress

import philox_bitgen as pb


def connect(address: str | None) -> Client:
    """Join a cluster, or start two worker processes on this machine."""
    if address:
        return Client(address)
    return Client(host="127.0.0.1", n_workers=2, threads_per_worker=1, dashboard_address=None)


def main() -> None:
    """Compute the matrix's standard deviation, and check one shard against a local draw."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--address", help="the scheduler of a cluster that has philox_bitgen")
    parser.add_argument("--side", type=int, default=32_768, help="rows and columns of the matrix")
    options = parser.parse_args()

    shape = options.side, options.side
    weights = pb.default_rng(42).lazy.truncated_normal(shape, scale=0.02, dtype=np.float32)
    sharded = weights.to_dask(chunks=2048)
    print(f"{weights.size:,} weights in {sharded.npartitions} shards")

    with connect(options.address) as client:
        deviation = client.compute(sharded.std(dtype=np.float64))
        progress(deviation)
        print(f"standard deviation: {deviation.result():.5f}")
        same = np.array_equal(sharded[-100:, -100:].compute(), weights[-100:, -100:])
        print(f"the cluster's corner equals one drawn here: {same}")


if __name__ == "__main__":
    main()

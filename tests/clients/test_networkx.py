"""networkx takes either kind of generator as its `seed`, but a layout needs a RandomState."""

import networkx as nx
import pytest

import philox_bitgen as pb
from tests.support.helpers import assert_same_bits


def test_a_layout_has_our_values():
    places = nx.random_layout(nx.path_graph(9), seed=pb.FastRandomState(1))
    assert_same_bits(list(places.values()), pb.fast_rng(1).random((9, 2)).astype("f4"))


@pytest.mark.parametrize("make", [pb.fast_rng, pb.FastRandomState])
@pytest.mark.parametrize(
    ("graph", "arguments"),
    [
        (nx.gnp_random_graph, (30, 0.2)),
        (nx.barabasi_albert_graph, (30, 2)),
        (nx.watts_strogatz_graph, (30, 4, 0.5)),
        (nx.random_regular_graph, (3, 30)),
    ],
)
def test_a_graph_follows_the_seed_and_moves_the_generator(graph, arguments, make):
    rng = make(1)
    first, following, again, other = (
        set(graph(*arguments, seed=seed).edges) for seed in (rng, rng, make(1), make(2))
    )
    assert first == again
    assert following != first != other

"""A shuffle moves whole items, or refuses before anything has moved."""

import collections
import ctypes
import dataclasses
from collections.abc import MutableSequence
from xml.etree import ElementTree

import numpy as np
import pytest

import philox_bitgen as pb
from tests.support.helpers import interrupting, position, posix_only

COUNT = 200
ORDER = pb.fast_rng(1).permutation(COUNT)


def table():
    return np.arange(3 * COUNT).reshape(COUNT, 3)


class Wrapper(MutableSequence):
    """Its items are what `read` makes of its array's rows."""

    __delitem__ = insert = None

    def __init__(self, rows, read=lambda row: row, write=lambda item: item):
        self.rows, self.read, self.write = rows, read, write

    def __len__(self):
        return len(self.rows)

    def __getitem__(self, index):
        return self.read(self.rows[index])

    def __setitem__(self, index, item):
        self.rows[index] = self.write(item)


class Tensor(Wrapper):
    __dlpack__ = None

    def __array__(self, dtype=None, copy=None):
        return self.read(self.rows)


class CachedViews(Wrapper):
    def __init__(self, rows):
        super().__init__(rows)
        self.views = list(rows)

    def __getitem__(self, index):
        return self.views[index]


class Proxies(Wrapper):
    def __getitem__(self, index):
        return Box(self.rows, index)

    def __setitem__(self, index, item):
        self.rows[index] = item.view[item.place]


@dataclasses.dataclass(frozen=True, slots=True)
class Box:
    view: object
    place: int = 0


Row = collections.namedtuple("Row", "view")
VIEWS = {
    "rows": Wrapper,
    "records": lambda rows: Wrapper(rows.view([("a", rows.dtype, 3)])[:, 0]),
    "tuples": lambda rows: Wrapper(rows, lambda row: (row, 1), lambda item: item[0]),
    "dicts": lambda rows: Wrapper(rows, lambda row: {"x": row}, lambda item: item["x"]),
    "named tuples": lambda rows: Wrapper(rows, Row, lambda item: item.view),
    "objects": lambda rows: Wrapper(rows, Box, lambda item: item.view),
    "cached": CachedViews,
    "tensor": Tensor,
}


@pytest.mark.parametrize("name", VIEWS)
def test_items_that_are_views_are_all_kept(name):
    rows = table()
    pb.fast_rng(1).shuffle(VIEWS[name](rows))
    assert np.array_equal(rows, table()[ORDER])


def test_a_table_of_ctypes():
    rows = table().astype(np.int32)
    with pytest.warns(UserWarning, match="not a Sequence") as caught:
        pb.fast_rng(1).shuffle((ctypes.c_int32 * 3 * COUNT).from_buffer(rows))
    assert caught[0].filename == __file__
    assert np.array_equal(rows, table()[ORDER])


def test_objects_are_moved_and_never_cloned():
    agents = [[number] for number in range(COUNT)]
    as_objects = np.fromiter(agents, object)
    for x in (
        collections.UserList(agents),
        Wrapper(list(agents), lambda agent: (agent,), lambda item: item[0]),
        Wrapper(list(agents), Row, lambda item: item.view),
        Wrapper(list(agents), Box, lambda item: item.view),
        Wrapper(as_objects[:, None]),
    ):
        pb.fast_rng(1).shuffle(x)
        found = as_objects if isinstance(x[0], np.ndarray) else getattr(x, "rows", x)
        assert list(map(id, found)) == [id(agents[i]) for i in ORDER]


def test_arrays_that_are_held_by_reference_stay_the_same_objects():
    rows = list(table())
    x = collections.UserList(rows)
    pb.fast_rng(1).shuffle(x)
    assert list(map(id, x)) == [id(rows[i]) for i in ORDER]


def test_keys_that_are_no_labels():
    parent = ElementTree.Element("parent")
    parent.extend(ElementTree.Element(f"c{number}") for number in range(COUNT))
    with pytest.warns(UserWarning, match="not a Sequence"):
        pb.fast_rng(1).shuffle(parent)
    assert [child.tag for child in parent] == [f"c{number}" for number in ORDER]


def read_only(rows):
    return np.broadcast_to(rows, rows.shape)


@pytest.mark.parametrize(
    ("wrap", "advice"),
    [
        (lambda rows: Tensor(rows, np.copy), "index it with permutation"),
        (lambda rows: Tensor(rows, read_only), "index it with permutation"),
        (lambda rows: Wrapper(read_only(rows)), "index it with permutation"),
        (lambda rows: Wrapper(rows, memoryview), "index it with permutation"),
        (Proxies, "index it with permutation"),
        (lambda rows: dict(zip([0, 1, 7], rows, strict=False)), "shuffle a list"),
        (lambda rows: collections.defaultdict(int, a=1, b=2), "shuffle a list"),
        (
            lambda rows: np.lib.stride_tricks.sliding_window_view(rows.ravel(), 4, writeable=True),
            "use a copy",
        ),
    ],
)
def test_a_refusal_says_what_to_do(wrap, advice):
    rng, rows = pb.fast_rng(1), table()
    with pytest.raises(TypeError, match=advice):
        rng.shuffle(wrap(rows))
    assert np.array_equal(rows, table())
    assert position(rng) == position(pb.fast_rng(1))


@pytest.mark.parametrize("failing_write", [10, 11])
@pytest.mark.parametrize(
    ("error", "takes_effect"),
    [(OSError, False), (KeyboardInterrupt, False), (KeyboardInterrupt, True)],
)
def test_a_write_that_fails_loses_no_item(error, takes_effect, failing_write):
    class Fragile(Wrapper):
        writes = 0

        def __setitem__(self, index, item):
            self.writes += 1
            if self.writes != failing_write or takes_effect:
                self.rows[index] = item
            if self.writes == failing_write:
                raise error

    items = list(range(COUNT))
    with pytest.raises(error):
        pb.fast_rng(1).shuffle(Fragile(items))
    assert items != sorted(items) == list(range(COUNT))


@posix_only
@pytest.mark.parametrize("shape", [(3 * 10**6, 3), (3000, 3000)], ids=str)
def test_ctrl_c_leaves_whole_rows(shape):
    x = np.empty(shape, np.int32, order="F")
    x.T[...] = numbers = np.arange(len(x))
    with pytest.raises(KeyboardInterrupt), interrupting(lambda: x[0, 0] != 0):
        pb.fast_rng(1).shuffle(x)
    assert (x[:, 0] == x.T).all()
    assert np.array_equal(np.sort(x[:, 0]), numbers)


@posix_only
@pytest.mark.parametrize(
    "call", [lambda rng, x: rng.shuffle(x), lambda rng, x: rng.permuted(x, out=x)]
)
def test_ctrl_c_leaves_each_mask_with_its_item(call):
    x = np.ma.masked_less(np.arange(5 * 10**6), 2 * 10**6)
    data, whole = x.data, pb.fast_rng(1).permuted(x.data)
    with pytest.raises(KeyboardInterrupt), interrupting(lambda: data[0] != 0):
        call(pb.fast_rng(1), x)
    assert not np.array_equal(data[-9:], whole[-9:]), "it came after the shuffle had ended"
    assert np.array_equal(x.mask, data < 2 * 10**6)

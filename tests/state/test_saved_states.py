"""States that earlier releases or other machines saved must keep opening."""

import json
import os
import pickle
from pathlib import Path

import numpy as np
import pytest

from philox_bitgen import _pickled_paths
from philox_bitgen._state import encoding
from tests.support import saved_states
from tests.support.helpers import DATA, REAL_TYPES

# tools/cross_test.sh names the folders that other CPUs wrote.
FOREIGN = filter(None, os.environ.get("FOREIGN_STATES", "").split(os.pathsep))
FOLDERS = [*DATA.glob("v*"), *map(Path, FOREIGN)]
SAMPLES = [
    pytest.param(folder / name, expected, id=f"{folder.name}/{name}")
    for folder in FOLDERS
    for name, expected in json.loads((folder / "expected.json").read_text()).items()
]
# Modules that are still where pickles look for them.
IN_PLACE = (
    "_bit_generator",
    "_generators.random_state",
    "_methods.any_law",
    "_methods.continuous",
    "_methods.discrete",
    "_methods.multivariate_normal",
    "compat._legacy_philox",
    "compat._tensorflow.generator",
    "compat._tensorflow.samplers",
    "compat._tensorflow.seeded",
    "compat._tensorflow.stateless",
)


@pytest.mark.parametrize(("path", "expected"), SAMPLES)
def test_a_sample_opens_and_continues(path, expected):
    # The pickles hold NumPy's own objects, and an old NumPy cannot read those of NumPy 2.
    needed = "2.0.0" if path.stem in ("numpy_generator", "random_state") else "1.26.1"
    if b"numpy._core" in path.read_bytes() and np.lib.NumpyVersion(np.__version__) < needed:
        pytest.skip(f"needs NumPy {needed}")
    if "bfloat16" in path.stem and "bfloat16" not in REAL_TYPES:
        pytest.skip("needs ml_dtypes")
    assert saved_states.load(path) == expected


def test_todays_format_has_its_sample(tmp_path):
    saved_states.write(tmp_path / "today")
    samples = {path.name for path in DATA.glob("v*/*")}
    if "bfloat16" not in REAL_TYPES:
        samples.remove("all_lazy_bfloat16.pickle")
    assert set(os.listdir(tmp_path / "today")) == samples
    for path in (tmp_path / "today").iterdir():
        if path.suffix != ".pickle" and path.stem != "expected":
            version = encoding.VERSION if path.stem.startswith("keyed") else 1
            assert path.read_bytes() == (DATA / f"v{version}" / path.name).read_bytes()


def paths_in(folder):
    """Return each module of ours that the pickles name, with the first name that they look up."""
    found = set()

    class Reader(pickle.Unpickler):
        def find_class(self, module, name):
            found.add((module, name.partition(".")[0]))
            return super().find_class(module, name)

    for path in folder.glob("*.pickle"):
        with path.open("rb") as file:
            Reader(file).load()
    prefix = "philox_bitgen."
    return {(module.removeprefix(prefix), name) for module, name in found if prefix in module}


def test_todays_pickles_name_only_public_modules_and_those_of_the_table(tmp_path):
    saved_states.write(tmp_path / "today")
    public = "compat.keras", "compat.mindspore", "compat.tensorflow", "compat.torch_cuda"
    paths = paths_in(tmp_path / "today")
    assert ("_random_array", "_rebuild") in paths
    for module, name in paths:
        assert module in public + IN_PLACE or name in _pickled_paths.MOVED[module]

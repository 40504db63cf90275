"""Record the values that the tests compare with: ``python -m tools.record_vectors SOURCE``.

``tensorflow`` needs tensorflow-cpu and keras, ``mindspore`` needs mindspore, and neither needs
this package.
"""

import argparse
import json
import platform
from pathlib import Path
from typing import Any

import numpy as np

DATA = Path(__file__).parents[1] / "tests/data"


def as_list(array: np.ndarray) -> Any:
    """Return the shortest decimals that read back as the same values."""
    return (array.astype(str).astype(float) if array.dtype.kind == "f" else array).tolist()


def format_cases(versions: dict[str, str], cases: dict[str, Any]) -> str:
    """Write JSON with one case on each line."""
    versions |= {"libc": " ".join(platform.libc_ver()), "machine": platform.machine()}
    rows = ",\n".join(f"  {json.dumps(name)}: {json.dumps(case)}" for name, case in cases.items())
    return f'{{"versions": {json.dumps(versions)}, "cases": {{\n{rows}\n}}}}\n'


def record_tensorflow() -> str:
    """Run the cases on TensorFlow and Keras."""
    import keras
    import tensorflow as tf

    from tests.support import framework_cases

    cases = {}
    for name, case in framework_cases.TENSORFLOW.items():
        arrays = [
            np.array(tensor.numpy())
            for tensor in map(tf.identity, case(tf.random, keras.initializers))
        ]
        cases[name] = [(array.dtype.name, as_list(array)) for array in arrays]
    return format_cases({"tensorflow": tf.__version__, "keras": keras.__version__}, cases)


def record_mindspore() -> str:
    """Run the cases on MindSpore's fills, and three of its public initializers."""
    import mindspore
    from mindspore import _c_expression
    from mindspore.common import initializer

    from tests.support import framework_cases

    fills = {
        "uniform": _c_expression._random_uniform,
        "normal": _c_expression._random_normal,
        "truncated_normal": _c_expression._truncated_normal,
    }
    cases = {}
    for case in framework_cases.MINDSPORE:
        name, count, seed, parameters = case
        values = np.zeros(count, np.float32)
        fills[name](seed, values, *parameters)
        cases[str(case)] = as_list(values)

    mindspore.set_seed(42)
    weights = np.zeros((3, 2, 3), np.float32)
    kinds = initializer.Normal, initializer.Uniform, initializer.TruncatedNormal
    for kind, part in zip(kinds, weights, strict=True):
        kind(0.5)(part)
    cases["initializers"] = as_list(weights)
    return format_cases({"mindspore": mindspore.__version__}, cases)


def main() -> None:
    """Write one file under tests/data."""
    recorders = {"tensorflow": record_tensorflow, "mindspore": record_mindspore}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("source", choices=recorders)
    source = parser.parse_args().source
    (DATA / f"{source}.json").write_text(recorders[source]())


if __name__ == "__main__":
    main()

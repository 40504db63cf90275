"""Write a sample of every saved form into a folder, with what must follow from each.

Run ``python -m tests.support.saved_states FOLDER``.
Samples of a released format are never written again.
"""

import inspect
import json
import pickle
import pkgutil
import sys
from pathlib import Path

import numpy as np

import philox_bitgen as pb
from philox_bitgen.compat import keras, mindspore, tensorflow, torch_cuda
from tests.support import laws, saved_calls
from tests.support.helpers import future, used_generator


def load(path):
    """Open a sample, and return what follows from it as plain values."""
    data = path.read_bytes()
    if path.suffix == ".pickle":
        return what_follows(pickle.loads(data))
    if path.suffix == ".bin":
        generator = pb.PhiloxTF.from_bytes(data)
    else:
        state = json.loads(data)
        kind = {"PhiloxTF": pb.PhiloxTF, "LegacyPhilox": mindspore.LegacyPhilox}
        generator = kind[state["bit_generator"]](0)
        generator.state = state
    return future(generator.jumped() if path.stem.startswith("keyed") else generator)


def what_follows(saved):
    if isinstance(saved, tuple):
        return [outcome(item() if callable(item) else item) for item in saved]
    if isinstance(saved, pb.RandomArray):
        return (saved[-1, -3:] if saved.ndim > 1 else saved[-3:]).tolist()
    if isinstance(saved, pb.Tabulated):
        return laws.use(saved)
    if isinstance(saved, pb.Streams):
        return saved.random().tolist()
    if isinstance(saved, tensorflow.Generator):
        return saved.uniform_full_int([3]).tolist()
    if isinstance(saved, torch_cuda.Generator):
        return saved.randint(0, 1000, 5000)[-3:].tolist()
    if isinstance(saved, type(pb.default_rng(1).lazy)):
        return what_follows(saved.random((4, 3)))
    if isinstance(saved, ValueError):
        return str(saved)
    if isinstance(saved, list):
        return [draw((2,)).tolist() for draw in saved]
    if isinstance(saved, dict):
        return [name for name, found in saved.items() if found is not pkgutil.resolve_name(name)]
    if isinstance(saved, pb.FastGenerator):
        return [
            saved.random(2, np.float16).tolist(),
            what_follows(pb.Generator(saved.bit_generator, threads=saved.threads)),
        ]
    if isinstance(saved, pb.FastRandomState):
        return [saved.randint(10**9, size=2).tolist(), what_follows(pb.fast_rng(saved))]
    bit_generator = getattr(saved, "_bit_generator", saved)
    return future(bit_generator) + ([saved.threads] if isinstance(saved, pb.Generator) else [])


def outcome(result):
    """Return a call's result as the values that JSON gives back."""
    if isinstance(result, list):
        return list(map(outcome, result))
    if result is None or isinstance(result, bytes):
        return repr(result)
    plain = result.tolist() if isinstance(result, np.ndarray) else what_follows(result)
    return json.loads(json.dumps(plain))


def legacy_generator():
    generator = mindspore.LegacyPhilox(0)
    generator.random_raw(5)
    return generator.jump_step(2**63)


def lazy_chunked():
    """Dask's pickles are its own affair, so NumPy's arrays stand in for its arrays here."""
    drawer = pb.Generator(used_generator(), threads=2).lazy._drawer
    return (
        drawer.draw_in_chunks(
            "gamma", {"shape": np.array([0.5, 2]), "size": (3, 2), "dtype": "f4"}
        ),
        drawer.draw_in_chunks("integers", {"low": 1, "high": np.array([5, 99]), "endpoint": True}),
        drawer.draw_in_chunks("choice", {"a": 2, "p": np.array([0.25, 0.75]), "size": 5}),
    )


def used_streams():
    streams = pb.Generator(used_generator()).at([[1], [2]], "a", [5, -5])
    streams.random(5, np.float32)
    return streams


def keyed_generator():
    return pb.Generator(used_generator()).at("t", 7).bit_generator.advance(5)


def public_names():
    """Return every public function, class and method. A pickle names the module of each."""
    found = {
        f"{module.__name__}:{name}": getattr(module, name)
        for module in (pb, pb.random, tensorflow, keras, mindspore)
        for name in module.__all__
    }
    for owner in (pb.Generator, pb.RandomArray, tensorflow.Generator):
        for name, member in vars(owner).items():
            if not name.startswith("_") and inspect.isroutine(member) and callable(member):
                found[f"{owner.__module__}:{owner.__name__}.{name}"] = member
    return found


def error_of(function, *arguments):
    try:
        function(*arguments)
    except ValueError as error:
        return error


def write(folder):
    shape = 10**9, 3
    pickled = {
        "bit_generator": used_generator(),
        "generator": pb.Generator(used_generator(), threads=3),
        "numpy_generator": np.random.Generator(used_generator()),
        "random_state": np.random.RandomState(used_generator()),
        "lazy_uniform": pb.Generator(used_generator()).lazy.random(shape, np.float32),
        "lazy_normal": pb.Generator(used_generator()).lazy.truncated_normal(shape, low=9),
        "legacy_philox": legacy_generator(),
        "tensorflow_generator": tensorflow.Generator.from_seed(-(2**150)),
        "torch_cuda_generator": torch_cuda.Generator(-2, gpu=(3, 1024)).set_offset(2**63 + 4),
        "lazy_normal_arrays": pb.Generator(used_generator(), threads=2).lazy.truncated_normal(
            (2, 3), loc=[[0], [-9]], scale=np.float32([1, 2, 3]), low=0.5
        ),
        "lazy_normal_two_sigma": pb.Generator(used_generator()).lazy.truncated_normal(shape),
        "lazy_normal_whole": pb.Generator(used_generator()).lazy.normal([1, 2, 3], size=shape),
        "fast_generator": pb.FastGenerator(used_generator(), threads=3),
        "fast_random_state": pb.FastRandomState(used_generator(), threads=3),
        "lazy_gamma": pb.Generator(used_generator()).lazy.gamma([0.5, 1, 2], 3, shape),
        "lazy_dirichlet": pb.Generator(used_generator()).lazy.dirichlet([0.5, 1, 2], 10**9),
        "lazy_alphas": pb.Generator(used_generator()).lazy.dirichlet(
            [[0.01, 1, 2], [3, 4, 5]], (10**9, 2)
        ),
        "quantiles": (pb.quantiles(np.float32([0.1, 0.9]), threads=2).standard_exponential,),
        "lazy_binomial": pb.Generator(used_generator()).lazy.binomial([5, 99, 2**62], 0.7, shape),
        "lazy_integers": pb.Generator(used_generator()).lazy.integers(-9, [1, 5, 99], shape, "i1"),
        "lazy_multinomial": pb.Generator(used_generator()).lazy.multinomial(
            [[9], [999]], np.float32([0.2, 0.7, 0.1]), (10**9, 2, 1)
        ),
        "lazy_categorical": pb.Generator(used_generator()).lazy.categorical(
            logits=np.eye(3, 50), size=shape
        ),
        "lazy_choice": pb.Generator(used_generator()).lazy.choice(
            ["a", "b", "c"], shape, p=[0.2, 0.3, 0.5]
        ),
        "lazy_range": pb.Generator(used_generator()).lazy.choice(range(9, -(10**12), -7), shape),
        "lazy_permutation": pb.Generator(used_generator()).lazy.permutation(10**12),
        "lazy_sample": pb.Generator(used_generator()).lazy.choice(np.arange(99), (2, 3), False),
        "lazy_zipfs": tuple(
            pb.Generator(used_generator()).lazy.zipf(1.01, 9, dtype=dtype) for dtype in ("i8", "i4")
        ),
        "lazy_chunked": lazy_chunked(),
        "streams": used_streams(),
        "keyed_jump": (keyed_generator().jumped,),
        "lazy_samplers": pb.Generator(used_generator(), threads=3).lazy,
        "bound_methods": [
            pb.Generator(used_generator()).random,
            tensorflow.Generator.from_seed(1).uniform,
        ],
        "keras_initializers": [keras.RandomUniform(-1, 2, seed=1), keras.HeUniform(2)],
        "public_names": public_names(),
        "empty_range_error": error_of(tensorflow.stateless_uniform, [2], [1, 2], 3, 3, np.int32),
        "not_a_number_error": error_of(pb.fast_rng(1).gamma, None),
        **saved_calls.samples(),
        **laws.samples(),
    }
    samples = {f"{name}.pickle": (pickle.dumps(saved, 4), saved) for name, saved in pickled.items()}
    for order in ("little", "big"):
        samples[f"state_{order}.bin"] = used_generator().to_bytes(order), used_generator()
        samples[f"keyed_{order}.bin"] = (
            keyed_generator().to_bytes(order),
            keyed_generator().jumped(),
        )
    for name, saved in [("state", used_generator()), ("legacy_state", legacy_generator())]:
        samples[f"{name}.json"] = (json.dumps(saved.state) + "\n").encode(), saved
    state = json.dumps(keyed_generator().state) + "\n"
    samples["keyed_state.json"] = state.encode(), keyed_generator().jumped()

    folder.mkdir(parents=True)
    for name, (data, _) in samples.items():
        (folder / name).write_bytes(data)
    rows = [
        f'  "{name}": {json.dumps(what_follows(saved))}' for name, (_, saved) in samples.items()
    ]
    (folder / "expected.json").write_text("{\n" + ",\n".join(rows) + "\n}\n")


if __name__ == "__main__":
    write(Path(sys.argv[1]))

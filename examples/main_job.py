"""Change one line for speed; then jump, truncate, draw from a table, and resume from a pickle."""

import pickle
import timeit

import numpy as np

import philox_bitgen as pb


def yearly_losses(rng: np.random.Generator) -> np.ndarray:
    """Simulate a million insurance policies. It is written for NumPy's Generator."""
    claims = rng.poisson(rng.gamma(2.0, 1.5, 10**6))
    return rng.gamma(0.8 * claims, rng.lognormal(7.0, 0.5, 10**6))


print("backend:          ", pb.backend())

# The one line that changes.
for name, rng in [("NumPy", np.random.default_rng(42)), ("fast_rng", pb.fast_rng(42))]:
    mean = yearly_losses(rng).mean()
    seconds = min(timeit.repeat(lambda rng=rng: yearly_losses(rng), number=1, repeat=3))
    print(f"{name + ':':18} a mean loss of {mean:.0f}, in {1000 * seconds:.0f} ms")

# PhiloxTF also drives NumPy's own Generator.
rng = np.random.Generator(pb.PhiloxTF(42))
print("uniform:          ", rng.random(3))

# Each worker gets a stream of its own.
workers = [np.random.Generator(pb.PhiloxTF(42).jumped(index)) for index in (1, 2, 3)]
print("three workers:    ", np.array([worker.random() for worker in workers]))

# Our Generator gives the same values faster, and adds the truncated normal.
rng = pb.default_rng(42)
weights = rng.truncated_normal((1024, 1024), scale=0.02, dtype=np.float32)
print(f"weights:           from {weights.min():.4f} to {weights.max():.4f}")
print("beyond 40 sigma:  ", rng.truncated_normal(3, low=40.0))

# Any density becomes a table, which can be cut to any interval too.
law = pb.Tabulated.from_pdf(lambda x: np.exp(-(x**4)))
print("from a table:     ", rng.draw(law, 3))
print("beyond 2.5:       ", rng.draw(law, 3, low=2.5))

# A pickle resumes exactly, on this machine or any other.
checkpoint = pickle.dumps(rng)
print("next values:      ", rng.random(3))
print("after resuming:   ", pickle.loads(checkpoint).random(3))

"""Draw, jump, sample truncated normals, and resume from a pickle."""

import pickle

import numpy as np

import philox_bitgen as pb

print("backend:          ", pb.backend())

# PhiloxTF drives all of NumPy's distributions.
rng = np.random.Generator(pb.PhiloxTF(42))
print("uniform:          ", rng.random(3))
print("Poisson:          ", rng.poisson(4.0, 3))

# Each worker gets a stream of its own.
workers = [np.random.Generator(pb.PhiloxTF(42).jumped(index)) for index in (1, 2, 3)]
print("three workers:    ", np.array([worker.random() for worker in workers]))

# Our Generator gives the same values faster, and adds the truncated normal.
rng = pb.default_rng(42)
weights = rng.truncated_normal((1024, 1024), scale=0.02, dtype=np.float32)
print(f"weights:           from {weights.min():.4f} to {weights.max():.4f}")
print("beyond 40 sigma:  ", rng.truncated_normal(3, low=40.0))

# A pickle resumes exactly, on this machine or any other.
checkpoint = pickle.dumps(rng)
print("next values:      ", rng.random(3))
print("after resuming:   ", pickle.loads(checkpoint).random(3))

"""What one value costs on one thread: the model behind automatic threading.

``python -m benchmarks costs`` prints these beside fresh measurements. No result depends on them.
"""

from ._backend import backend

_COLUMN = {"avx512": 0, "avx2": 1, "neon": 2, "portable": 3}

# Nanoseconds by (sampler, bytes in a value). Each is the geometric mean of a quiet and a busy run
# on the CPU in docs/performance.md, except neon's, which are estimates: avx2's, with its vector
# work doubled. Measure on a fast CPU, so that a slower one errs by starting its threads late.
NS_PER_VALUE: dict[tuple[str, int], tuple[float, ...]] = {
    ("words", 4): (0.33, 0.5, 0.98, 2.3),
    ("uniform", 4): (0.32, 0.54, 1.1, 2.4),
    ("uniform", 8): (0.57, 1.1, 2.2, 5),
    ("central", 2): (0.65, 1.2, 2.4, 32),
    ("central", 4): (0.58, 1.1, 2.3, 32),
    ("central", 8): (1.6, 3.1, 6.2, 66),
    ("tail", 2): (4.8, 9.3, 19, 150),
    ("tail", 4): (4.7, 9, 18, 140),
    ("tail", 8): (5, 9.4, 19, 160),
    ("narrow", 2): (2.2, 4.1, 8.2, 95),
    ("narrow", 4): (1.9, 3.7, 7.3, 94),
    ("narrow", 8): (2.3, 4.1, 8.2, 95),
    ("varying", 2): (8.2, 12, 24, 150),
    ("varying", 4): (7.2, 11, 21, 140),
    ("varying", 8): (5.1, 8.7, 17, 150),
    ("tf_uniform", 4): (0.55, 0.77, 1.2, 3),
    ("tf_uniform", 8): (1.3, 1.6, 2.6, 5.9),
    ("tf_integers", 4): (2.4, 2.6, 3.2, 4.9),
    ("tf_integers", 8): (3.9, 4.3, 5.3, 8.3),
    ("tf_normal", 4): (7.6, 7.7, 8.1, 9.8),
    ("tf_normal", 8): (17, 18, 19, 22),
    ("tf_truncated_normal", 4): (9.9, 9.8, 11, 12),
    ("tf_truncated_normal", 8): (21, 21, 22, 25),
    ("mindspore_uniform", 4): (0.97, 1.2, 1.7, 2.9),
    ("mindspore_normal", 4): (20, 20, 20, 22),
    ("mindspore_truncated_normal", 4): (73, 70, 70, 76),
}
# Extra for each separate stretch of the stream that part of a lazy array reads.
NS_PER_RUN = 12.0


def ns_per_value(sampler: str, itemsize: int) -> float:
    """Return the predicted cost on the backend in use."""
    return NS_PER_VALUE[sampler, itemsize][_COLUMN[backend()]]

"""What the docstrings of TensorFlow's counterparts share."""

ARGUMENTS = """
Parameters
----------
shape : sequence of ints
    The shape of the result.
minval, maxval : float, int or array_like, optional
    The lower and the upper bound. For a float type they are 0 and 1 by default, and a
    value can round up to `maxval`. For an integer type they cannot be arrays, and
    `maxval` must be given. It is then never drawn.
mean, stddev : float or array_like, default 0 and 1
    The mean and the standard deviation, before any truncation.
dtype : dtype, default float32
    A NumPy type, in place of TensorFlow's. For bfloat16, pass ``ml_dtypes.bfloat16``.
name : str, optional
    It is ignored.
alg : str or int, optional
    TensorFlow's name or number for the algorithm. Only Philox is reproduced, and
    another algorithm is refused.
"""

TENSOR = """
Returns
-------
ndarray
    The values of the tensor that TensorFlow draws on a CPU in eager mode.
"""

STARTS = """
Parameters
----------
seed : int or array_like of ints
    As in TensorFlow, it is not hashed. So the streams of the seeds s and s + 1
    overlap after four words. To make several generators, use `split`.
state : array_like of 3 ints
    The `state` of a generator, here or in TensorFlow.
key : int
    Philox's key, of 64 bits.
counter : array_like of 2 ints
    The counter's two halves of 64 bits, low half first.
"""

OP_SEED = """
Parameters
----------
seed : int, optional
    The op's own seed. Unlike in TensorFlow, it is needed unless `set_seed` has been
    called, since there would be nothing to reproduce.
"""

SEED_PAIR = """
Parameters
----------
seed : array_like of 2 ints
    The same pair always gives the same result.
"""

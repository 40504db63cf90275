"""What the docstrings of the sampling methods share."""

DISTRIBUTIONS = """
Parameters
----------
size : int or tuple of ints, optional
    The shape of the result. By default there is one value, or if parameters are
    arrays, one for each element of those arrays broadcast together.
out : ndarray, optional
    An array to fill and return, which then sets the shape and the type. Unlike in
    NumPy, it may have any layout and byte order, and is always filled in C order.

See Also
--------
Generator.lazy : Has this method too, and draws only the parts that you index.
Generator.at : Gives streams with this method. There, `size` is that of each stream.

Notes
-----
The distribution is NumPy's, but the values for a given seed are not.
"""

REALS = """
Parameters
----------
dtype : dtype, optional
    The type of the result: float64 (the default), float32, float16 or
    ``ml_dtypes.bfloat16``. Most of NumPy's methods have only float64.

Returns
-------
float or ndarray
    The samples, which are the same on every CPU and thread count. If there is no
    `size` and no argument is an array, it is one Python float.
"""

COUNTS = """
Parameters
----------
dtype : dtype, optional
    The type of the result: int64 (the default) or int32, which NumPy's methods do
    not offer. A count that is too large becomes the type's largest value.

Returns
-------
int or ndarray
    The samples, which are the same on every CPU and thread count. If there is no
    `size` and no argument is an array, it is one Python int.
"""

ORDERS = """
Parameters
----------
a : int or array_like
    The items to choose from. An integer stands for ``range(a)``.
x : int or array_like
    The items to put in order. An integer stands for ``range(x)``.
size : int or tuple of ints, optional
    The shape of the sample. By default, one item is drawn.
replace : bool, default True
    Whether an item can be drawn more than once.
p : array_like of floats, optional
    The probability of each item. They must sum to 1, within the square root of
    their type's precision. By default all items are equally likely.
axis : int, default 0
    The axis along which the items lie.
shuffle : bool, default True
    It changes no value: a sample is always in random order.
"""

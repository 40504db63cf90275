# Work in the default floating-point mode, and leave the caller's as it was.
#
# That covers NumPy's casts of the arguments too. A thread that starts meanwhile gets the default.


cdef extern from "<fenv.h>" nogil:
    const int FE_TONEAREST
    int fegetround()
    int fesetround(int direction)


def probe_float_mode(bint by_arithmetic):
    """Choose how the mode is found, and return the last choice. The tests try both."""
    global philox_probes_mode
    before, philox_probes_mode = philox_probes_mode, by_arithmetic
    return before


probe_float_mode(philox_reads_mode_slowly())


cdef call_in_default_mode(function, tuple arguments, dict keywords=None):
    # On x86, long doubles have a direction of rounding of their own.
    cdef int direction = fegetround()
    cdef philox_float_mode mode = philox_get_float_mode()
    fesetround(FE_TONEAREST)
    philox_set_float_mode(0)
    try:
        return function(*arguments, **keywords or {})
    finally:
        fesetround(direction)
        philox_set_float_mode(mode)


cdef read_reals_exactly(str name, value, bint keeps_long_doubles=False):
    """Do as `as_reals`, outside a request."""
    if philox_mode_is_unusual():
        return call_in_default_mode(as_reals, (name, value, keeps_long_doubles))
    return as_reals(name, value, keeps_long_doubles)


def in_default_mode(function):
    """Decorate a function whose own arithmetic decides values."""
    @wraps(function)
    def guarded(*arguments, **keywords):
        if philox_mode_is_unusual():
            return call_in_default_mode(function, arguments, keywords)
        return function(*arguments, **keywords)

    return guarded

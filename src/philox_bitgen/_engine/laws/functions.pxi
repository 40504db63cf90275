# What a law needs of the kernels, apart from drawing.

cdef dict LAW_FUNCTIONS = {
    "cdf": PHILOX_CDF, "sf": PHILOX_SF, "ppf": PHILOX_PPF, "isf": PHILOX_ISF
}
cdef Sampler DRAW = sampler_named("draw"), CATEGORICAL = sampler_named("categorical")
cdef uint64_t BITS_OF_HALF = 0x3FE0000000000000, SIGN_BIT = 0x8000000000000000


def evaluate_laws(Laws laws not None, str function not None, str name not None, value):
    """Return the laws' cdf, sf, ppf or isf as an array. The caller is `in_default_mode`."""
    cdef philox_law_function number = LAW_FUNCTIONS[function]
    cdef philox_argument law, given
    cdef cnp.ndarray array = real_array(name, value)
    out = np.empty(broadcast_shape([name, "the law"], [array, laws._numbers]))
    law.laws, law.varies, given.varies = laws.view.records, laws.view.size != 1, True
    law.real = 0 if law.varies else laws.view.numbers[0]
    operands = np.atleast_1d(out, array, laws._numbers)[:3 if law.varies else 2]
    uses = [[use, "contig", "aligned"] for use in ("writeonly", "readonly", "readonly")]
    cdef Memory memory
    borrow(&memory, DRAW.compiled_for(out.size).scratch_bytes + PHILOX_SCRATCH_ALIGNMENT)
    cdef void *scratch = aligned(memory.start)
    cdef const philox_kernels *kernels = kernels_for(out.size)
    cdef double *results
    cdef size_t count
    try:
        with np.nditer(
            operands, ["buffered", "external_loop", "zerosize_ok"], uses[:len(operands)],
            [np.float64] * len(operands), casting="unsafe", buffersize=SHORT_FILL_VALUES,
        ) as chunks:
            for chunk in chunks:
                results, count = <double *>cnp.PyArray_DATA(chunk[0]), len(chunk[0])
                given.values = <const double *>cnp.PyArray_DATA(chunk[1])
                law.values = <const double *>cnp.PyArray_DATA(chunk[-1])
                with nogil:
                    kernels.evaluate_laws(number, &law, &given, results, count, scratch)
                PyErr_CheckSignals()
    finally:
        give_back(memory)
    return out


def cumulative_chances(masses):
    """Return the chance of the knot after each mass of each row, as `categorical` would find it.

    Each row must be finite, have no negative mass, and have a positive one.
    """
    cdef cnp.ndarray chances = np.array(masses, np.float64, order="C")
    cdef Lists lists = read_lists(CATEGORICAL, 0, chances)
    cdef philox_job job
    memset(&job, 0, sizeof(job))
    lists.hand_to(&job, 1, False)
    cdef const uint64_t *keys = <const uint64_t *>cnp.PyArray_DATA(lists.tables)
    cdef uint64_t *bits = <uint64_t *>cnp.PyArray_DATA(chances)
    cdef Py_ssize_t i
    for i in range(cnp.PyArray_SIZE(chances)):
        bits[i] = keys[i] if keys[i] < BITS_OF_HALF else SIGN_BIT | (2 * BITS_OF_HALF - keys[i])
    return chances

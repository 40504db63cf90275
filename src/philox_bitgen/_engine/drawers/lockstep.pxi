# Draw from an array of streams in lockstep.

# What each stream adds to the cost.
cdef double NS_PER_STREAM = 1


@cython.final
@cython.auto_pickle(False)
cdef class Lockstep(Drawer):
    """Each stream has a substream and a key, which they may share. `position` counts words.

    The substreams are the `offsets`, or a `base` plus `offsets` of uint32.
    """

    cdef readonly cnp.ndarray keys, offsets
    cdef readonly object base, position
    cdef object lock

    def __cinit__(self, keys, offsets, position, threads, base=None):
        self.offsets, self.base = as_plain_uint64(offsets) if base is None else offsets, base
        if np.size(keys) != 1:
            keys = np.broadcast_to(keys, np.shape(self.offsets))
        self.keys = as_plain_uint64(keys)
        self.position, self.threads, self.lock = position, threads, threading.Lock()

    def substreams(self):
        """Return them as uint64."""
        if self.base is None:
            return self.offsets
        return self.offsets.astype(np.uint64) + np.uint64(self.base)

    cdef request_for(self, Sampler sampler, tuple parameters, size, dtype, out):
        """`size` is the shape of each stream's values."""
        cdef tuple shape = (<object>self.offsets).shape, each = ()
        if size is not None:
            each = as_shape("size", size)
        elif cnp.PyArray_Check(out):
            each = out.shape[len(shape):]
        if cnp.PyArray_Check(out) and out.shape != shape + each:
            raise ValueError(
                f"out has shape {out.shape}, but the streams and size give {shape + each}"
            )
        return prepare(sampler, parameters, shape + each, dtype, out, self.threads)

    def in_batches(self, words, double ns_each, size_t bytes_each, work):
        """Have `work` spend that many words of each stream, and move only if all goes well.

        It gets a batch of streams with one axis, and their start and stop in C order. The time and
        the temporary memory that it needs for each stream decide how many they are.
        """
        keys, offsets = self.keys.reshape(-1), self.offsets.reshape(-1)
        # A stream with more work than one task goes alone, and may use the threads itself.
        is_long = ns_each > _threads.LONGEST_TASK_NS
        outer, inner = (1, self.threads) if is_long else (self.threads, 1)
        most = _boxes.BOX_BYTES // bytes_each + 1
        plan = _threads.schedule(len(offsets), ns_each, outer, most, step=1)

        def work_on(start, stop):
            own = keys if len(keys) == 1 else keys[start:stop]
            work(Lockstep(own, offsets[start:stop], self.position, inner, self.base), start, stop)

        with self.lock:
            plan.run(len(offsets), work_on)
            self.position += words

    cdef int fill(self, given, cnp.ndarray out) except -1:
        cdef Request request = <Request>given
        cdef cnp.ndarray values = as_values(request, out)
        cdef size_t each = cnp.PyArray_SIZE(values) // cnp.PyArray_SIZE(self.offsets)
        cost = request.cost(values) + NS_PER_STREAM / each
        plan = plan_fill(values, cost, request.sampler.draws_rows, self.threads)
        cdef Stretches source = Stretches.__new__(Stretches)
        source.reader_bytes = sizeof(philox_keyed_reader)
        source.streams.keys = <const uint64_t *>cnp.PyArray_DATA(self.keys)
        if self.base is None:
            source.streams.substreams = <const uint64_t *>cnp.PyArray_DATA(self.offsets)
        else:
            source.streams.offsets = <const uint32_t *>cnp.PyArray_DATA(self.offsets)
            source.streams.base = self.base
        source.streams.key_step, source.streams.substream_step = cnp.PyArray_SIZE(self.keys) > 1, 1
        source.streams.words = each * request.job.words
        with self.lock:
            source.streams.block, source.streams.offset = divmod(self.position, 4)
            self.position += source.streams.words
        return fill_array(request, source, values, plan)


cdef inline as_plain_uint64(integers):
    return cnp.PyArray_FROM_OTF(integers, cnp.NPY_UINT64, cnp.NPY_ARRAY_CARRAY_RO)

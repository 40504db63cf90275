# The next order of each of many streams.

# What an order costs apart from its items, as a shuffle and as a network.
cdef double NS_PER_SHUFFLE = 20, NS_PER_NETWORK = 200


def draw_first_of_orders(Lockstep streams not None, int64_t length, cnp.ndarray out not None):
    """Write the first items of each stream's next order into its part of a new int64 array."""
    cdef size_t count = cnp.PyArray_SIZE(streams.offsets)
    cdef size_t wanted = cnp.PyArray_SIZE(out) // max(count, 1)
    is_shuffled = length <= PHILOX_LONGEST_SHUFFLED
    rows = out.reshape(count, wanted)

    def draw_batch(Lockstep batch, start, stop):
        if wanted > 0 and is_shuffled:
            shuffle_ranges(batch.draw(PAIRS, (), 2, None, None), length, rows[start:stop])
        elif wanted > 0:
            read_networks(batch, length, rows[start:stop])

    ns = (NS_PER_SHUFFLE if is_shuffled else NS_PER_NETWORK) + wanted * NS_PER_PLACE
    streams.in_batches(4, ns, 16, draw_batch)


cdef int shuffle_ranges(cnp.ndarray pairs, size_t length, cnp.ndarray rows) except -1:
    cdef const uint64_t *keys = <const uint64_t *>cnp.PyArray_DATA(pairs)
    cdef size_t count = rows.shape[0], wanted = rows.shape[1]
    cdef philox_streams orders = philox_streams(keys, keys + 1, 2, 2, 0, 0, 2 * wanted, NULL, 0)
    cdef Memory memory
    borrow(&memory, sizeof(philox_keyed_reader) + length * sizeof(uint16_t))
    cdef philox_keyed_reader *reader = <philox_keyed_reader *>memory.start
    cdef uint64_t *out = <uint64_t *>cnp.PyArray_DATA(rows)
    with nogil:
        philox_keyed_open(reader, active_backends(), &orders, 0)
        philox_shuffle_ranges(
            <philox_source *>reader, <uint16_t *>(reader + 1), length, out, wanted, count
        )
    give_back(memory)
    return 0


cdef int read_networks(Lockstep streams, uint64_t length, cnp.ndarray rows) except -1:
    cdef cnp.ndarray pairs = streams.draw(PAIRS, (), 2, None, None)
    cdef const uint64_t *keys = <const uint64_t *>cnp.PyArray_DATA(pairs)
    cdef size_t i, count = rows.shape[0], wanted = rows.shape[1]
    if count == 1:  # It may be long enough for tasks of its own.
        plan = plan_fill(rows, NS_PER_PLACE, False, streams.threads)
        return (<Order>Order(length, keys[0], keys[1])).write_first(rows, plan)
    cdef uint64_t *out = <uint64_t *>cnp.PyArray_DATA(rows)
    cdef const philox_kernels *kernels = kernels_for(count * wanted)
    cdef philox_network network
    with nogil:
        for i in range(count):
            philox_bijection_init(&network, kernels, length, keys[2 * i], keys[2 * i + 1])
            philox_bijection_read(&network, kernels, 0, out + i * wanted, wanted)
    return 0

# Declarations of the C code in csrc/, and conversions between its types and Python's.
from libc.stddef cimport ptrdiff_t
from libc.stdint cimport UINT64_MAX, int64_t, intptr_t, uint16_t, uint32_t, uint64_t


cdef extern from "base/position.h" nogil:
    ctypedef struct philox_uint128:
        uint64_t low, high

    ctypedef struct philox_position:
        uint64_t key
        philox_uint128 counter
        unsigned offset

    philox_uint128 uint128_from(uint64_t value)
    philox_uint128 uint128_from_signed(int64_t value)
    philox_uint128 uint128_add(philox_uint128 a, philox_uint128 b)
    philox_uint128 uint128_product(uint64_t a, uint64_t b)
    philox_position position_after(philox_position start, philox_uint128 words)


cdef extern from "contract/tables.h" nogil:
    const int PHILOX_MOST_KNOTS
    const double PHILOX_GREATEST_COUNT

    ctypedef struct philox_law_table:
        const double *knots
        const double *bends
        const uint64_t *guide
        uint64_t serial
        bint is_discrete

    ctypedef struct philox_law_record:
        const philox_law_table *table
        uint32_t first, last, guide, cells
        double smallest_tail, low, high

    ctypedef enum philox_law_function:
        PHILOX_CDF, PHILOX_SF, PHILOX_PPF, PHILOX_ISF

    const char *philox_complete_record(philox_law_record *law, philox_law_table *table)
    void philox_write_guide(const philox_law_record *law, uint64_t *guide)


cdef extern from "contract/descriptor.h" nogil:
    enum:
        PHILOX_MOST_PARAMETERS
        PHILOX_MOST_RULES
        PHILOX_MOST_LOOPS
        PHILOX_SCRATCH_ALIGNMENT
        PHILOX_AS_UNIT, PHILOX_SCALED

    ctypedef struct philox_source:
        void (*read)(philox_source *self, uint32_t *words, size_t count) noexcept nogil

    ctypedef enum philox_type:
        PHILOX_FLOAT64
        PHILOX_FLOAT32
        PHILOX_FLOAT16
        PHILOX_BFLOAT16
        PHILOX_INT64
        PHILOX_INT32
        PHILOX_UINT64
        PHILOX_UINT32
        PHILOX_INT16
        PHILOX_UINT16
        PHILOX_INT8
        PHILOX_UINT8
        PHILOX_BOOL

    const char *philox_name_of(philox_type type)

    ctypedef struct philox_argument:
        bint given, varies, is_bounded
        const double *values
        double real
        uint64_t integer
        const double *lists
        const philox_law_record *laws
        size_t length

    ctypedef struct philox_job:
        philox_source *source
        philox_argument[PHILOX_MOST_PARAMETERS] arguments
        philox_type type
        size_t words, components
        void *out
        size_t count
        void *scratch

    ctypedef struct philox_domain:
        philox_type type
        double least, greatest
        bint is_count, is_exact, excludes_least, allows_nan, overflows

    ctypedef enum philox_form:
        PHILOX_NUMBER
        PHILOX_OWN_LIST
        PHILOX_LAW

    ctypedef struct philox_parameter:
        const char *name
        philox_domain domain
        double typical
        bint optional, may_be_empty
        double absent
        philox_form form

    ctypedef enum philox_side:
        PHILOX_UNINVOLVED
        PHILOX_LOWER
        PHILOX_EITHER

    ctypedef struct philox_rule:
        bint (*holds)(const philox_job *job) noexcept nogil
        philox_side[PHILOX_MOST_PARAMETERS] sides
        bint overflows

    ctypedef struct philox_loop:
        philox_type type
        size_t words
        void (*fill)(const philox_job *job) noexcept nogil
        double cost

    ctypedef enum philox_spending:
        PHILOX_PER_VALUE
        PHILOX_IN_GROUPS
        PHILOX_AS_NEEDED

    ctypedef struct philox_sampler:
        const char *name
        const char *quantile
        philox_parameter[PHILOX_MOST_PARAMETERS] parameters
        philox_rule[PHILOX_MOST_RULES] rules
        philox_loop[PHILOX_MOST_LOOPS] loops
        philox_spending spending
        int inlining
        bint scalars_only, draws_rows
        const char *(*tabulate)(
            double *list, size_t length, const philox_argument *arguments
        ) noexcept nogil
        size_t scratch_bytes
        double array_cost
        double (*extra_cost)(const philox_job *job) noexcept nogil


cdef extern from "base/kernels.h" nogil:
    enum:
        PHILOX_BRIEF_VALUES
        PHILOX_MOST_VALUE_WORDS

    ctypedef struct philox_extremes:
        double least, greatest
        bint has_nan, has_minus_sign

    ctypedef struct philox_function:
        const char *name
        void (*apply)(double *values, size_t count) noexcept nogil

    ctypedef union philox_number:
        double real
        int64_t integer
        const philox_law_record *law

    ctypedef struct philox_span:
        const void *start
        size_t bytes

    ctypedef struct philox_kernels:
        const char *name
        void (*words_of_uniforms)(
            const double *, uint32_t *, size_t, size_t, double
        ) noexcept nogil
        void (*digest_texts)(const philox_span *, uint64_t *, size_t count) noexcept nogil
        bint (*narrow)(const uint64_t *, uint32_t *, size_t) noexcept nogil
        philox_extremes (*extremes)(const double *values, size_t count) noexcept nogil
        void (*evaluate_laws)(
            philox_law_function, const philox_argument *, const philox_argument *, double *, size_t,
            void *,
        ) noexcept nogil
        const philox_sampler **samplers
        const philox_function *functions

    ctypedef struct philox_backends:
        const philox_kernels *bulk
        const philox_kernels *brief
        const philox_kernels *sparse


cdef extern from "contract/check.h" nogil:
    enum:
        PHILOX_VALID
        PHILOX_FIRST_RULE
        PHILOX_MESSAGE_BYTES

    int philox_check(const philox_sampler *sampler, const philox_job *job)
    int philox_check_one(const philox_sampler *sampler, const philox_job *job)
    int philox_check_extremes(
        const philox_sampler *sampler,
        const philox_job *job,
        const philox_extremes *extremes,
        int first,
    )
    bint philox_is_within(const philox_domain *domain, philox_extremes extremes)
    bint philox_is_bounded(philox_extremes extremes)
    void philox_explain(const philox_sampler *sampler, int condition, philox_type, char *message)


cdef extern from "contract/bounds.h" nogil:
    enum:
        PHILOX_LOW_FITS
        PHILOX_HIGH_FITS
        PHILOX_BOUNDS_IN_ORDER

    ctypedef struct philox_bounds:
        philox_uint128 low, high
        bint endpoint
        philox_type type

    int philox_check_bounds(const philox_bounds *bounds)
    bint philox_bounds_keep(const philox_bounds *bounds, int condition)
    void philox_explain_bounds(const philox_bounds *bounds, int condition, char *message)


cdef extern from "dispatch/dispatch.h" nogil:
    const philox_kernels *philox_available_backend(size_t index)
    philox_backends philox_with_stand_ins(const philox_kernels *chosen, bint always)
    bint philox_reads_mode_slowly()


cdef extern from "stream/stream.h" nogil:
    ctypedef struct philox_stream:
        philox_source source

    void philox_stream_init(
        philox_stream *stream, const philox_backends *backends, philox_position start
    )
    void philox_stream_seek(philox_stream *stream, philox_position position)
    void philox_stream_expect(philox_stream *stream, size_t count)
    philox_position philox_stream_tell(const philox_stream *stream)
    uint32_t philox_next_uint32(void *stream)
    uint64_t philox_next_uint64(void *stream)
    uint64_t philox_next_raw(void *stream)
    double philox_next_double(void *stream)


cdef extern from "parts/part.h" nogil:
    enum:
        PHILOX_MOST_AXES

    ctypedef struct philox_index:
        size_t length, along
        int64_t first, step
        const char *table
        size_t table_axes
        const intptr_t *table_strides

    ctypedef struct philox_selection:
        size_t array_axes, axes
        philox_index[PHILOX_MOST_AXES] indices
        size_t[PHILOX_MOST_AXES] shape

    ctypedef struct philox_layout:
        size_t run_values

    ctypedef struct philox_array:
        const double *values
        size_t axes
        const intptr_t *shape

    ctypedef struct philox_part_reader:
        pass

    ctypedef struct philox_components:
        size_t length, batch_rows

    philox_layout philox_layout_of(
        const philox_selection *selection, philox_position origin, size_t value_words
    )
    void philox_part_simplify(
        const philox_selection *selection, philox_array array, philox_argument *argument
    )
    void philox_part_open(
        philox_part_reader *reader,
        const philox_kernels *kernels,
        const philox_layout *layout,
        size_t first,
    )
    void philox_part_fill(
        const philox_loop *loop, const philox_job *job, const philox_array *arrays
    )
    philox_components philox_part_split(philox_selection *selection)
    void philox_part_fill_components(
        const philox_loop *loop,
        const philox_job *job,
        const philox_array *arrays,
        const philox_components *kept,
    )


cdef extern from "stream/keyed.h" nogil:
    ctypedef struct philox_streams:
        const uint64_t *keys
        const uint64_t *substreams
        size_t key_step, substream_step
        uint64_t block
        unsigned offset
        uint64_t words
        const uint32_t *offsets
        uint64_t base

    ctypedef struct philox_keyed_reader:
        pass

    void philox_keyed_open(
        philox_keyed_reader *reader,
        const philox_backends *backends,
        const philox_streams *streams,
        uint64_t skipped,
    )


cdef extern from "compat/cuda_grid.h" nogil:
    ctypedef struct philox_grid:
        uint64_t key, block
        size_t threads, elements
        bint has_pairs

    ctypedef struct philox_grid_reader:
        pass

    void philox_grid_open(philox_grid_reader *, const philox_kernels *, const philox_grid *, size_t)
    void philox_grid_run(const philox_loop *loop, const philox_job *job)


cdef extern from "orders/bijection.h" nogil:
    enum:
        PHILOX_LONGEST_SHUFFLED

    ctypedef struct philox_network:
        pass

    void philox_bijection_init(
        philox_network *network,
        const philox_kernels *kernels,
        uint64_t length,
        uint64_t key,
        uint64_t substream,
    )
    void philox_bijection_apply(
        const philox_network *network, const philox_kernels *kernels, uint64_t *places, size_t count
    )
    void philox_bijection_read(
        const philox_network *network,
        const philox_kernels *kernels,
        uint64_t first,
        uint64_t *items,
        size_t count,
    )


cdef extern from "orders/shuffle.h" nogil:
    enum:
        PHILOX_MOST_PARTNERS

    ctypedef struct philox_line:
        char *start
        ptrdiff_t stride
        size_t item_bytes, length

    void philox_find_partners(
        philox_source *source, uint64_t length, uint64_t first, uint64_t *partners, size_t count
    )
    void philox_take_steps(philox_line line, size_t first, uint64_t *partners, size_t count)
    void philox_shuffle(philox_source *source, philox_line line, size_t first, size_t stop)
    void philox_shuffle_short(philox_source *source, philox_line line, char **starts, size_t count)
    void philox_shuffle_ranges(
        philox_source *, uint16_t *items, size_t length, uint64_t *out, size_t wanted, size_t count
    )


cdef extern from "philox_bitgen/rng.h" nogil:
    ctypedef struct philox_keys:
        uint64_t key, base

    ctypedef struct philox_rng:
        pass

    ctypedef struct philox_law:
        const philox_law_record *records
        const double *numbers
        int64_t size

    philox_keys philox_add_key(philox_keys keys, uint64_t key)
    philox_rng philox_at(philox_keys keys, uint64_t last_key)


cdef extern from "calls/float_mode.h" nogil:
    ctypedef uint64_t philox_float_mode

    philox_float_mode philox_get_float_mode()
    void philox_set_float_mode(philox_float_mode mode)
    bint philox_mode_is_unusual()
    bint philox_probes_mode


cdef extern from "calls/scopes.h" nogil:
    const uint64_t PHILOX_NOBODY

    ctypedef struct philox_owner:
        uint64_t token

    ctypedef struct philox_owned_rng:
        philox_rng rng
        philox_owner owner

    ctypedef struct philox_parallel_loop

    ctypedef struct philox_scope:
        uint64_t token
        philox_scope *outer
        philox_parallel_loop *loop
        bint has_failed
        void *last_locked

    ctypedef struct philox_parallel_loop:
        uint64_t token, shares
        philox_scope *outer
        const void **shared
        bint is_by_thread
        const char *failure

    ctypedef struct philox_thread:
        uint64_t token
        philox_scope *scope
        const void **shared
        bint is_by_thread
        const char *message

    philox_thread *philox_this_thread()
    uint64_t philox_issue_token()
    void philox_retire_token(uint64_t token)
    void philox_enter_scope(philox_scope *scope, philox_parallel_loop *loop)
    void philox_leave_scope(philox_scope *scope)
    bint philox_is_inside(uint64_t token)
    bint philox_is_shared(const void *source)
    bint philox_claim(philox_owner *owner, uint64_t token)


cdef extern from "calls/call.h" nogil:
    ctypedef struct philox_call:
        int (*form)(
            const uint32_t *, const philox_number *, unsigned, double, philox_number *
        ) noexcept
        bint has_bounds, has_list, has_law

    const char *philox_no_memory
    void philox_bind_calls(const philox_backends *backends)
    const philox_call *philox_find_call(const char *name)


cdef extern from "calls/small_stream.h" nogil:
    ctypedef struct philox_rng_source:
        philox_source source

    philox_rng philox_rng_at(philox_position position)
    philox_position philox_rng_tell(const philox_rng *r)
    const char *philox_rng_draw(
        const philox_call *, philox_rng *, const philox_number *, unsigned, philox_number *
    )
    const char *philox_rng_draw_from_law(
        const philox_call *, philox_rng *, const philox_law *, philox_number *, philox_number *
    )
    philox_source *philox_rng_open(philox_rng_source *memory, philox_rng *r)


cdef extern from "calls/handle.h" nogil:
    ctypedef struct philox_handle:
        philox_owner owner
        uint64_t locker
        philox_keys root
        void *locked_before
        void *bit_generator

    void philox_handle_init(philox_handle *handle, philox_stream *stream, void *bit_generator)
    void philox_handle_resume(philox_handle *handle)


cdef inline philox_uint128 to_uint128(value) except *:
    """Reduce a Python int modulo 2**128."""
    cdef philox_uint128 result
    result.low, result.high = value & UINT64_MAX, (value >> 64) & UINT64_MAX
    return result


cdef inline object from_uint128(philox_uint128 value):
    return <object>value.high << 64 | value.low


cdef inline philox_position to_position(position) except *:
    cdef philox_position result
    result.key, counter, result.offset = position
    result.counter = to_uint128(counter)
    return result

/* The loop that samplers share: read a tile of words, then transform it while it is still in the
 * first-level cache. */
#ifndef PHILOX_TILES_H
#define PHILOX_TILES_H

#include <string.h>

#include "frames/sampler.h"

/* A transform makes several short passes over a tile rather than one long one: a CPU overlaps
 * the turns of a loop only if a few of them fit its scheduler together. */
#ifdef PHILOX_ONE_VALUE
#define TILE_VALUES 1
#define ROW_PADDING 0
#else
#define TILE_VALUES 1024
#define ROW_PADDING 40
#endif
/* A longer tile spreads the cost of starting one, if it needs few rows. A short one has words that
 * fit the stack, and that a source can lend. */
#define LONG_TILE_VALUES (2 * TILE_VALUES)
#define SHORT_TILE_VALUES 512
#define TILE_VECTORS (TILE_VALUES / F64_LANES)
#define TILE_WORDS (2 * SHORT_TILE_VALUES)

/* What one pass leaves for the next. A few are too large for the stack: put them in the scratch. */
typedef vf64 tile_row[TILE_VECTORS];
/* The same, by element. Rows of exactly 8 KiB would all fall into the same few sets of a cache. */
typedef double real_row[TILE_VALUES + ROW_PADDING];

/* Passes over a tile of any length, of which each needs only the same lanes of those before:
 *
 *     STAGGERED (2, count) { PASS (0, i) { ... } PASS (1, i) { ... } }
 *
 * If there are registers for all their constants, they run side by side, each a few vectors behind
 * the last. Then one can use the divider while another multiplies. Otherwise they take turns. */
#if STAGGERS_PASSES
#define STAGGERED(passes, count)                                                                   \
    for (size_t pass_end = (count), pass_lag = smaller(pass_end, 8 * F64_LANES), pass_lead = 0;    \
         pass_lead < pass_end + ((passes) - 1) * pass_lag; pass_lead += F64_LANES)
#define PASS(number, index)                                                                        \
    for (size_t index = pass_lead - (number) * pass_lag; index < pass_end; index = pass_end)
#else
#define STAGGERED(passes, count)                                                                   \
    for (size_t pass_start = 0; pass_start < (count); pass_start += TILE_VALUES)                   \
        for (size_t pass_end = smaller(pass_start + TILE_VALUES, count); pass_end > 0; pass_end = 0)
#define PASS(number, index) for (size_t index = pass_start; index < pass_end; index += F64_LANES)
#endif

/* A real parameter, whether it varies or not: element i of the tile has values[i & index_mask]. */
typedef struct {
    const double *values;
    size_t index_mask;
} column;

typedef struct {
    const uint32_t *words; /* without columns, these may be `out` itself */
    column columns[PHILOX_MOST_PARAMETERS];
    void *out;
    size_t count; /* a multiple of F32_LANES, and at most TILE_VALUES unless more were asked for */
    void *scratch;
} tile;

typedef void tile_transform(const void *plan, const tile *tile);

INLINE vf64 load_column(column column, size_t index)
{
    return f64_load(column.values + (index & column.index_mask));
}

INLINE column column_like(const double *values, size_t index_mask)
{
    return (column){values, index_mask};
}

/* How many elements to work out of a column that follows from others. */
INLINE size_t distinct_values(column column, size_t count)
{
    return column.index_mask != 0 ? count : F64_LANES;
}

/* The elements from `start` on. A scalar, and an array's last few elements, go into `padded`. */
INLINE column open_column(const philox_argument *argument, size_t start, size_t available,
                          double padded[F32_LANES])
{
    if (!argument->varies) {
        f64_store(padded, f64_splat(argument->real));
        return (column){padded, 0};
    }
    if (available >= F32_LANES) {
        return (column){argument->values + start, SIZE_MAX};
    }
    for (size_t i = 0; i < F32_LANES; i++) {
        padded[i] = argument->values[start + smaller(i, available - 1)];
    }
    return (column){padded, SIZE_MAX};
}

#ifdef PHILOX_ONE_VALUE

/* The source of a one-value form's job. */
typedef struct {
    philox_source source;
    const uint32_t *words;
    double standard;
} given_words;

INLINE double given_standard(const philox_job *job)
{
    return ((const given_words *)job->source)->standard;
}

INLINE void open_only_tile(tile *only, double own[PHILOX_MOST_PARAMETERS], const philox_job *job)
{
    only->words = ((const given_words *)job->source)->words;
    only->out = job->out;
    only->count = 1;
    only->scratch = job->scratch;
    UNROLL
    for (int i = 0; i < PHILOX_MOST_PARAMETERS; i++) {
        memcpy(own + i, &job->arguments[i].real, sizeof own[i]);
        only->columns[i] = column_like(own + i, 0);
    }
}

/* Through a pointer, GCC would find the transform too late to inline the kernel that it calls. */
#define transform_tiles_through(words, most, job, parameters, transform, plan)                     \
    do {                                                                                           \
        (void)(words), (void)(most);                                                               \
        double own[PHILOX_MOST_PARAMETERS];                                                        \
        tile only;                                                                                 \
        open_only_tile(&only, own, job);                                                           \
        (transform)(plan, &only);                                                                  \
    } while (0)
#define transform_tiles(job, parameters, transform, plan)                                          \
    transform_tiles_through(0, 0, job, parameters, transform, plan)

#else

#define given_standard(job) NAN

INLINE const uint32_t *borrow_or_read(philox_source *source, uint32_t *words, size_t count,
                                      philox_span results)
{
    if (source->read_and_fetch) {
        source->read_and_fetch(source, words, count, results);
        return words;
    }
    const uint32_t *lent = source->lend ? source->lend(source, count) : NULL;
    if (lent) {
        return lent;
    }
    source->read(source, words, count);
    return words;
}

/* A vector store that straddles two cache lines is slow, and NumPy's large arrays start within one.
 * So a long job first does the values up to the next line, if they take whole blocks. */
INLINE size_t values_before_line(const philox_job *job)
{
    const size_t values = (0 - (uintptr_t)job->out) % CACHE_LINE / philox_size_of(job->type);
    const bool pays = job->count >= 4 * TILE_VALUES && !job->source->lend;
    return pays && values * job->words % 4 == 0 ? values : 0;
}

/* Words that are made straight into the result take no more of the cache. */
INLINE bool is_in_place(const philox_job *job, int parameters)
{
    return parameters == 0 && job->words * sizeof(uint32_t) == philox_size_of(job->type);
}

/* As transform_tiles, for tiles of up to `most` values, with room in `words` for theirs. */
INLINE void transform_tiles_through(uint32_t *words, size_t most, const philox_job *job,
                                    int parameters, tile_transform *transform, const void *plan)
{
    CACHE_ALIGNED double padded[PHILOX_MOST_PARAMETERS][F32_LANES];
    CACHE_ALIGNED union {
        double doubles[F32_LANES];
        float floats[F32_LANES];
        uint64_t integers64[F32_LANES];
        uint32_t integers32[F32_LANES];
        uint16_t integers16[F32_LANES];
    } last;
    const size_t width = job->words, size = philox_size_of(job->type);
    const bool in_place = is_in_place(job, parameters);
    most = job->source->lend ? SHORT_TILE_VALUES : most;
    tile tile;
    tile.scratch = job->scratch;
    const size_t lead = values_before_line(job);
    for (size_t start = 0, left; start < job->count; start += smaller(left, tile.count)) {
        left = (start < lead ? lead : job->count) - start;
        char *out = (char *)job->out + start * size;
        for (int i = 0; i < parameters; i++) {
            tile.columns[i] = open_column(job->arguments + i, start, left, padded[i]);
        }
        if (left >= F32_LANES) {
            tile.count = smaller(left, most) / F32_LANES * F32_LANES;
            /* Philox fetches the results' memory; well ahead, if it is writing there itself. */
            const philox_span results = {(void *)((uintptr_t)out + in_place * 1024),
                                         tile.count * size};
            tile.words = borrow_or_read(job->source, in_place ? (uint32_t *)out : words,
                                        tile.count * width, results);
            tile.out = out;
        } else {
            /* Words near the median keep the unused lanes off every slow path. */
            memset(words, 0x80, F32_LANES * width * sizeof words[0]);
            job->source->read(job->source, words, left * width);
            tile.count = F32_LANES;
            tile.words = words;
            tile.out = &last;
        }
        transform(plan, &tile);
        if (left < F32_LANES) {
            memcpy(out, &last, left * size);
        }
    }
}

/* Do a job of one or two words a value, for a sampler with that many real parameters. The last
 * values go through the same transform as the rest, padded to a whole vector. */
INLINE void transform_tiles(const philox_job *job, int parameters, tile_transform *transform,
                            const void *plan)
{
    CACHE_ALIGNED uint32_t words[TILE_WORDS];
    const size_t most = is_in_place(job, parameters) ? LONG_TILE_VALUES : SHORT_TILE_VALUES;
    transform_tiles_through(words, most, job, parameters, transform, plan);
}

#endif

#endif

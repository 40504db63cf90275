/* Lists of the few lanes of a tile that need more work, so that it can be done on full vectors. */
#ifndef PHILOX_LANES_H
#define PHILOX_LANES_H

#include "frames/tiles.h"

#define ALL_LANES ((1u << F64_LANES) - 1)

/* A pass marks lanes, and they are listed after it. To list them at once would take a branch, or a
 * store whose address waits for the whole pass's arithmetic and holds up the loads behind it. */
typedef struct {
    uint8_t bits[(LONG_TILE_VALUES / F64_LANES + 7) / 8 * 8]; /* a mask for each vector */
} lane_marks;

INLINE void mark_lanes(lane_marks *marks, size_t index, unsigned lanes)
{
    marks->bits[index / F64_LANES] = (uint8_t)lanes;
}

/* Return the list's length. Each vector of the first `count` lanes must have its mask. */
INLINE size_t list_marked(const lane_marks *marks, size_t count, uint16_t *list)
{
    size_t length = 0;
#if F64_LANES == 1
    for (size_t i = 0; i < count; i++) {
        list[length] = (uint16_t)i;
        length += marks->bits[i];
    }
#else
    for (size_t start = 0; start < count; start += 8 * F64_LANES) {
        const uint8_t *bits = marks->bits + start / F64_LANES;
        const size_t vectors = (count - start) / F64_LANES;
        uint64_t eight = 0;
        if (vectors >= 8) {
            memcpy(&eight, bits, sizeof eight); /* every backend with vectors is little-endian */
        }
        for (size_t i = 0; vectors < 8 && i < vectors; i++) {
            eight |= (uint64_t)bits[i] << 8 * i;
        }
        for (; eight != 0; eight &= eight - 1) {
            const unsigned bit = lowest_set_bit(eight);
            list[length++] = (uint16_t)(start + bit / 8 * F64_LANES + bit % 8);
        }
    }
#endif
    return length;
}

/* Keep the entries of a list whose places are marked, and return how many they are. */
INLINE size_t keep_marked(const lane_marks *marks, uint16_t *list, size_t length)
{
    size_t kept = 0;
    FOR_EACH_VECTOR (i, length) {
        uint16_t lanes[F64_LANES];
        memcpy(lanes, list + i, sizeof lanes);
        const unsigned chosen = marks->bits[i / F64_LANES];
        UNROLL
        for (size_t lane = 0; lane < F64_LANES; lane++) {
            list[kept] = lanes[lane];
            kept += chosen >> lane & (i + lane < length);
        }
    }
    return kept;
}

/* Repeat a list's last entry up to a multiple of `lanes`, and return that. */
INLINE size_t pad_list(uint16_t *list, size_t length, size_t lanes)
{
    for (; length % lanes != 0; length++) {
        list[length] = list[length - 1];
    }
    return length;
}

INLINE vf64 gather_lanes(column from, const uint16_t *lanes)
{
    double gathered[F64_LANES];
    for (int lane = 0; lane < F64_LANES; lane++) {
        gathered[lane] = from.values[lanes[lane] & from.index_mask];
    }
    return f64_load(gathered);
}

INLINE void scatter_lanes(double *row, const uint16_t *lanes, vf64 x)
{
    double values[F64_LANES];
    f64_store(values, x);
    for (int lane = 0; lane < F64_LANES; lane++) {
        row[lanes[lane]] = values[lane];
    }
}

/* The listed elements of a column, side by side in `row`. */
INLINE column pack_column(column from, const uint16_t *list, size_t length, double *row)
{
    if (from.index_mask == 0) {
        return from;
    }
    for (size_t i = 0; i < length; i++) {
        row[i] = from.values[list[i]];
    }
    return column_like(row, SIZE_MAX);
}

/* The listed values of a tile, as a tile of their own. Its `out` is left to the caller. */
INLINE tile pack_tile(const tile *whole, int parameters, size_t width, uint16_t *list,
                      size_t length, uint32_t *words, real_row *rows)
{
    tile packed = {.words = words, .scratch = whole->scratch};
    packed.count = pad_list(list, length, F32_LANES);
    for (size_t i = 0; i < packed.count; i++) {
        memcpy(words + i * width, whole->words + list[i] * width, width * sizeof words[0]);
    }
    for (int i = 0; i < parameters; i++) {
        packed.columns[i] = pack_column(whole->columns[i], list, packed.count, rows[i]);
    }
    return packed;
}

/* Send the results of such a tile, of that size, to their places. */
INLINE void unpack_results(void *out, const uint16_t *list, size_t length, const void *packed,
                           size_t size)
{
    for (size_t i = 0; i < length; i++) {
        memcpy((char *)out + list[i] * size, (const char *)packed + i * size, size);
    }
}

#endif

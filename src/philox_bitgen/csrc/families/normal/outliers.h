/* Tiles of truncated normals that each have an interval of their own, of which none is central. */
#ifndef PHILOX_NORMAL_OUTLIERS_H
#define PHILOX_NORMAL_OUTLIERS_H

#include "families/normal/narrow.h"
#include "families/normal/tail.h"

/* Enough for the steps of one vector not to wait, and few enough for the plans to stay cached. */
#define OUTLIER_VECTORS (TILE_VECTORS < 16 ? TILE_VECTORS : 16)

typedef struct {
    tail_plan tails[OUTLIER_VECTORS];
    narrow_plan narrows[OUTLIER_VECTORS];
    vmask is_tail[OUTLIER_VECTORS];
} outlier_work;

INLINE void draw_outliers_from(size_t start, size_t vectors, outlier_work *work, const tile *tile,
                               philox_type type, void *out, tile_row *rows)
{
    const uint32_t *words = tile->words + start * rank_words(type);
    vf64 *in_tail = rows[3], *in_narrow = rows[4];
    bool any_tail = false, any_narrow = false;
    for (size_t v = 0; v < vectors; v++) {
        const distribution normal = load_distribution(tile, start + v * F64_LANES);
        work->is_tail[v] = is_tail(bounds_in_sigmas(normal, false), width_in_sigmas(normal));
        any_tail |= mask_any(work->is_tail[v]);
        any_narrow |= !mask_all(mask_or(work->is_tail[v], is_point(normal)));
    }
    for (size_t v = 0; v < vectors && (any_tail || any_narrow); v++) {
        const distribution normal = load_distribution(tile, start + v * F64_LANES);
        const range sigmas = bounds_in_sigmas(normal, false);
        const vf64 width = width_in_sigmas(normal);
        if (any_tail) {
            work->tails[v] = plan_tail(normal, sigmas, width);
        }
        if (any_narrow) {
            work->narrows[v] = plan_narrow(normal, sigmas, width);
        }
    }
    if (any_tail) {
        tail_quantiles(work->tails, 1, words, type, in_tail, vectors, rows);
    }
    if (any_narrow) {
        narrow_quantiles(work->narrows, 1, words, type, in_narrow, vectors, rows);
    }
    for (size_t v = 0, i = start; v < vectors; v++, i += F64_LANES) {
        const distribution normal = load_distribution(tile, i);
        vf64 x = any_narrow ? in_narrow[v] : normal.loc;
        x = any_tail ? f64_select(work->is_tail[v], in_tail[v], x) : x;
        store_result(out, i, f64_select(is_point(normal), normal.loc, x),
                     result_limits(normal, false, type), type);
    }
}

INLINE void outlier_tile(outlier_work *work, const tile *tile, philox_type type, void *out,
                         tile_row *rows)
{
    for (size_t start = 0; start < tile->count; start += OUTLIER_VECTORS * F64_LANES) {
        const size_t vectors = smaller((tile->count - start) / F64_LANES, OUTLIER_VECTORS);
        draw_outliers_from(start, vectors, work, tile, type, out, rows);
    }
}

#endif

/* The triangular distribution's quantile. */
#include "families/fractions.h"
#include "frames/rules.h"

enum { LEFT, MODE, RIGHT, PARAMETERS };

/* What the quantile needs of the parameters. Where right - left overflows, WIDTH is half of it
 * and STRETCH is 2. */
enum { RISING, FALLING, WIDTH, STRETCH, LOWEST, HIGHEST, PLANNED };

INLINE void plan(const real_tile *tile, size_t index, real_row *rows)
{
    vf64 left = load_parameter(tile, LEFT, index), right = load_parameter(tile, RIGHT, index);
    const range limits = round_inward(left, right, tile->type);
    const vf64 shrink =
        f64_select(f64_within(f64_sub(right, left), DBL_MAX), f64_splat(1), f64_splat(0.5));
    const vf64 mode = f64_mul(load_parameter(tile, MODE, index), shrink);
    left = f64_mul(left, shrink);
    right = f64_mul(right, shrink);
    const vf64 width = f64_sub(right, left);
    f64_store(rows[RISING] + index, f64_div(f64_sub(mode, left), width));
    f64_store(rows[FALLING] + index, f64_div(f64_sub(right, mode), width));
    f64_store(rows[WIDTH] + index, width);
    f64_store(rows[STRETCH] + index, f64_fma(shrink, f64_splat(-2), f64_splat(3)));
    f64_store(rows[LOWEST] + index, limits.low);
    f64_store(rows[HIGHEST] + index, limits.high);
}

/* The distance from the nearer end, as a share of the width: negative from the right end. Taken
 * from the other end, a value near 0 would lose its digits. */
INLINE vf64 signed_share(fraction u, vf64 rising, vf64 falling)
{
    const vf64 below = mass_below(u), above = mass_above(u);
    const vmask before_mode = f64_less(f64_mul(below, falling), f64_mul(above, rising));
    const vf64 own =
        f64_sqrt(f64_select(before_mode, f64_mul(below, rising), f64_mul(above, falling)));
    const vf64 one_less_square =
        f64_select(before_mode, f64_fma(above, rising, falling), f64_fma(below, falling, rising));
    const vf64 share =
        f64_select(f64_below(own, 0.5), own, f64_div(one_less_square, f64_from(-1, own)));
    return f64_select(before_mode, share, f64_negate(share));
}

static void kernel(real_tile tile)
{
    const size_t mask = tile.columns[LEFT].index_mask | tile.columns[MODE].index_mask |
                        tile.columns[RIGHT].index_mask;
    real_row *rows = tile.rows;
    double *shares = rows[PLANNED];
    FOR_EACH_VECTOR (i, distinct_values(column_like(shares, mask), tile.count)) {
        plan(&tile, i, rows);
    }
    STAGGERED (2, tile.count) {
        PASS (0, i) {
            const vf64 rising = f64_load(rows[RISING] + (i & mask)),
                       falling = f64_load(rows[FALLING] + (i & mask));
            f64_store(slot(shares, i), signed_share(load_fraction(&tile, i), rising, falling));
        }
        PASS (1, i) {
            const size_t own = i & mask;
            const vf64 share = f64_load(slot(shares, i));
            const vf64 end = f64_select(f64_above(share, 0), load_parameter(&tile, LEFT, i),
                                        load_parameter(&tile, RIGHT, i));
            const vf64 x = f64_fma(f64_mul(share, f64_load(rows[STRETCH] + own)),
                                   f64_load(rows[WIDTH] + own), end);
            put_result(&tile, i,
                       f64_confine(x, f64_load(rows[LOWEST] + own), f64_load(rows[HIGHEST] + own)));
        }
    }
}

static const real_method method = {PARAMETERS, kernel, .is_tame = true, .streams = true};

static void fill(const philox_job *job) { fill_reals(job, &method); }

static vmask reversed(vf64 first, vf64 second, philox_type type)
{
    (void)type;
    return f64_less(second, first);
}

static vmask without_room(vf64 left, vf64 right, philox_type type)
{
    return mask_or(f64_equal(left, right), holding_no_value(left, right, type));
}

static bool left_is_first(const philox_job *job) { return no_pair_is(reversed, job, LEFT, MODE); }
static bool right_is_last(const philox_job *job) { return no_pair_is(reversed, job, MODE, RIGHT); }
static bool has_room(const philox_job *job) { return no_pair_is(without_room, job, LEFT, RIGHT); }

SAMPLER(triangular) = {
    .name = "triangular",
    .quantile = ITSELF,
    .parameters = {[LEFT] = {"left", ANY_REAL, -1},
                   [MODE] = {"mode", ANY_REAL, 0.3},
                   [RIGHT] = {"right", ANY_REAL, 2}},
    .rules = {{"left must not be above mode",
               left_is_first,
               {[LEFT] = PHILOX_LOWER, [MODE] = PHILOX_UPPER}},
              {"mode must not be above right",
               right_is_last,
               {[MODE] = PHILOX_LOWER, [RIGHT] = PHILOX_UPPER}},
              {"left must be below right, and they must have a finite %s between them",
               has_room,
               {[LEFT] = PHILOX_LOWER, [RIGHT] = PHILOX_UPPER}}},
    REAL_LOOPS(fill, 2, 1, 1.3),
    .array_cost = COST(0, 1),
    .extra_cost = narrowing_cost,
};

/* The von Mises distribution, by Best and Fisher's rejection from a wrapped Cauchy. It is put in
 * terms of t = tan(angle / 2), which keeps its digits at any concentration. */
#include "families/fractions.h"
#include "math/trigonometry.h"

enum { MU, KAPPA, PARAMETERS };

enum { BASE, SPREAD };

/* Whether u reaches c e^(1 - c). Near 1, both are compared by what they lack of it. */
INLINE vmask fails(vf64 c, fraction u)
{
    const vf64 excess = f64_plus(c, -1);
    const exp_parts parts = split_exp(f64_negate(excess));
    const vf64 lack = f64_negate(f64_fma(c, expm1_of(parts), excess));
    const vmask is_low = f64_below(u.head, 0.5);
    return f64_at_most(f64_select(is_low, f64_mul(c, exp_of(parts)), mass_above(u)),
                       f64_select(is_low, mass_below(u), lack));
}

/* t is SPREAD times a Cauchy value C. It is kept with chance c e^(1 - c), where
 * c = BASE (1 + C^2) / (1 + t^2): at least two times in three. */
static size_t attempt(trial trial, uint16_t *rejected)
{
    double *levels = trial.rows[0], *cauchys = trial.rows[1];
    const vf64 one = f64_splat(1);
    FOR_EACH_VECTOR (i, trial.count) {
        const fraction u = fraction_of_pair(load_group(trial.words, trial.stride, i).front);
        f64_store(cauchys + i, f64_tanpi(past_median(u), mass_product(u)));
    }
    FOR_EACH_VECTOR (i, trial.count) {
        const vf64 cauchy = f64_load(cauchys + i),
                   t = f64_mul(cauchy, load_column(trial.constants[SPREAD], i));
        const vf64 top =
            f64_mul(load_column(trial.constants[BASE], i), f64_fma(cauchy, cauchy, one));
        f64_store(trial.values + i, t);
        /* At the cap, the chance is already below every u. */
        f64_store(levels + i, f64_min(f64_splat(100), f64_div(top, f64_fma(t, t, one))));
    }
    lane_marks failed;
    FOR_EACH_VECTOR (i, trial.count) {
        const fraction u = fraction_of_pair(load_group(trial.words, trial.stride, i).back);
        mark_lanes(&failed, i, mask_bits(fails(f64_load(levels + i), u)));
    }
    return list_marked(&failed, trial.count, rejected);
}

static void draw_half_tangents(real_tile tile, double *tangents)
{
    const column kappas = tile.columns[KAPPA];
    real_row *constants = tile.retries->constants;
    FOR_EACH_VECTOR (i, distinct_values(kappas, tile.count)) {
        const vf64 kappa = load_column(kappas, i);
        const vf64 base = f64_plus(f64_div(f64_splat(0.125), f64_plus(kappa, 0.25)), 0.5),
                   half = f64_times(base, 0.5);
        f64_store(constants[BASE] + i, base);
        f64_store(constants[SPREAD] + i, f64_sqrt(f64_div(half, f64_add(half, kappa))));
    }
    const trial all = {
        .words = tile.words,
        .stride = 4,
        .constants = {column_like(constants[BASE], kappas.index_mask),
                      column_like(constants[SPREAD], kappas.index_mask)},
        .count = tile.count,
        .values = tangents,
    };
    attempt_until_accepted(attempt, all, tile.retries);
}

static void kernel(real_tile tile)
{
    double *halves = tile.rows[0];
    draw_half_tangents(tile, halves);
    FOR_EACH_VECTOR (i, tile.count) {
        f64_store(halves + i, f64_atan(f64_load(halves + i)));
    }
    const column centres = column_like(tile.rows[1], tile.columns[MU].index_mask);
    FOR_EACH_VECTOR (i, distinct_values(centres, tile.count)) {
        f64_store(tile.rows[1] + i, f64_reduce_angle(load_parameter(&tile, MU, i)));
    }
    const range limits = round_inward(f64_splat(-PI), f64_splat(PI), tile.type);
    FOR_EACH_VECTOR (i, tile.count) {
        const vf64 angle = f64_fma(f64_load(halves + i), f64_splat(2), load_column(centres, i));
        const vf64 wrapped = subtract_turns(angle, f64_round_product(angle, 0.5 / PI));
        put_result(&tile, i, f64_confine(wrapped, limits.low, limits.high));
    }
}

static const real_method method = {PARAMETERS, kernel};

static void fill(const philox_job *job) { fill_reals(job, &method); }

SAMPLER(vonmises) = {
    .name = "vonmises",
    .parameters = {[MU] = {"mu", ANY_REAL, 0.3}, [KAPPA] = {"kappa", NOT_NEGATIVE, 2.5}},
    REAL_LOOPS(fill, 4, 4, 5.9),
    .array_cost = COST(0, 0.9),
};

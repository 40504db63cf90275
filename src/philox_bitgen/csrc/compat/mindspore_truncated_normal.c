/* MindSpore 2.x's TruncatedNormal initializer. */
#include "frames/sampler.h"

/* MindSpore rounds this to float32, and then computes in float64. */
#define ROUNDED_SQRT_2 ((double)1.4142135f)
#define HALF_SQRT_PI 0x1.c5bf891b4ef6bp-1
#define HALLEY_STEPS 2
#define POSITIVE_FLOAT32 {PHILOX_FLOAT64, 0x1p-149, INFINITY, "be positive in float32"}

enum { LOW, HIGH, MEAN, SIGMA };

/* Within 0.005 of the x at which erfc(x) = y, for y in (0, 1]. */
static double guess_inverse_erfc(double y)
{
    if (y > 0.5) {
        const double x = HALF_SQRT_PI * (1 - y);
        return x + x * x * x / 3;
    }
    /* Abramowitz and Stegun, 26.2.23. */
    const double t = sqrt(2 * (log(2.0) - log(y)));
    const double top = 2.515517 + t * (0.802853 + t * 0.010328);
    const double bottom = 1 + t * (1.432788 + t * (0.189269 + t * 0.001308));
    return (t - top / bottom) / sqrt(2.0);
}

/* A subnormal erfc(x) has too few bits, so iterate on the logarithm of its asymptotic series. */
static double refine_for_subnormal(double x, double y)
{
    for (int step = 0; step < 4; step++) {
        const double r = 1 / (2 * x * x), series = 1 - r * (1 - 3 * r * (1 - 5 * r * (1 - 7 * r)));
        x = sqrt(log(series / (2 * HALF_SQRT_PI * x)) - log(y));
    }
    return x;
}

static double inverse_erfc(double y)
{
    if (y > 1) {
        return -inverse_erfc(2 - y);
    }
    double x = guess_inverse_erfc(y);
    if (y < DBL_MIN) {
        return refine_for_subnormal(x, y);
    }
    for (int step = 0; step < HALLEY_STEPS; step++) {
        /* Near zero, only erf keeps the precision of x. */
        const double excess = y > 0.5 ? (1 - y) - erf(x) : erfc(x) - y;
        const double newton = HALF_SQRT_PI * (excess / exp(-x * x));
        x += newton / (1 - x * newton);
    }
    return x;
}

static void fill(const philox_job *job)
{
    const double low = job->arguments[LOW].real, high = job->arguments[HIGH].real;
    const double mean = job->arguments[MEAN].real, sigma = job->arguments[SIGMA].real;
    float *out = job->out;
    const double below_low = erfc(-(low - mean) / sigma / ROUNDED_SQRT_2) / 2;
    const double below_high = erfc(-(high - mean) / sigma / ROUNDED_SQRT_2) / 2;
    for (size_t i = 0; i < job->count; i++) {
        uint32_t word;
        job->source->read(job->source, &word, 1);
        const double y = 2 * (below_low + word * 0x1p-32 * (below_high - below_low));
        /* In place of a pole, MindSpore takes the float32 next to it. */
        const double inside = y <= 0 ? 0x1p-149 : y >= 2 ? 2 - 0x1p-23 : y;
        out[i] = (float)(mean - inverse_erfc(inside) * ROUNDED_SQRT_2 * sigma);
    }
}

SAMPLER(mindspore_truncated_normal) = {
    .name = "mindspore_truncated_normal",
    .parameters = {[LOW] = {"low", NOT_NAN, -1},
                   [HIGH] = {"high", NOT_NAN, 2},
                   [MEAN] = {"mean", NOT_NAN, 0.5},
                   [SIGMA] = {"sigma", POSITIVE_FLOAT32, 1}},
    .loops = {{PHILOX_FLOAT32, 1, fill, COST(1, 0) + 71}},
    .scalars_only = true,
};

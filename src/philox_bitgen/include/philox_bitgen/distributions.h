/* The distributions of <philox_bitgen/samplers.h>.
 *
 * Each draws one value, and needs no GIL. A bad parameter gives NaN or -1: see philox_error. */
#ifndef PHILOX_BITGEN_DISTRIBUTIONS_H
#define PHILOX_BITGEN_DISTRIBUTIONS_H

#include "library.h"

/* clang-format off */
/* python -m tools.generate writes what follows. */
#define PHILOX_SAMPLER_NAMES { \
    "bernoulli", "beta", "binomial", "chisquare", "exponential", "f", "gamma", "geometric", \
    "gumbel", "hypergeometric", "integers", "laplace", "loggamma", "logistic", "lognormal", \
    "logseries", "negative_binomial", "noncentral_chisquare", "noncentral_f", "normal", \
    "pareto", "poisson", "power", "rayleigh", "standard_cauchy", "standard_t", "triangular", \
    "truncated_normal", "uniform_between", "vonmises", "wald", "weibull", "zipf" \
}

static inline int64_t philox_bernoulli(philox_rng *r, double p)
{
    philox_number given[1];
    given[0].real = p;
    return philox_draw(r, 0, given).integer;
}

static inline double philox_beta(philox_rng *r, double a, double b)
{
    philox_number given[2];
    given[0].real = a;
    given[1].real = b;
    return philox_draw(r, 1, given).real;
}

static inline int64_t philox_binomial(philox_rng *r, int64_t n, double p)
{
    philox_number given[2];
    given[0].integer = n;
    given[1].real = p;
    return philox_draw(r, 2, given).integer;
}

static inline double philox_chisquare(philox_rng *r, double df)
{
    philox_number given[1];
    given[0].real = df;
    return philox_draw(r, 3, given).real;
}

static inline double philox_exponential(philox_rng *r, double scale)
{
    philox_number given[1];
    given[0].real = scale;
    return philox_draw(r, 4, given).real;
}

static inline double philox_f(philox_rng *r, double dfnum, double dfden)
{
    philox_number given[2];
    given[0].real = dfnum;
    given[1].real = dfden;
    return philox_draw(r, 5, given).real;
}

static inline double philox_gamma(philox_rng *r, double shape, double scale)
{
    philox_number given[2];
    given[0].real = shape;
    given[1].real = scale;
    return philox_draw(r, 6, given).real;
}

static inline int64_t philox_geometric(philox_rng *r, double p)
{
    philox_number given[1];
    given[0].real = p;
    return philox_draw(r, 7, given).integer;
}

static inline double philox_gumbel(philox_rng *r, double loc, double scale)
{
    philox_number given[2];
    given[0].real = loc;
    given[1].real = scale;
    return philox_draw(r, 8, given).real;
}

static inline int64_t philox_hypergeometric(philox_rng *r, int64_t ngood, int64_t nbad, int64_t nsample)
{
    philox_number given[3];
    given[0].real = (double)ngood;
    given[1].real = (double)nbad;
    given[2].real = (double)nsample;
    return philox_draw(r, 9, given).integer;
}

static inline int64_t philox_integers(philox_rng *r, int64_t low, int64_t high)
{
    philox_number given[3];
    given[0].integer = low;
    given[1].integer = high;
    given[2].integer = 0;
    return philox_draw(r, 10, given).integer;
}

static inline double philox_laplace(philox_rng *r, double loc, double scale)
{
    philox_number given[2];
    given[0].real = loc;
    given[1].real = scale;
    return philox_draw(r, 11, given).real;
}

static inline double philox_loggamma(philox_rng *r, double shape)
{
    philox_number given[1];
    given[0].real = shape;
    return philox_draw(r, 12, given).real;
}

static inline double philox_logistic(philox_rng *r, double loc, double scale)
{
    philox_number given[2];
    given[0].real = loc;
    given[1].real = scale;
    return philox_draw(r, 13, given).real;
}

static inline double philox_lognormal(philox_rng *r, double mean, double sigma)
{
    philox_number given[2];
    given[0].real = mean;
    given[1].real = sigma;
    return philox_draw(r, 14, given).real;
}

static inline int64_t philox_logseries(philox_rng *r, double p)
{
    philox_number given[1];
    given[0].real = p;
    return philox_draw(r, 15, given).integer;
}

static inline int64_t philox_negative_binomial(philox_rng *r, double n, double p)
{
    philox_number given[2];
    given[0].real = n;
    given[1].real = p;
    return philox_draw(r, 16, given).integer;
}

static inline double philox_noncentral_chisquare(philox_rng *r, double df, double nonc)
{
    philox_number given[2];
    given[0].real = df;
    given[1].real = nonc;
    return philox_draw(r, 17, given).real;
}

static inline double philox_noncentral_f(philox_rng *r, double dfnum, double dfden, double nonc)
{
    philox_number given[3];
    given[0].real = dfnum;
    given[1].real = dfden;
    given[2].real = nonc;
    return philox_draw(r, 18, given).real;
}

static inline double philox_normal(philox_rng *r, double loc, double scale)
{
    philox_number given[2];
    given[0].real = loc;
    given[1].real = scale;
    return philox_draw(r, 19, given).real;
}

static inline double philox_pareto(philox_rng *r, double a)
{
    philox_number given[1];
    given[0].real = a;
    return philox_draw(r, 20, given).real;
}

static inline int64_t philox_poisson(philox_rng *r, double lam)
{
    philox_number given[1];
    given[0].real = lam;
    return philox_draw(r, 21, given).integer;
}

static inline double philox_power(philox_rng *r, double a)
{
    philox_number given[1];
    given[0].real = a;
    return philox_draw(r, 22, given).real;
}

static inline double philox_rayleigh(philox_rng *r, double scale)
{
    philox_number given[1];
    given[0].real = scale;
    return philox_draw(r, 23, given).real;
}

static inline double philox_standard_cauchy(philox_rng *r)
{
    return philox_draw(r, 24, NULL).real;
}

static inline double philox_standard_exponential(philox_rng *r)
{
    philox_number given[1];
    given[0].real = 1.0;
    return philox_draw(r, 4, given).real;
}

static inline double philox_standard_gamma(philox_rng *r, double shape)
{
    philox_number given[2];
    given[0].real = shape;
    given[1].real = 1.0;
    return philox_draw(r, 6, given).real;
}

static inline double philox_standard_normal(philox_rng *r)
{
    philox_number given[2];
    given[0].real = 0.0;
    given[1].real = 1.0;
    return philox_draw(r, 19, given).real;
}

static inline double philox_standard_t(philox_rng *r, double df)
{
    philox_number given[1];
    given[0].real = df;
    return philox_draw(r, 25, given).real;
}

static inline double philox_triangular(philox_rng *r, double left, double mode, double right)
{
    philox_number given[3];
    given[0].real = left;
    given[1].real = mode;
    given[2].real = right;
    return philox_draw(r, 26, given).real;
}

static inline double philox_truncated_normal(philox_rng *r, double loc, double scale, double low, double high)
{
    philox_number given[4];
    given[0].real = loc;
    given[1].real = scale;
    given[2].real = low;
    given[3].real = high;
    return philox_draw(r, 27, given).real;
}

static inline double philox_uniform(philox_rng *r, double low, double high)
{
    philox_number given[2];
    given[0].real = low;
    given[1].real = high;
    return philox_draw(r, 28, given).real;
}

static inline double philox_vonmises(philox_rng *r, double mu, double kappa)
{
    philox_number given[2];
    given[0].real = mu;
    given[1].real = kappa;
    return philox_draw(r, 29, given).real;
}

static inline double philox_wald(philox_rng *r, double mean, double scale)
{
    philox_number given[2];
    given[0].real = mean;
    given[1].real = scale;
    return philox_draw(r, 30, given).real;
}

static inline double philox_weibull(philox_rng *r, double a)
{
    philox_number given[1];
    given[0].real = a;
    return philox_draw(r, 31, given).real;
}

static inline int64_t philox_zipf(philox_rng *r, double a)
{
    philox_number given[1];
    given[0].real = a;
    return philox_draw(r, 32, given).integer;
}
/* End of what is generated. */
/* clang-format on */

#endif

/* The distributions of <philox_bitgen/samplers.h>.
 *
 * Each draws one value, and needs no GIL. A bad parameter gives NaN or -1: see philox_error. */
#ifndef PHILOX_BITGEN_DISTRIBUTIONS_H
#define PHILOX_BITGEN_DISTRIBUTIONS_H

#include "library.h"

/* clang-format off */
/* python -m tools.generate writes what follows. */
#define PHILOX_SAMPLER_NAMES { \
    "bernoulli", "beta", "binomial", "chisquare", "draw", "draw_discrete", "exponential", "f", \
    "gamma", "geometric", "gumbel", "hypergeometric", "integers", "laplace", "loggamma", \
    "logistic", "lognormal", "logseries", "negative_binomial", "noncentral_chisquare", \
    "noncentral_f", "normal", "pareto", "poisson", "power", "rayleigh", "standard_cauchy", \
    "standard_t", "triangular", "truncated_beta", "truncated_binomial", "truncated_gamma", \
    "truncated_negative_binomial", "truncated_normal", "truncated_poisson", "uniform_between", \
    "vonmises", "wald", "weibull", "zipf" \
}

static inline int64_t philox_bernoulli(philox_rng *r, double p)
{
    philox_number given[] = {{p}};
    return philox_call_with(r, 0, given).integer;
}

static inline double philox_beta(philox_rng *r, double a, double b)
{
    philox_number given[] = {{a}, {b}};
    return philox_call_with(r, 1, given).real;
}

static inline int64_t philox_binomial(philox_rng *r, int64_t n, double p)
{
    philox_number given[] = {{0}, {p}};
    given[0].integer = n;
    return philox_call_with(r, 2, given).integer;
}

static inline double philox_chisquare(philox_rng *r, double df)
{
    philox_number given[] = {{df}};
    return philox_call_with(r, 3, given).real;
}

static inline double philox_exponential(philox_rng *r, double scale)
{
    philox_number given[] = {{scale}};
    return philox_call_with(r, 6, given).real;
}

static inline double philox_f(philox_rng *r, double dfnum, double dfden)
{
    philox_number given[] = {{dfnum}, {dfden}};
    return philox_call_with(r, 7, given).real;
}

static inline double philox_gamma(philox_rng *r, double shape, double scale)
{
    philox_number given[] = {{shape}, {scale}};
    return philox_call_with(r, 8, given).real;
}

static inline int64_t philox_geometric(philox_rng *r, double p)
{
    philox_number given[] = {{p}};
    return philox_call_with(r, 9, given).integer;
}

static inline double philox_gumbel(philox_rng *r, double loc, double scale)
{
    philox_number given[] = {{loc}, {scale}};
    return philox_call_with(r, 10, given).real;
}

static inline int64_t philox_hypergeometric(philox_rng *r, int64_t ngood, int64_t nbad, int64_t nsample)
{
    philox_number given[] = {{(double)ngood}, {(double)nbad}, {(double)nsample}};
    return philox_call_with(r, 11, given).integer;
}

static inline int64_t philox_integers(philox_rng *r, int64_t low, int64_t high)
{
    philox_number given[] = {{0}, {0}, {0}};
    given[0].integer = low;
    given[1].integer = high;
    given[2].integer = 0;
    return philox_call_with(r, 12, given).integer;
}

static inline double philox_laplace(philox_rng *r, double loc, double scale)
{
    philox_number given[] = {{loc}, {scale}};
    return philox_call_with(r, 13, given).real;
}

static inline double philox_loggamma(philox_rng *r, double shape)
{
    philox_number given[] = {{shape}};
    return philox_call_with(r, 14, given).real;
}

static inline double philox_logistic(philox_rng *r, double loc, double scale)
{
    philox_number given[] = {{loc}, {scale}};
    return philox_call_with(r, 15, given).real;
}

static inline double philox_lognormal(philox_rng *r, double mean, double sigma)
{
    philox_number given[] = {{mean}, {sigma}};
    return philox_call_with(r, 16, given).real;
}

static inline int64_t philox_logseries(philox_rng *r, double p)
{
    philox_number given[] = {{p}};
    return philox_call_with(r, 17, given).integer;
}

static inline int64_t philox_negative_binomial(philox_rng *r, double n, double p)
{
    philox_number given[] = {{n}, {p}};
    return philox_call_with(r, 18, given).integer;
}

static inline double philox_noncentral_chisquare(philox_rng *r, double df, double nonc)
{
    philox_number given[] = {{df}, {nonc}};
    return philox_call_with(r, 19, given).real;
}

static inline double philox_noncentral_f(philox_rng *r, double dfnum, double dfden, double nonc)
{
    philox_number given[] = {{dfnum}, {dfden}, {nonc}};
    return philox_call_with(r, 20, given).real;
}

static inline double philox_normal(philox_rng *r, double loc, double scale)
{
    philox_number given[] = {{loc}, {scale}};
    return philox_call_with(r, 21, given).real;
}

static inline double philox_pareto(philox_rng *r, double a)
{
    philox_number given[] = {{a}};
    return philox_call_with(r, 22, given).real;
}

static inline int64_t philox_poisson(philox_rng *r, double lam)
{
    philox_number given[] = {{lam}};
    return philox_call_with(r, 23, given).integer;
}

static inline double philox_power(philox_rng *r, double a)
{
    philox_number given[] = {{a}};
    return philox_call_with(r, 24, given).real;
}

static inline double philox_rayleigh(philox_rng *r, double scale)
{
    philox_number given[] = {{scale}};
    return philox_call_with(r, 25, given).real;
}

static inline double philox_standard_cauchy(philox_rng *r)
{
    return philox_call_with(r, 26, NULL).real;
}

static inline double philox_standard_exponential(philox_rng *r)
{
    philox_number given[] = {{1.0}};
    return philox_call_with(r, 6, given).real;
}

static inline double philox_standard_gamma(philox_rng *r, double shape)
{
    philox_number given[] = {{shape}, {1.0}};
    return philox_call_with(r, 8, given).real;
}

static inline double philox_standard_normal(philox_rng *r)
{
    philox_number given[] = {{0.0}, {1.0}};
    return philox_call_with(r, 21, given).real;
}

static inline double philox_standard_t(philox_rng *r, double df)
{
    philox_number given[] = {{df}};
    return philox_call_with(r, 27, given).real;
}

static inline double philox_triangular(philox_rng *r, double left, double mode, double right)
{
    philox_number given[] = {{left}, {mode}, {right}};
    return philox_call_with(r, 28, given).real;
}

static inline double philox_truncated_beta(philox_rng *r, double a, double b, double low, double high)
{
    philox_number given[] = {{a}, {b}, {low}, {high}};
    return philox_call_with(r, 29, given).real;
}

static inline int64_t philox_truncated_binomial(philox_rng *r, int64_t n, double p, double low, double high)
{
    philox_number given[] = {{0}, {p}, {low}, {high}};
    given[0].integer = n;
    return philox_call_with(r, 30, given).integer;
}

static inline double philox_truncated_gamma(philox_rng *r, double shape, double scale, double low, double high)
{
    philox_number given[] = {{shape}, {scale}, {low}, {high}};
    return philox_call_with(r, 31, given).real;
}

static inline int64_t philox_truncated_negative_binomial(philox_rng *r, double n, double p, double low, double high)
{
    philox_number given[] = {{n}, {p}, {low}, {high}};
    return philox_call_with(r, 32, given).integer;
}

static inline double philox_truncated_normal(philox_rng *r, double loc, double scale, double low, double high)
{
    philox_number given[] = {{loc}, {scale}, {low}, {high}};
    return philox_call_with(r, 33, given).real;
}

static inline int64_t philox_truncated_poisson(philox_rng *r, double lam, double low, double high)
{
    philox_number given[] = {{lam}, {low}, {high}};
    return philox_call_with(r, 34, given).integer;
}

static inline double philox_uniform(philox_rng *r, double low, double high)
{
    philox_number given[] = {{low}, {high}};
    return philox_call_with(r, 35, given).real;
}

static inline double philox_vonmises(philox_rng *r, double mu, double kappa)
{
    philox_number given[] = {{mu}, {kappa}};
    return philox_call_with(r, 36, given).real;
}

static inline double philox_wald(philox_rng *r, double mean, double scale)
{
    philox_number given[] = {{mean}, {scale}};
    return philox_call_with(r, 37, given).real;
}

static inline double philox_weibull(philox_rng *r, double a)
{
    philox_number given[] = {{a}};
    return philox_call_with(r, 38, given).real;
}

static inline int64_t philox_zipf(philox_rng *r, double a)
{
    philox_number given[] = {{a}};
    return philox_call_with(r, 39, given).integer;
}

static inline double philox_draw(philox_rng *r, const philox_law *law, int64_t index,
                                 double loc, double scale, double low, double high)
{
    philox_number given[] = {{0}, {low}, {high}, {loc}, {scale}};
    given[0].integer = index;
    return philox_call_with_law(r, 4, law, given).real;
}

static inline int64_t philox_draw_discrete(philox_rng *r, const philox_law *law, int64_t index,
                                           double low, double high)
{
    philox_number given[] = {{0}, {low}, {high}};
    given[0].integer = index;
    return philox_call_with_law(r, 5, law, given).integer;
}
/* End of what is generated. */
/* clang-format on */

#endif

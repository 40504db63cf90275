# FastGenerator's distributions for Cython.
# Add philox_bitgen.get_include() to the C compiler's include path.
from libc.stdint cimport int64_t, uint64_t


cdef extern from "philox_bitgen/samplers.h":
    ctypedef struct philox_keys:
        pass

    ctypedef struct philox_rng:
        pass

    ctypedef struct philox_law:
        pass

    int philox_import() except -1
    int philox_get_keys(object rng, object leading_keys, philox_keys *keys) except -1
    int philox_get_rng(object rng, philox_rng *r) except -1
    int philox_put_rng(object rng, const philox_rng *r) except -1
    int philox_get_law(object tabulated, philox_law *law) except -1


cdef extern from "philox_bitgen/samplers.h" nogil:
    philox_keys philox_add_key(philox_keys keys, uint64_t key)
    philox_rng philox_at(philox_keys keys, uint64_t last_key)
    const char *philox_error(const philox_rng *r)

    double philox_random(philox_rng *r)
    # python -m tools.generate writes what follows.
    int64_t philox_bernoulli(philox_rng *r, double p)
    double philox_beta(philox_rng *r, double a, double b)
    int64_t philox_binomial(philox_rng *r, int64_t n, double p)
    double philox_chisquare(philox_rng *r, double df)
    double philox_exponential(philox_rng *r, double scale)
    double philox_f(philox_rng *r, double dfnum, double dfden)
    double philox_gamma(philox_rng *r, double shape, double scale)
    int64_t philox_geometric(philox_rng *r, double p)
    double philox_gumbel(philox_rng *r, double loc, double scale)
    int64_t philox_hypergeometric(philox_rng *r, int64_t ngood, int64_t nbad, int64_t nsample)
    int64_t philox_integers(philox_rng *r, int64_t low, int64_t high)
    double philox_laplace(philox_rng *r, double loc, double scale)
    double philox_loggamma(philox_rng *r, double shape)
    double philox_logistic(philox_rng *r, double loc, double scale)
    double philox_lognormal(philox_rng *r, double mean, double sigma)
    int64_t philox_logseries(philox_rng *r, double p)
    int64_t philox_negative_binomial(philox_rng *r, double n, double p)
    double philox_noncentral_chisquare(philox_rng *r, double df, double nonc)
    double philox_noncentral_f(philox_rng *r, double dfnum, double dfden, double nonc)
    double philox_normal(philox_rng *r, double loc, double scale)
    double philox_pareto(philox_rng *r, double a)
    int64_t philox_poisson(philox_rng *r, double lam)
    double philox_power(philox_rng *r, double a)
    double philox_rayleigh(philox_rng *r, double scale)
    double philox_standard_cauchy(philox_rng *r)
    double philox_standard_exponential(philox_rng *r)
    double philox_standard_gamma(philox_rng *r, double shape)
    double philox_standard_normal(philox_rng *r)
    double philox_standard_t(philox_rng *r, double df)
    double philox_triangular(philox_rng *r, double left, double mode, double right)
    double philox_truncated_beta(philox_rng *r, double a, double b, double low, double high)
    int64_t philox_truncated_binomial(philox_rng *r, int64_t n, double p, double low, double high)
    double philox_truncated_gamma(
        philox_rng *r, double shape, double scale, double low, double high
    )
    int64_t philox_truncated_negative_binomial(
        philox_rng *r, double n, double p, double low, double high
    )
    double philox_truncated_normal(philox_rng *r, double loc, double scale, double low, double high)
    int64_t philox_truncated_poisson(philox_rng *r, double lam, double low, double high)
    double philox_uniform(philox_rng *r, double low, double high)
    double philox_vonmises(philox_rng *r, double mu, double kappa)
    double philox_wald(philox_rng *r, double mean, double scale)
    double philox_weibull(philox_rng *r, double a)
    int64_t philox_zipf(philox_rng *r, double a)
    double philox_draw(philox_rng *r, const philox_law *law, int64_t index,
                       double loc, double scale, double low, double high)
    int64_t philox_draw_discrete(philox_rng *r, const philox_law *law, int64_t index,
                                 double low, double high)

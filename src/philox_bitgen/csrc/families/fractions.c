#include "families/fractions.h"

RARELY_CALLED vf64 mend_far_normals(vf64 z, vf64 gap, vf64 product)
{
    const vf64 larger_mass = f64_times(f64_plus(f64_abs(gap), 1), 0.5);
    return beyond_body(z, product, f64_div(product, larger_mass));
}

INLINE void finish_bunch(real_row rows[2], size_t index, int vectors)
{
    vf64 gap[BUNCH], product[BUNCH], z[BUNCH];
    FOR_EACH_IN_BUNCH (v, vectors) {
        gap[v] = f64_load(rows[0] + index + v * F64_LANES);
        product[v] = f64_load(rows[1] + index + v * F64_LANES);
    }
    bunch_within_body(gap, product, z, vectors);
    if (UNLIKELY(any_beyond_body(product, vectors))) {
        FOR_EACH_IN_BUNCH (v, vectors) {
            z[v] =
                any_beyond_body(product + v, 1) ? mend_far_normals(z[v], gap[v], product[v]) : z[v];
        }
    }
    FOR_EACH_IN_BUNCH (v, vectors) {
        f64_store(rows[0] + index + v * F64_LANES, z[v]);
    }
}

void finish_normals(real_row rows[2], size_t count)
{
    IN_BUNCHES(count, F64_LANES, finish_bunch, rows);
}

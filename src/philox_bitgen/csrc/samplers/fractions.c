#include "samplers/fractions.h"

RARELY_CALLED vf64 mend_far_lanes(vf64 z, vf64 gap, vf64 product)
{
    const vf64 larger_mass = f64_times(f64_plus(f64_abs(gap), 1), 0.5);
    return beyond_body(z, product, f64_div(product, larger_mass));
}

void finish_normals(real_row rows[2], size_t count)
{
    FOR_EACH_VECTOR (i, count) {
        const vf64 gap = f64_load(rows[0] + i), product = f64_load(rows[1] + i);
        vf64 z = within_body(gap, product);
        if (UNLIKELY(mask_any(f64_below(product, BODY_EDGE)))) {
            z = mend_far_lanes(z, gap, product);
        }
        f64_store(rows[0] + i, z);
    }
}

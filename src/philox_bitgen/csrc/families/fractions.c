#include "families/fractions.h"

INLINE void finish_bunch(real_row rows[2], size_t index, int vectors)
{
    vf64 gap[BUNCH], product[BUNCH], z[BUNCH];
    FOR_EACH_IN_BUNCH (v, vectors) {
        gap[v] = f64_load(rows[0] + index + v * F64_LANES);
        product[v] = f64_load(rows[1] + index + v * F64_LANES);
    }
    normal_bunch(gap, product, z, vectors);
    FOR_EACH_IN_BUNCH (v, vectors) {
        f64_store(rows[0] + index + v * F64_LANES, z[v]);
    }
}

void finish_normals(real_row rows[2], size_t count)
{
    IN_BUNCHES(count, F64_LANES, finish_bunch, rows);
}

INLINE void bunch_of_groups(const uint32_t *words, size_t stride, real_row rows[2], size_t index,
                            int vectors)
{
    vf64 gap[BUNCH], product[BUNCH], z[BUNCH];
    FOR_EACH_IN_BUNCH (v, vectors) {
        const group own = load_group(words, stride, index + v * F64_LANES);
        gap[v] = mass_gap(fraction_of_pair(own.front));
        product[v] = mass_product(fraction_of_pair(own.front));
        f64_store(rows[1] + index + v * F64_LANES, f64_from_bits(own.back));
    }
    normal_bunch(gap, product, z, vectors);
    FOR_EACH_IN_BUNCH (v, vectors) {
        f64_store(rows[0] + index + v * F64_LANES, z[v]);
    }
}

void normals_of_groups(const uint32_t *words, size_t stride, size_t count, real_row rows[2])
{
    IN_BUNCHES(count, F64_LANES, bunch_of_groups, words, stride, rows);
}

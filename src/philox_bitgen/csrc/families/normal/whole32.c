#include "families/normal/whole32.h"

#include "families/normal/central32.h"

INLINE void whole32_bunch(const float_tile *tile, size_t index, int vectors)
{
    const central32_plan whole = {f32_splat(0x1p-33f), f32_splat(0x1p-33f), f32_splat(0x1p-32f)};
    masses32 beside[BUNCH];
    vf32 z[BUNCH];
    FOR_EACH_IN_BUNCH (v, vectors) {
        beside[v] = central32_masses(whole, u32_load(tile->words + index + v * F32_LANES));
    }
    central32_bunch(beside, z, vectors);
    FOR_EACH_IN_BUNCH (v, vectors) {
        put_result32(tile, index + v * F32_LANES, located32(tile, index + v * F32_LANES, z[v]));
    }
}

void put_normals32(float_tile tile) { IN_BUNCHES(tile.count, F32_LANES, whole32_bunch, &tile); }

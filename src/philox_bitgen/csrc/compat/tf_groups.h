/* What TensorFlow's normal and truncated normal share: the transform of a tile of groups. */
#ifndef PHILOX_COMPAT_TF_GROUPS_H
#define PHILOX_COMPAT_TF_GROUPS_H

#include "compat/box_muller.h"
#include "compat/groups.h"

#define TWO_PI 0x1.921fb54442d18p+2

/* Each step gets a loop of its own, so that successive libm calls overlap in the CPU and the
 * compiler can vectorize the rest. */
static void box_muller_floats(groups *values, size_t pairs)
{
    float logs[2 * TILE_GROUPS], angles[2 * TILE_GROUPS];
    for (size_t i = 0; i < pairs; i++) {
        logs[i] = floored_unit(values->words[2 * i]);
        angles[i] = (float)(TWO_PI * unit_from_low_bits(values->words[2 * i + 1], 23));
    }
    for (size_t i = 0; i < pairs; i++) {
        logs[i] = logf(logs[i]);
    }
    for (size_t i = 0; i < pairs; i++) {
        const float sine = sinf(angles[i]), cosine = cosf(angles[i]);
        values->floats[2 * i] = sine;
        values->floats[2 * i + 1] = cosine;
    }
    for (size_t i = 0; i < pairs; i++) {
        const float radius = sqrtf(-2.0f * logs[i]);
        values->floats[2 * i] *= radius;
        values->floats[2 * i + 1] *= radius;
    }
}

static void box_muller_doubles(groups *values, size_t pairs)
{
    for (size_t i = 0; i < pairs; i++) {
        const double unit = unit_from_pair(values->words + 4 * i);
        const double radius = sqrt(-2 * log(unit < BOX_MULLER_FLOOR ? BOX_MULLER_FLOOR : unit));
        const double angle = TWO_PI * unit_from_pair(values->words + 4 * i + 2);
        const double sine = sin(angle), cosine = cos(angle);
        values->doubles[2 * i] = sine * radius;
        values->doubles[2 * i + 1] = cosine * radius;
    }
}

static void box_muller(groups *values, size_t pairs, size_t size)
{
    if (size == sizeof(double)) {
        box_muller_doubles(values, pairs);
    } else {
        box_muller_floats(values, pairs);
    }
}

#endif

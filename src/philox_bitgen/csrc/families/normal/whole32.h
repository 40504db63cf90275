/* The whole normal distribution on float32 lanes. */
#ifndef PHILOX_NORMAL_WHOLE32_H
#define PHILOX_NORMAL_WHOLE32_H

#include "frames/floats.h"

#define put_normals32 BACKEND_SYMBOL(put_normals32)
/* The tile's parameters are loc and scale. Over all words, a standard value z is off by at most
 * 5.2e-7 max(1, |z|). */
void put_normals32(float_tile tile);

#endif

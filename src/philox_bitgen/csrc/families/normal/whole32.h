/* The whole normal distribution on float32 lanes. */
#ifndef PHILOX_NORMAL_WHOLE32_H
#define PHILOX_NORMAL_WHOLE32_H

#include "frames/floats.h"

#define put_normals32 BACKEND_SYMBOL(put_normals32)
/* The tile's parameters are loc and scale. A standard value z is off by 5.2e-7 max(1, |z|) at most.
 */
void put_normals32(float_tile tile);

#endif

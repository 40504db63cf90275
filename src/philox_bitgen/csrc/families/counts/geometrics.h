/* Geometric quantiles: 1 + floor(log(1 - u) / log(1 - p)). */
#ifndef PHILOX_COUNTS_GEOMETRICS_H
#define PHILOX_COUNTS_GEOMETRICS_H

#include "families/fractions.h"
#include "frames/counts.h"

#define GEOMETRIC_ROWS 3

#define put_geometrics BACKEND_SYMBOL(put_geometrics)
/* u is from each value's first two words. The chances of failure need their own digits only where
 * they are below 1/2. The columns must not be in the tile's first GEOMETRIC_ROWS rows. */
SHARED void put_geometrics(real_tile tile, column successes, column failures);

#endif

/* Sums of weights that keep their digits however many there are, the same on every backend. */
#ifndef PHILOX_COUNTS_SUMS_H
#define PHILOX_COUNTS_SUMS_H

#include "math/twofold.h"

/* How many sums run side by side. It is a multiple of every backend's lanes. */
#define STRANDS 8

/* Its total never falls as a weight is added, and a weight of 0 leaves it as it is. */
typedef struct {
    double rounded, lost;
} running_sum;

INLINE void add_weight(running_sum *sum, double weight)
{
    const double next = sum->rounded + weight, gained = next - sum->rounded;
    sum->lost += (sum->rounded - (next - gained)) + (weight - gained);
    sum->rounded = next;
}

INLINE double total_of(running_sum sum) { return sum.rounded + sum.lost; }

/* NaN if it overflows. */
static inline double sum_of(const double *weights, size_t length)
{
    running_sum sum = {0, 0};
    const size_t stranded = length < 4 * STRANDS ? 0 : length - length % STRANDS;
    if (stranded > 0) {
        twofold strands[STRANDS / F64_LANES];
        FOR_EACH_VECTOR (lane, STRANDS) {
            strands[lane / F64_LANES] = twofold_of(0);
        }
        for (size_t start = 0; start < stranded; start += STRANDS) {
            FOR_EACH_VECTOR (lane, STRANDS) {
                const twofold own = strands[lane / F64_LANES];
                const twofold next = exact_sum(own.high, f64_load(weights + start + lane));
                strands[lane / F64_LANES] = (twofold){next.high, f64_add(own.low, next.low)};
            }
        }
        double highs[STRANDS], lows[STRANDS];
        FOR_EACH_VECTOR (lane, STRANDS) {
            f64_store(highs + lane, strands[lane / F64_LANES].high);
            f64_store(lows + lane, strands[lane / F64_LANES].low);
        }
        for (int lane = 0; lane < STRANDS; lane++) {
            add_weight(&sum, highs[lane]);
            sum.lost += lows[lane];
        }
    }
    for (size_t i = stranded; i < length; i++) {
        add_weight(&sum, weights[i]);
    }
    return total_of(sum);
}

#endif

/* A table of laws, as the kernels read it. contract/tables.h checks one, and makes its records.
 *
 * A law is a run of knots, and a piece lies between each knot and the next. A knot is a chance and
 * an x, and both rise. Below 1/2 the chance is the mass up to the knot. From there on it is minus
 * the mass after it, so that it keeps its digits in both tails. A piece with no mass is a gap, and
 * one with no width is an atom. A discrete law has each piece's mass at the piece's end. */
#ifndef PHILOX_LAWS_H
#define PHILOX_LAWS_H

#include <math.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { PHILOX_CHANCE, PHILOX_X, PHILOX_KNOT_FIELDS };
#define PHILOX_BEND_TERMS 4
/* Bounds must leave this many times a law's smallest tail. */
#define PHILOX_LEAST_TAILS 1e6
/* A piece's mass is a difference of rounded chances. From this share of its tail on, it has the
 * digits to weigh a part of the piece against a part of the next. */
#define PHILOX_TRUSTED_SHARE 0x1p-24

typedef struct {
    const double *knots;
    /* For each piece, or NULL if all are straight. With a share s of the piece's mass below it, a
     * value is s + s (1 - s) P(2 s - 1) of the way across. These are the coefficients of P. */
    const double *bends;
    /* Each law has a cell for each equal step of u, and one more. Its upper half is the first piece
     * that ends in or after that step. Its lower half carries if a place past that end is added. */
    const uint64_t *guide;
    uint64_t serial; /* unlike its address, no later table has it */
    bool is_discrete, has_gaps;
} philox_law_table;

typedef struct philox_law_record {
    const philox_law_table *table;
    uint32_t first, median, last; /* knots; `median` is the first with a minus sign */
    uint32_t guide, cells;
    double smallest_tail;
    double low, high;           /* the ends of the support, which may be beyond the knots */
    double safe_low, safe_high; /* any interval that meets this one can be drawn from */
} philox_law_record;

/* The cell that a chance is in, and in the lower half its place there. It rises with the chance.
 * Another thread can make a chance NaN, and that has a cell too. */
static inline uint64_t philox_step_of(const philox_law_record *law, double chance)
{
    const double u = signbit(chance) ? 1 + chance : chance;
    return (uint64_t)(int64_t)((u > 0 && u <= 1 ? u : 0) * UINT32_MAX) * law->cells;
}

typedef enum { PHILOX_CDF, PHILOX_SF, PHILOX_PPF, PHILOX_ISF } philox_law_function;

#endif

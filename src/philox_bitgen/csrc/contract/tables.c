#include "contract/tables.h"

#include <math.h>

#include "base/compiler.h"

/* Few values then need a search, and the guide of a smooth law stays in the first-level cache. */
#define CELLS_PER_PIECE 4
#define FEW_CELLS 6144
#define BULK_CHANCE 0x1p-20

INLINE double chance_at(const philox_law_record *law, size_t knot)
{
    return law->table->knots[PHILOX_KNOT_FIELDS * knot + PHILOX_CHANCE];
}

INLINE double x_at(const philox_law_record *law, size_t knot)
{
    return law->table->knots[PHILOX_KNOT_FIELDS * knot + PHILOX_X];
}

INLINE bool is_upper(double chance) { return signbit(chance); }

INLINE double mass_of(const philox_law_record *law, size_t piece)
{
    const double start = chance_at(law, piece), end = chance_at(law, piece + 1);
    return end - start + (is_upper(end) - is_upper(start));
}

static const char *check_piece(const philox_law_record *law, size_t piece)
{
    const double start = chance_at(law, piece), end = chance_at(law, piece + 1);
    const double x = x_at(law, piece + 1), width = x - x_at(law, piece);
    if (!(end >= -0.5 && end < 0.5) ||
        (is_upper(start) == is_upper(end) ? start > end : is_upper(start))) {
        return "its chances do not rise from 0 to 1";
    }
    if (!(width >= 0 && width <= DBL_MAX)) {
        return "its values do not rise by finite steps";
    }
    if (law->table->is_discrete && !(fabs(x) <= PHILOX_GREATEST_COUNT && x == floor(x))) {
        return "its values are not whole numbers within 1e15 of 0";
    }
    /* Then values rise, and three steps of Newton's method find a chance. */
    const double *bend = law->table->bends ? law->table->bends + PHILOX_BEND_TERMS * piece : NULL;
    if (bend &&
        !(fabs(bend[0]) + 4 * fabs(bend[1]) + 8 * fabs(bend[2]) + 16 * fabs(bend[3]) <= 0.25)) {
        return "a piece bends too much";
    }
    return NULL;
}

/* That is the part between the far tails, if it has no gap or valley. Otherwise there is none. */
static void find_safe_range(philox_law_record *law)
{
    const double far = PHILOX_LEAST_TAILS * law->smallest_tail;
    size_t start = law->first, end = law->last;
    while (start < law->median && chance_at(law, start) < far) {
        start++;
    }
    while (end > law->median && -chance_at(law, end) < far) {
        end--;
    }
    bool is_safe = -chance_at(law, end) >= far;
    for (size_t piece = start - 1; is_safe && piece <= end; piece++) {
        const double tail = fabs(chance_at(law, piece)) + mass_of(law, piece);
        is_safe = mass_of(law, piece) >= 2 * PHILOX_TRUSTED_SHARE * tail &&
                  !(law->table->is_discrete && x_at(law, piece + 1) - x_at(law, piece) > 1);
    }
    law->safe_low = is_safe ? x_at(law, start) : NAN;
    law->safe_high = is_safe ? x_at(law, end) : NAN;
}

const char *philox_complete_record(philox_law_record *law, philox_law_table *table)
{
    const double start = chance_at(law, law->first), end = chance_at(law, law->last);
    if (start != 0 || is_upper(start) || end != 0 || !is_upper(end)) {
        return "its chances do not rise from 0 to 1";
    }
    if (!(law->smallest_tail >= 0x1p-128 && law->smallest_tail <= 1e-12)) {
        return "its smallest tail is not from 2**-128 to 1e-12";
    }
    if (!(law->low <= x_at(law, law->first) && x_at(law, law->last) <= law->high)) {
        return "its values are outside its support";
    }
    size_t bulk = 0;
    law->median = law->first + 1;
    for (size_t piece = law->first; piece < law->last; piece++) {
        const char *problem = check_piece(law, piece);
        if (problem) {
            return problem;
        }
        law->median += !is_upper(chance_at(law, piece + 1));
        bulk += fabs(chance_at(law, piece)) > BULK_CHANCE;
        table->has_gaps |= mass_of(law, piece) == 0;
    }
    const size_t few = smaller(CELLS_PER_PIECE * (size_t)(law->last - law->first), FEW_CELLS);
    law->cells = (uint32_t)(2 * bulk > few ? 2 * bulk : few);
    find_safe_range(law);
    return NULL;
}

void philox_write_guide(const philox_law_record *law, uint64_t *guide)
{
    uint64_t *cells = guide + law->guide, cell = 0, piece = law->first;
    for (; piece + 1 < law->last; piece++) {
        const uint64_t end = philox_step_of(law, chance_at(law, piece + 1));
        for (; cell <= end >> 32; cell++) {
            cells[cell] = piece << 32 | (cell == end >> 32 ? ~end & UINT32_MAX : 0);
        }
    }
    for (; cell <= law->cells; cell++) {
        cells[cell] = piece << 32;
    }
}

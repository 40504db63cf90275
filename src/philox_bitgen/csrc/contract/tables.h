/* Check a table of laws once, and make what the kernels need besides. After that they trust it. */
#ifndef PHILOX_TABLES_H
#define PHILOX_TABLES_H

#include "base/laws.h"

/* With so many, the numbers of knots and of cells fit 32 bits. */
#define PHILOX_MOST_KNOTS (1 << 28)
/* Whole numbers up to here convert to integers on every backend. */
#define PHILOX_GREATEST_COUNT 1e15

/* The record must have its table, `first`, `last`, `smallest_tail`, `low` and `high`. Fill in the
 * rest but `guide`, and note any gap in the table. Return NULL, or what is wrong with the law. */
const char *philox_complete_record(philox_law_record *law, philox_law_table *table);

/* Write the law's part of the table's guide. */
void philox_write_guide(const philox_law_record *law, uint64_t *guide);

#endif

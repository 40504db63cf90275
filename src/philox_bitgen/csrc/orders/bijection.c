#include "orders/bijection.h"

#include "base/compiler.h"

/* Two places stay in one line throughout with a chance of about side^(-ROUNDS / 2). Even with the
 * shortest sides, of 128, it would take some 2^60 items to see that. */
#define ROUNDS 12
/* A 32-bit hash covers more rows than this unevenly, and further rounds smooth that out. */
#define MOST_EVEN_ROWS (UINT32_C(1) << 28)
#define MORE_ROUNDS 20

void philox_bijection_init(philox_network *network, const philox_kernels *kernels, uint64_t length,
                           uint64_t key, uint64_t substream)
{
    int bits = 0;
    while ((length - 1) >> bits != 0) {
        bits++;
    }
    network->last_cell = length - 1;
    network->column_bits = bits == 63 ? 32 : bits / 2;
    network->rows = (uint32_t)((length - 1) >> network->column_bits) + 1;
    network->rounds = network->rows <= MOST_EVEN_ROWS ? ROUNDS : MORE_ROUNDS;
    kernels->consecutive_blocks(key, (philox_uint128){0, substream}, network->blocks, 1,
                                (philox_span){0});
}

/* The last row reaches beyond the length. A cell that lands there goes through again. */
static void walk_cycles(const philox_network *network, const philox_kernels *kernels,
                        uint64_t *cells, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        while (UNLIKELY(cells[i] > network->last_cell)) {
            kernels->encipher(network, cells + i, 1);
        }
    }
}

void philox_bijection_apply(const philox_network *network, const philox_kernels *kernels,
                            uint64_t *places, size_t count)
{
    for (size_t start = 0; start < count; start += PHILOX_NETWORK_CELLS) {
        const size_t taken = smaller(count - start, PHILOX_NETWORK_CELLS);
        if (kernels->encipher(network, places + start, taken)) {
            walk_cycles(network, kernels, places + start, taken);
        }
    }
}

void philox_bijection_read(const philox_network *network, const philox_kernels *kernels,
                           uint64_t first, uint64_t *items, size_t count)
{
    for (size_t start = 0; start < count; start += PHILOX_NETWORK_CELLS) {
        const size_t taken = smaller(count - start, PHILOX_NETWORK_CELLS);
        if (kernels->encipher_range(network, first + start, items + start, taken)) {
            walk_cycles(network, kernels, items + start, taken);
        }
    }
}

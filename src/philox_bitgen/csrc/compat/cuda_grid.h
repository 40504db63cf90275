/* Lay a sampler's values out as PyTorch does on a GPU.
 *
 * Each of the GPU's threads has a substream. The tensor is cut into stripes, with one element for
 * each thread, and a thread deals the values of one block to its element of successive stripes.
 * So values that share a block lie far apart, and work is counted in blocks: every thread's first,
 * then every thread's second, and so on. */
#ifndef PHILOX_CUDA_GRID_H
#define PHILOX_CUDA_GRID_H

#include "base/compiler.h"
#include "contract/descriptor.h"

#define PHILOX_GRID_TILE_BLOCKS (8 * PHILOX_BATCH_BLOCKS)

typedef struct {
    uint64_t key, block; /* where each thread starts in its substream */
    size_t threads, elements;
    bool has_pairs; /* a value needs its neighbour's words too */
} philox_grid;

/* It can be cast to its source. */
typedef struct {
    philox_source source;
    philox_grid grid;
    const philox_kernels *kernels;
    size_t first_block;
    const uint32_t *next_words;
    CACHE_ALIGNED uint32_t words[4 * PHILOX_GRID_TILE_BLOCKS];
    uint64_t values[4 * PHILOX_GRID_TILE_BLOCKS];
} philox_grid_reader;

void philox_grid_open(philox_grid_reader *reader, const philox_kernels *kernels,
                      const philox_grid *grid, size_t first_block);
/* The job's source is a grid's reader, its `out` is the whole tensor, and it counts blocks. The
 * kernel takes one or two words for a value, and reads past none but the last block. */
void philox_grid_run(const philox_loop *loop, const philox_job *job);

#endif

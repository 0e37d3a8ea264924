/* The large net's arithmetic. It is in whole numbers, so every build gives the same answer. */
#pragma once

#include "halves.h"
#include "inputs.h"

enum {
    MOST_LAYERS = 6, /* hidden ones */
    MOST_WEIGHTS = 1 << 20,
    WIDEST = 1024,
    OUTPUTS = 16,
    PADDED_INPUTS = (INPUTS + 15) / 16 * 16,
};

/* Takes the weights of this many hidden layers and the outputs from `halves`. A net with fewer
   inputs than INPUTS ignores the last. */
void load_layers(Halves *halves, uint32_t inputs, uint32_t hidden, const uint32_t *units);

/* No two values of an input may lie 16 apart, or their difference would not fit. The inputs are
   left at zero for the next position, since WebAssembly is slow to clear a block of memory. */
void run_layers(float *inputs, float *outputs);

/* Dice for rollouts and training. They have nothing to do with the dice of a real game. */
#pragma once

#include <stdint.h>

/* Neighbouring seeds give unrelated runs. */
static inline uint64_t random_bits(uint64_t *state) {
    uint64_t mixed = *state += 0x9e3779b97f4a7c15u;
    mixed = (mixed ^ mixed >> 30) * 0xbf58476d1ce4e5b9u;
    return (mixed ^ mixed >> 27) * 0x94d049bb133111ebu;
}

/* From 0 up to but not including 1. */
static inline float uniform(uint64_t *state) {
    return (float)(random_bits(state) >> 40) * 0x1p-24f;
}

static inline int below(uint64_t *state, int limit) {
    return (int)(uniform(state) * (float)limit) % limit;
}

/* From chances to equities with the cube, for money and matches alike. */
#pragma once

#include "net.h"

/* Level n is the present cube doubled n times. */
enum { LEVELS = 6, SEARCHED_LEVELS = 3 };

/* Python works this out from the score, so the kernel needs no match equity table. */
typedef struct {
    float win[2][LEVELS][LOSS]; /* for each player: what it gains, which the other loses */
    uint32_t may_double[2];     /* bit n: at level n, if it has the cube */
} Stakes;

/* Where the cube may be during a search: CENTRED, CENTRED_JACOBY, or owned at some level. */
enum { STATES = OWNED + 2 * SEARCHED_LEVELS };

static inline int owned_by(int player, int level) { return OWNED + 2 * level + player; }

static inline int level_of(int state) { return state < OWNED ? 0 : (state - OWNED) / 2; }

/* A position's worth to `player`, who is about to roll. */
typedef struct {
    float chances[OUTCOMES];
    float equity[STATES];
} Value;

static inline Value to_other_side(const Value *value) {
    Value other;
    for (int n = 0; n < OUTCOMES; n++) other.chances[n] = value->chances[(n + LOSS) % OUTCOMES];
    for (int n = 0; n < STATES; n++) other.equity[n] = -value->equity[n];
    return other;
}

static inline void add_value(Value *sum, float weight, const Value *value) {
    for (int n = 0; n < OUTCOMES; n++) sum->chances[n] += weight * value->chances[n];
    for (int n = 0; n < STATES; n++) sum->equity[n] += weight * value->equity[n];
}

float cubeless_equity(const Stakes *stakes, int player, const float *chances);

/* For each state, the equities with a dead cube and with one that is always turned just in time. */
void cube_bounds(const Stakes *stakes, int player, const float *chances, float *dead, float *live);

/* Janowski's blend of the two, if the player does not double now. */
void value_of(const Stakes *stakes, int player, const Estimate *estimate, Value *value);

/* Lets the player double where that is better by the value that is `known` to it. */
void decide_cube(const Stakes *stakes, int player, const Value *known, Value *value);

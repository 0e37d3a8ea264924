/* What the nets see of a position. Trained weights survive only inputs added at the end. */
#pragma once

#include "prospects.h"

enum {
    PLACE_INPUTS = 4 * 24 + 8, /* for each side: how many checkers are where */
    PLAIN_INPUTS = 2 * PLACE_INPUTS,
    TRAITS = 22, /* for each side: what a player would count */
    RACE_INPUTS = PLAIN_INPUTS + 2 * TRAITS,
    PROSPECT_INPUTS = RACE_INPUTS + 8,
    INPUTS = PROSPECT_INPUTS + 2 * PROSPECTS,
};

/* Each of these writes into inputs that are zero so far. */

/* The inputs for `count` checkers on one place of side 0 (the mover) or side 1. */
void add_place(float *inputs, int side, int place, int count);

/* All inputs of an unfinished game. */
void list_inputs(const Board *board, float *inputs);

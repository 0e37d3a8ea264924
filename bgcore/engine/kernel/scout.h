/* The small net that shortlists plays for the large one. */
#pragma once

#include "board.h"
#include "halves.h"

enum { SCOUT_UNITS = 64 };

void load_scout(const Halves *halves);

/* How promising each result is for the side that played from `board`, as log odds. */
void scout(const Board *board, const Board *results, int count, float *promise);

/* The small net that shortlists plays for the large one. */
#pragma once

#include "board.h"
#include "halves.h"

enum { SCOUT_UNITS = 64 };

void load_scout(const Halves *halves);

/* What all plays from one board start from. */
typedef struct {
    _Alignas(16) int16_t sums[SCOUT_UNITS];
} Unmoved;

void scout_unmoved(const Board *board, Unmoved *unmoved);

/* How promising a result is for the side that played from `board`, as log odds. */
float scout(const Board *board, const Unmoved *unmoved, const Board *result);

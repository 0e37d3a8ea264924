/* The small net that shortlists plays for the large one. */
#pragma once

#include "board.h"
#include "halves.h"

enum { SCOUT_UNITS = 64, SCOUT_VECTORS = SCOUT_UNITS / LANES };

typedef Shorts Row[SCOUT_VECTORS];

void load_scout(const Halves *halves);

/* What all plays from one board start from. */
typedef struct {
    _Alignas(16) int16_t sums[SCOUT_UNITS];
} Unmoved;

void scout_unmoved(const Board *board, Unmoved *unmoved);

/* How promising a result is for the side that played from `board`, as log odds. */
float scout(const Board *board, const Unmoved *unmoved, const Board *result);

/* The same step by step, as plays are listed: the first layer is `sums - lost + gained`. */
typedef struct {
    const Shorts *sums, *lost, *gained;
} Trail;

/* Before the first step. It holds until the next call. */
Trail trail_from(const Board *board);

/* Writes the first layer. */
void add_up(Trail trail, Row sums);

/* A step from `board`, whose first layer is `sums`. A hit or a right to hit that it earns is
   written to `spare`. */
Trail trail_after(const Row sums, const Board *board, int source, int target, bool hits, bool earns,
                  Row spare);

float promise_of(Trail trail);

/* The one-sided bear-off table: how many rolls a side needs. Entries are made when first used. */
#pragma once

#include "board.h"

/* Both sides have all their checkers home, and it is a plain race to be off first. */
static inline bool is_bear_off(const Board *board) {
    return !(board->mover.at[RULES] & (HAS_ACEY_DEUCEY | PAYS_BY_CHECKER)) &&
           (occupied(&board->mover) | occupied(&board->opponent)) <= HOME_POINTS;
}

/* How many rolls a side that is all home needs on average. */
float mean_rolls(const Side *side);

/* The mover's chance to be off first, if both play for the fewest rolls on average. */
float bear_off_chance(const Board *board);

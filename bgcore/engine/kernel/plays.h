/* Move generation: a copy of bgcore/rules/steps.py, which the tests hold it equal to. */
#pragma once

#include "board.h"

/* Four steps from fifteen different places, with room to spare. */
enum { MOST_PLAYS = 4096 };

/* Writes each distinct result, turned so that the other side is the mover, and counts them.
   A roll that cannot be played has one result: nothing has moved. */
int list_plays(const Board *board, uint32_t rules, int die, int other_die, Board *results);

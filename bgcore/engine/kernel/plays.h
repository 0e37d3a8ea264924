/* Move generation: a copy of bgcore/rules/steps.py, which the tests hold it equal to. */
#pragma once

#include "board.h"

/* Four steps from fifteen different places, with room to spare. */
enum { MOST_PLAYS = 4096 };

typedef struct {
    int count;
    bool whole; /* all the dice are played */
} Plays;

/* Writes each distinct result, turned so that the other side is the mover.
   A roll that cannot be played has one result: nothing has moved. */
Plays list_plays(const Board *board, int die, int other_die, Board *results);

/* The same, with the scout's opinion of each. */
Plays scout_plays(const Board *board, int die, int other_die, Board *results, float *promise);

/* The plays for many threads at once, at the price of some results coming twice. It counts them
   all, and writes those that there is room for. */
Plays list_with_repeats(const Board *board, int die, int other_die, Board *results, int room);

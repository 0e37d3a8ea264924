/* Inputs that say what a side's next roll may bring. They are estimates from bit masks: listing
   the plays of every roll would cost more than the net itself. */
#pragma once

#include "board.h"

enum { KINDS_OF_ROLL = 13, POINTS_AHEAD = 8, PROSPECTS = KINDS_OF_ROLL + 2 * 6 + POINTS_AHEAD + 1 };

/* For a side that is still in contact. */
void list_prospects(const Side *own, const Side *other, float *inputs);

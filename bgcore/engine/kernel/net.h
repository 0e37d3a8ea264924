/* What the large net makes of a position. */
#pragma once

#include "board.h"

/* A game's ends for the mover: it wins single, gammon or backgammon, or loses the same.
   Where the loser pays by the checker, the three levels stand for 1, 5 and 15 checkers, and any
   other payment is the blend of two of them that has its mean. */
enum { SINGLE, GAMMON, BACKGAMMON, LOSS, OUTCOMES = 2 * LOSS };

/* Who may double next, from the mover's side. */
enum { CENTRED, CENTRED_JACOBY, OWNED, UNAVAILABLE, HOLDINGS };

enum { FEW = 1, SOME = 5, ALL = CHECKERS };

/* How far off the net expects to be: beside another play of the roll, and in the equity itself. */
enum { BETWEEN_PLAYS, IN_EQUITY, DOUBTS };

typedef struct {
    float chances[OUTCOMES];
    float life[HOLDINGS]; /* of the cube: 0 is dead, 1 is doubled at the perfect moment */
    float doubt[DOUBTS];  /* the logarithm of a multiple of the usual error */
} Estimate;

/* Reads a weights file (see docs/engine.md). Gives false, and leaves no net, if it is damaged. */
bool load_nets(const uint8_t *file, uint32_t size);
bool nets_loaded(void);

/* Bit n is set if outcome n can still happen. */
uint32_t possible_outcomes(const Board *board);

/* The mover is about to roll. The game may be over. The pointer holds until the next call. */
const Estimate *estimate(const Board *board);

/* The same from the large net's outputs, which a finished game does not need. */
void estimate_from(const Board *board, const float *outputs, Estimate *found);

/* Differs for each net that is loaded. As a part of every key, it empties a cache. */
extern uint64_t salt;

/* How often the large net has run. */
extern uint32_t evaluations;

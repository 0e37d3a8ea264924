/* Plays a position out once, with the luck taken out of the result. */
#pragma once

#include "search.h"

enum { MOST_TRIAL_PLIES = 2 };

/* A game under way. It holds all that is needed to go on with it in another call. */
typedef struct {
    Board board;
    uint64_t dice;
    /* So far, for player 0. At the end they are right on average, but may be out of range. */
    float chances[OUTCOMES], equity;
    uint16_t turns;
    uint8_t player;    /* who is about to roll */
    uint8_t state;     /* of the cube, with its present value as level 0 */
    uint8_t doublings; /* of the search's stakes */
    uint8_t may_double, play_plies, cube_plies, beavers, over;
    uint8_t unused[2];
} Trial;

/* Plays on until the trial is over, or until the large net has run `most_evaluations` times in
   all. Where it pauses changes nothing. A search with a tail cuts it off after that many turns. */
void play_trial(Search search, Trial *trial, uint32_t most_evaluations);

/* Doubles the stakes, and gives the cube to the taker. */
void take_cube(Search *search, int taker);

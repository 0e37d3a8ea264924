/* Looks ahead over all rolls, with a cube decision at every ply. */
#pragma once

#include "cube.h"

enum { CUBELESS = STATES, MOST_SHORTLISTED = 8 };

/* As a shortlist: the scout is left out, and the play is simply the one with the best equity. */
enum { EVERY_PLAY = 255 };

typedef struct {
    uint32_t state;     /* plays are chosen for this state of the cube, or CUBELESS */
    uint32_t shortlist; /* the large net judges at most this many plays of a roll, */
    float margin;       /* and only those that the scout puts this near its best */
    uint32_t tail;      /* past its last ply, each line is followed for this many more rolls */
    float fade;         /* and each of them counts this much less than the one before */
    Stakes stakes;
} Search;

/* Where a turn ends: the side about to roll is the board's mover. */
typedef struct {
    Board board;
    bool again; /* that is the side that has just played */
    /* The play suits the search's state of the cube. In each other state, the bare net would gain
       this much by another. Without it, their equities would pay for errors that nobody makes. */
    float forgone[STATES];
} Next;

static inline bool is_acey_deucey(const Board *board, int die, int other) {
    return board->mover.at[RULES] & HAS_ACEY_DEUCEY && die + other == 3;
}

/* Where this result of a roll leaves the turn. After a 1-2 or a `named` double that is played
   `whole`, the same side goes on. */
static inline Next next_after(const Board *result, int die, int other, bool named, bool whole) {
    bool earned = whole && (named || is_acey_deucey(result, die, other));
    bool again = earned && !has_won(&result->opponent);
    return (Next){.board = again ? flipped(result) : *result, .again = again};
}

/* The cubeless equity of `player`, who has played, from the chances of the side about to roll. */
static inline float played_equity(const Stakes *stakes, int player, bool again,
                                  const float *chances) {
    float equity = cubeless_equity(stakes, again ? player : !player, chances);
    return again ? equity : -equity;
}

/* The state of the dice for tails. It follows from the rolls that lead to a line, so a search
   gives the same when its first rolls are searched apart. */
extern uint64_t tail_dice;

static inline uint64_t dice_after(uint64_t dice, int die, int other) {
    return dice * 67 + (uint64_t)(die > other ? 8 * die + other : 8 * other + die);
}

/* The turn that the bare net likes best. For an acey-deucey that includes the named double. */
Next best_turn(const Search *search, const Board *board, int player, int die, int other);

/* The same where this many plies follow. Beside them a longer shortlist costs next to nothing. */
Next turn_before(const Search *search, const Board *board, int player, int die, int other,
                 int plies);

/* The same for a throw of these dice. */
Next thrown_turn(const Search *search, const Board *board, int player, uint64_t *dice);

/* The best way to play this named double, or with die 0 the best of all six. */
Next best_named(const Search *search, const Board *board, int player, int die);

/* The value of a turn to `player`, who has made it, after the next cube action. */
void look_past(const Search *search, const Next *next, int player, int plies, Value *value);

/* Writes the indexes of the plays that make the shortlist, best first, and counts them. */
int most_promising(const Search *search, const float *promise, int count, int *chosen);

/* The value of `board` to `player`, who is about to roll and does not double first. */
void look_ahead(const Search *search, const Board *board, int player, int plies, Value *value);

/* The same after that player's best cube action. */
void look_ahead_with_cube(const Search *search, const Board *board, int player, int plies,
                          Value *value);

/* One turn at a time, for duels between bare nets. */

#include "kernel.h"
#include "search.h"

/* Plays a roll. Gives 1 if the same side is to roll again, and else -1. */
EXPORTED int32_t bg_turn(const Search *search, Board *board, int32_t die, int32_t other) {
    Next next = best_turn(search, board, 0, die, other);
    *board = next.board;
    return next.again ? 1 : -1;
}

/* The cubeless equity of the side about to roll. */
EXPORTED float bg_equity(const Search *search, const Board *board, int32_t plies) {
    Value value;
    look_ahead(search, board, 0, plies, &value);
    return cubeless_equity(&search->stakes, 0, value.chances);
}

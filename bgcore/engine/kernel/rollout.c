#include "rollout.h"

#include "random.h"

enum { LONGEST_TRIAL = 1000 };

/* A game's result less the luck of every roll equals the first estimate plus, for each later
   position, what one ply of search adds to the bare net. That sum is what is kept here. */
float roll_out(Search search, Board board, bool may_double_first, uint64_t seed, float *chances) {
    float equity = 0;
    int player = 0;
    Value bare = {0}, searched;
    for (int n = 0; n < OUTCOMES; n++) chances[n] = 0;
    for (int turn = 0; turn < LONGEST_TRIAL; turn++) {
        uint32_t state = search.state;
        if (turn) look_ahead_with_cube(&search, &board, player, 0, &bare);
        look_ahead(&search, &board, player, 1, &searched);
        Value decided = searched;
        bool over = has_won(&board.opponent);
        if (!over && (turn || may_double_first)) decide_cube(&search.stakes, player, &decided);
        float value = decided.equity[state];
        if (value > searched.equity[state]) {
            search.state = (uint32_t)owned_by(!player, level_of((int)state) + 1);
            over = searched.equity[search.state] > value;
            if (!over) {
                /* Plays are chosen for the cube as it now stands. */
                look_ahead(&search, &board, player, 1, &searched);
                value = searched.equity[search.state];
            }
        }
        equity += (player ? -1.0f : 1.0f) * (value - bare.equity[state]);
        for (int n = 0; n < OUTCOMES; n++)
            chances[(n + player * LOSS) % OUTCOMES] += searched.chances[n] - bare.chances[n];
        if (over) break;
        int die = 1 + below(&seed, 6), other_die = 1 + below(&seed, 6);
        Next next = best_turn(&search, &board, player, die > other_die ? die : other_die,
                              die > other_die ? other_die : die);
        board = next.board;
        player ^= !next.again;
    }
    return equity;
}

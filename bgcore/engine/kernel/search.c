#include "search.h"

#include "plays.h"

int shortlist(const Search *search, const Board *board, const Board *results, int count, int *chosen) {
    static float promise[MOST_PLAYS];
    chosen[0] = 0;
    if (count == 1) return 1;
    scout(board, results, count, promise);
    int kept = 1, most = (int)search->shortlist;
    for (int n = 1; n < count; n++) {
        if (kept == most && promise[n] <= promise[chosen[kept - 1]]) continue;
        int at = kept < most ? kept++ : kept - 1;
        for (; at && promise[n] > promise[chosen[at - 1]]; at--) chosen[at] = chosen[at - 1];
        chosen[at] = n;
    }
    while (promise[chosen[kept - 1]] < promise[chosen[0]] - search->margin) kept--;
    return kept;
}

/* The result of the play that the bare net likes best. */
static Board best_play(const Search *search, const Board *board, int player, int high, int low) {
    /* Used up before the search goes deeper, so all plies share it. */
    static Board results[MOST_PLAYS];
    int chosen[MOST_SHORTLISTED], best = 0;
    int count = shortlist(search, board, results, list_plays(board, search->rules, high, low, results), chosen);
    float least = 0;
    for (int n = 0; count > 1 && n < count; n++) {
        const Board *result = &results[chosen[n]];
        float equity;
        if (search->state == CUBELESS) {
            equity = cubeless_equity(&search->stakes, !player, estimate(result)->chances);
        } else {
            Value value;
            look_ahead_with_cube(search, result, !player, 0, &value);
            /* Where all plays lead to a pass, the best is the one that would do best without it. */
            equity = value.equity[search->state] + 0.05f * cubeless_equity(&search->stakes, !player, value.chances);
        }
        if (!n || equity < least) least = equity, best = n;
    }
    return results[chosen[best]];
}

void look_ahead(const Search *search, const Board *board, int player, int plies, Value *value) {
    if (!plies || has_won(&board->opponent)) {
        value_of(&search->stakes, player, estimate(board), value);
        return;
    }
    Value sum = {0}, reply;
    for (int high = 1; high <= 6; high++)
        for (int low = 1; low <= high; low++) {
            Board result = best_play(search, board, player, high, low);
            look_ahead_with_cube(search, &result, !player, plies - 1, &reply);
            float ways = high == low ? 1 : 2;
            for (int n = 0; n < OUTCOMES; n++) sum.chances[n] += ways * reply.chances[(n + LOSS) % OUTCOMES];
            for (int n = 0; n < STATES; n++) sum.equity[n] -= ways * reply.equity[n];
        }
    for (int n = 0; n < OUTCOMES; n++) value->chances[n] = sum.chances[n] / 36;
    for (int n = 0; n < STATES; n++) value->equity[n] = sum.equity[n] / 36;
}

void look_ahead_with_cube(const Search *search, const Board *board, int player, int plies, Value *value) {
    look_ahead(search, board, player, plies, value);
    if (!has_won(&board->opponent)) decide_cube(&search->stakes, player, value);
}

#include "search.h"

#include "plays.h"
#include "random.h"
#include "scout.h"

uint64_t tail_dice;

int most_promising(const Search *search, const float *promise, int count, int *chosen) {
    chosen[0] = 0;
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

/* The plays of a roll that the large net judges. */
typedef struct {
    uint64_t key;
    int count;
    bool whole;
    Board results[MOST_SHORTLISTED];
} Shortlist;

/* Shortlists do not depend on the stakes, so a search at another score finds them here. */
static Shortlist shortlists[1 << 12];

static const Shortlist *shortlist(const Search *search, const Board *board, int high, int low) {
    static Board results[MOST_PLAYS];
    static float promise[MOST_PLAYS];
    uint32_t margin;
    __builtin_memcpy(&margin, &search->margin, sizeof margin);
    uint64_t asked = (uint64_t)margin << 12 | search->shortlist << 6 | (uint32_t)(high << 3 | low);
    uint64_t key = fingerprint(board) + salt + asked * 0xd6e8feb86659fd93u;
    Shortlist *list = &shortlists[key >> 52];
    if (list->key == key) return list;
    Plays plays = list_plays(board, high, low, results);
    if (plays.count > 1) {
        Unmoved unmoved;
        scout_unmoved(board, &unmoved);
        for (int n = 0; n < plays.count; n++) promise[n] = scout(board, &unmoved, &results[n]);
    }
    int chosen[MOST_SHORTLISTED];
    list->key = key;
    list->whole = plays.whole;
    list->count = most_promising(search, promise, plays.count, chosen);
    for (int n = 0; n < list->count; n++) list->results[n] = results[chosen[n]];
    return list;
}

void look_past(const Search *search, const Next *next, int player, int plies, Value *value) {
    if (next->again) {
        look_ahead_with_cube(search, &next->board, player, plies, value);
        return;
    }
    Value theirs;
    look_ahead_with_cube(search, &next->board, !player, plies, &theirs);
    *value = to_other_side(&theirs);
}

static float bare_equity(const Search *search, const Next *next, int player) {
    if (search->state == CUBELESS)
        return played_equity(&search->stakes, player, next->again, estimate(&next->board)->chances);
    Value value;
    look_past(search, next, player, 0, &value);
    /* Where all plays lead to a pass, the best is the one that would do best without the cube. */
    return value.equity[search->state] +
           0.05f * cubeless_equity(&search->stakes, player, value.chances);
}

static Next best_play(const Search *search, const Board *board, int player, int high, int low,
                      bool named) {
    const Shortlist *list = shortlist(search, board, high, low);
    bool acey_deucey = is_acey_deucey(board, high, low);
    /* Naming a double makes more shortlists, which may take this one's place. */
    Shortlist kept;
    if (acey_deucey) kept = *list, list = &kept;
    int count = list->count;
    Next best = {0};
    for (int n = 0; n < count; n++) {
        Next next = next_after(&list->results[n], high, low, named, list->whole);
        if (next.again && acey_deucey) next = best_named(search, &next.board, player, 0);
        else if (count > 1 || named) next.equity = bare_equity(search, &next, player);
        if (!n || next.equity > best.equity) best = next;
    }
    return best;
}

Next best_turn(const Search *search, const Board *board, int player, int die, int other) {
    int high = die > other ? die : other, low = die > other ? other : die;
    return best_play(search, board, player, high, low, false);
}

Next turn_before(const Search *search, const Board *board, int player, int die, int other,
                 int plies) {
    if (!plies) return best_turn(search, board, player, die, other);
    Search thorough = *search;
    thorough.shortlist = MOST_SHORTLISTED;
    thorough.margin *= 2;
    return best_turn(&thorough, board, player, die, other);
}

Next thrown_turn(const Search *search, const Board *board, int player, uint64_t *dice) {
    int die = 1 + below(dice, 6), other = 1 + below(dice, 6);
    return best_turn(search, board, player, die, other);
}

Next best_named(const Search *search, const Board *board, int player, int die) {
    Next best = best_play(search, board, player, die ? die : 6, die ? die : 6, true);
    for (int other = 5; !die && other; other--) {
        Next next = best_play(search, board, player, other, other, true);
        if (next.equity > best.equity) best = next;
    }
    return best;
}

void look_ahead(const Search *search, const Board *board, int player, int plies, Value *value) {
    if (!plies || has_won(&board->opponent)) {
        value_of(&search->stakes, player, estimate(board), value);
        return;
    }
    Value sum = {0}, after;
    uint64_t dice = tail_dice;
    for (int high = 1; high <= 6; high++)
        for (int low = 1; low <= high; low++) {
            Next next = turn_before(search, board, player, high, low, plies - 1);
            tail_dice = dice_after(dice, high, low);
            look_past(search, &next, player, plies - 1, &after);
            add_value(&sum, high == low ? 1 : 2, &after);
        }
    tail_dice = dice;
    for (int n = 0; n < OUTCOMES; n++) value->chances[n] = sum.chances[n] / 36;
    for (int n = 0; n < STATES; n++) value->equity[n] = sum.equity[n] / 36;
}

/* Throws one roll, and adds what a ply of search then changes in the bare net's opinion. That
   holds no luck, and over the hundreds of lines of a search it makes a short rollout. */
static void add_tail(const Search *search, const Board *board, int player, Value *value) {
    Search onward = *search;
    Value deep, bare;
    onward.tail--;
    Next next = thrown_turn(search, board, player, &tail_dice);
    look_past(&onward, &next, player, 1, &deep);
    look_past(&onward, &next, player, 0, &bare);
    add_value(&deep, -1, &bare);
    add_value(value, search->fade, &deep);
}

void look_ahead_with_cube(const Search *search, const Board *board, int player, int plies,
                          Value *value) {
    look_ahead(search, board, player, plies, value);
    if (has_won(&board->opponent)) return;
    /* A player who saw the tail would know the next dice. */
    Value known = *value;
    if (plies == 1 && search->tail) add_tail(search, board, player, value);
    decide_cube(&search->stakes, player, &known, value);
}

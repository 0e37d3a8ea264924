#include "rollout.h"

#include "plays.h"
#include "random.h"

enum { LONGEST_TRIAL = 1000 };

typedef enum { NO_DOUBLE, TAKE, BEAVER, PASS } CubeAction;

/* Each ply of search looks at so many of the best plays, of those this near to the best. */
static const struct {
    uint32_t keep;
    float within;
} STAGES[MOST_TRIAL_PLIES] = {{MOST_SHORTLISTED, 0.13f}, {3, 0.04f}};

/* A cube decision gets its second ply when it is this near to another verdict. */
static const float CLOSE_CUBE = 0.1f;

/* A search holds only a few levels of the cube, so a cube that is taken becomes the lowest. */
void take_cube(Search *search, int taker) {
    Stakes *stakes = &search->stakes;
    for (int player = 0; player < 2; player++) {
        for (int level = 0; level < LEVELS - 1; level++)
            for (int n = 0; n < LOSS; n++)
                stakes->win[player][level][n] = stakes->win[player][level + 1][n];
        /* A cube that is alive at the top level stays so, or take points would shift. */
        if (stakes->may_double[player] >> (LEVELS - 1))
            for (int n = 0; n < LOSS; n++) stakes->win[player][LEVELS - 1][n] *= 2;
        else stakes->may_double[player] >>= 1;
    }
    search->state = (uint32_t)owned_by(taker, 0);
}

/* What margins are measured in: a single game at the present stakes, or five checkers. */
static float unit(const Stakes *stakes, const Board *board) {
    int result = board->mover.at[RULES] & PAYS_BY_CHECKER ? GAMMON : SINGLE;
    return (stakes->win[0][0][result] + stakes->win[1][0][result]) / 2;
}

static float turn_equity(const Search *search, const Next *next, int player, int plies) {
    Value value;
    look_past(search, next, player, plies, &value);
    /* Where all plays lead to a pass, the best is the one that would do best without the cube. */
    return value.equity[search->state] +
           0.05f * cubeless_equity(&search->stakes, player, value.chances);
}

static Next searched_turn(const Search *search, const Trial *trial, int die, int other) {
    static Board results[MOST_PLAYS];
    static Next turns[MOST_PLAYS];
    static float equities[MOST_PLAYS];
    int player = trial->player;
    Plays plays = list_plays(&trial->board, die, other, results);
    int count = plays.count;
    for (int n = 0; n < count; n++) {
        turns[n] = next_after(&results[n], die, other, false, plays.whole);
        if (turns[n].again) turns[n] = best_named(search, &turns[n].board, player, 0);
    }
    for (int plies = 0; count > 1; plies++) {
        for (int n = 0; n < count; n++) equities[n] = turn_equity(search, &turns[n], player, plies);
        Search sieve = {.shortlist = 1};
        if (plies < trial->play_plies) {
            sieve.shortlist = STAGES[plies].keep;
            sieve.margin = STAGES[plies].within * unit(&search->stakes, &trial->board);
        }
        int chosen[MOST_SHORTLISTED];
        Next kept[MOST_SHORTLISTED];
        count = most_promising(&sieve, equities, count, chosen);
        for (int n = 0; n < count; n++) kept[n] = turns[chosen[n]];
        for (int n = 0; n < count; n++) turns[n] = kept[n];
    }
    return turns[0];
}

/* Whether the player may turn the cube from this level. The stakes cannot tell of a limit that
   lies beyond their top level, so the cube stops there. */
static bool may_turn(const Search *search, const Trial *trial, int player, int level) {
    return trial->doublings + level < LEVELS && search->stakes.may_double[player] >> level & 1;
}

static bool is_close(float one, float other, float margin) {
    return __builtin_fabsf(one - other) < margin;
}

/* What both sides do about the cube. `one_ply` is the position's value by one ply of search. */
static CubeAction cube_action(const Search *search, const Trial *trial, const Value *one_ply) {
    int player = trial->player;
    bool has_cube = search->state < OWNED || (int)search->state == owned_by(player, 0);
    if (!trial->may_double || !has_cube || !may_turn(search, trial, player, 0)) return NO_DOUBLE;
    Value value = *one_ply;
    if (!trial->cube_plies) look_ahead(search, &trial->board, player, 0, &value);
    float no_double = value.equity[search->state], taken = value.equity[owned_by(!player, 1)];
    float passed = search->stakes.win[player][0][SINGLE];
    float margin = CLOSE_CUBE * unit(&search->stakes, &trial->board);
    if (trial->cube_plies > 1 &&
        (is_close(taken < passed ? taken : passed, no_double, margin) ||
         is_close(taken, passed, margin))) {
        look_ahead(search, &trial->board, player, trial->cube_plies, &value);
        no_double = value.equity[search->state];
        Search doubled = *search;
        take_cube(&doubled, !player);
        look_ahead(&doubled, &trial->board, player, trial->cube_plies, &value);
        taken = value.equity[doubled.state];
    }
    if (taken > passed) return passed > no_double ? PASS : NO_DOUBLE;
    /* No double is worth making whose beaver would be passed. */
    if (taken < 0 && trial->beavers && may_turn(search, trial, !player, 1))
        return 2 * taken > no_double ? BEAVER : NO_DOUBLE;
    return taken > no_double ? TAKE : NO_DOUBLE;
}

/* Adds a value of the player on turn to the trial's sums, or with a weight of -1 takes it off. */
static void add_to(Trial *trial, float weight, const Value *value) {
    Value ours = trial->player ? to_other_side(value) : *value;
    trial->equity += weight * ours.equity[trial->state];
    for (int n = 0; n < OUTCOMES; n++) trial->chances[n] += weight * ours.chances[n];
}

/* A roll's luck is what the bare net makes of its own play of that roll, less the mean over all
   rolls. So a game's result less all luck is the sum of those means, less the values of the rolls
   that came. The luck is zero on average whichever play is then made. */
static void play_turn(Search *search, Trial *trial, int last_turn) {
    int player = trial->player;
    Value value;
    look_ahead(search, &trial->board, player, 1, &value);
    bool finished = has_won(&trial->board.opponent);
    CubeAction action = finished ? NO_DOUBLE : cube_action(search, trial, &value);
    if (action == PASS) value.equity[search->state] = search->stakes.win[player][0][SINGLE];
    if (action == TAKE || action == BEAVER) {
        for (int n = action == BEAVER ? 2 : 1; n; n--, trial->doublings++)
            take_cube(search, !player);
        trial->state = (uint8_t)search->state;
        /* Plays are chosen for the cube as it now stands. */
        look_ahead(search, &trial->board, player, 1, &value);
    }
    add_to(trial, 1, &value);
    trial->over = ++trial->turns >= last_turn || finished || action == PASS;
    if (trial->over) return;

    int die = 1 + below(&trial->dice, 6), other = 1 + below(&trial->dice, 6);
    Next next = best_turn(search, &trial->board, player, die, other);
    look_past(search, &next, player, 0, &value);
    add_to(trial, -1, &value);
    if (trial->play_plies) next = searched_turn(search, trial, die, other);
    trial->board = next.board;
    trial->player ^= !next.again;
    trial->may_double = true;
}

void play_trial(Search search, Trial *trial, uint32_t most_evaluations) {
    int last_turn = search.tail ? (int)search.tail : LONGEST_TRIAL;
    search.tail = 0;
    for (int n = 0; n < trial->doublings; n++) take_cube(&search, 0);
    search.state = trial->state;
    while (!trial->over && evaluations < most_evaluations) play_turn(&search, trial, last_turn);
}

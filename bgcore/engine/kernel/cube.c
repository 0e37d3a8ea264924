#include "cube.h"

/* The net learns the cube's life for money, where it is near 1 far from the cash point. A score
   moves that point, and beside it such a life would pass for a cash that is certain. */
static const float MOST_LIFE_AT_A_SCORE = 0.85f;

/* A corner of the live cube's equity, which is straight between corners. */
typedef struct {
    float wins, equity;
} Corner;

static inline bool has_cube(int player, int state) { return state < OWNED || state % 2 == player; }

static inline bool may_double(const Stakes *stakes, int player, int level) {
    return stakes->may_double[player] >> level & 1;
}

static inline bool doubles_evenly(const Stakes *stakes) {
    return stakes->win[0][1][SINGLE] == 2 * stakes->win[0][0][SINGLE];
}

static inline float between(Corner low, Corner high, float wins) {
    return low.equity +
           (high.equity - low.equity) * (wins - low.wins) / (high.wins - low.wins + 1e-9f);
}

static inline Corner reaching(Corner low, Corner high, float equity) {
    float share = (equity - low.equity) / (high.equity - low.equity + 1e-9f);
    share = share < 0 ? 0 : share > 1 ? 1 : share;
    return (Corner){low.wins + share * (high.wins - low.wins), equity};
}

static inline float along(Corner lost, Corner take, Corner cash, Corner won, float wins) {
    if (wins < take.wins) return between(lost, take, wins);
    return wins > cash.wins ? between(cash, won, wins) : between(take, cash, wins);
}

static inline float mean_gain(const float *gain, float gammons, float backgammons) {
    return gain[SINGLE] + gammons * (gain[GAMMON] - gain[SINGLE]) +
           backgammons * (gain[BACKGAMMON] - gain[SINGLE]);
}

float cubeless_equity(const Stakes *stakes, int player, const float *chances) {
    float equity = 0;
    for (int n = 0; n < LOSS; n++)
        equity +=
            chances[n] * stakes->win[player][0][n] - chances[LOSS + n] * stakes->win[!player][0][n];
    return equity;
}

void cube_bounds(const Stakes *stakes, int player, const float *chances, float *dead, float *live) {
    const float *loss = chances + LOSS;
    float wins = chances[SINGLE] + chances[GAMMON] + chances[BACKGAMMON];
    float per_win = 1 / (wins + 1e-12f),
          per_loss = 1 / (loss[SINGLE] + loss[GAMMON] + loss[BACKGAMMON] + 1e-12f);
    Corner won = {1, 0}, lost = {0, 0}, cash = won, take = lost;
    uint32_t doubles = stakes->may_double[0] | stakes->may_double[1];
    int top = LEVELS - 1;
    while (top >= SEARCHED_LEVELS && !(doubles >> (top - 1) & 1)) top--;
    /* Each level's take points follow from the level above, where the taker owns the cube. */
    for (int level = top; level >= 0; level--) {
        const float *mine = stakes->win[player][level], *theirs = stakes->win[!player][level];
        Corner my_double = reaching(take, won, mine[SINGLE]),
               their_double = reaching(lost, cash, -theirs[SINGLE]);
        won.equity = mean_gain(mine, chances[GAMMON] * per_win, chances[BACKGAMMON] * per_win);
        lost.equity = -mean_gain(theirs, loss[GAMMON] * per_loss, loss[BACKGAMMON] * per_loss);
        cash = level < LEVELS - 1 && may_double(stakes, player, level) ? my_double : won;
        take = level < LEVELS - 1 && may_double(stakes, !player, level) ? their_double : lost;
        if (level >= SEARCHED_LEVELS) continue;
        int owned = owned_by(player, level), unavailable = owned_by(!player, level);
        dead[owned] = dead[unavailable] = between(lost, won, wins);
        live[owned] = along(lost, lost, cash, won, wins);
        live[unavailable] = along(lost, take, won, won, wins);
    }
    dead[CENTRED] = dead[OWNED];
    live[CENTRED] = along(lost, take, cash, won, wins);
    won.equity = stakes->win[player][0][SINGLE];
    lost.equity = -stakes->win[!player][0][SINGLE];
    dead[CENTRED_JACOBY] = between(lost, won, wins);
    live[CENTRED_JACOBY] = along(lost, take, cash, won, wins);
}

void value_of(const Stakes *stakes, int player, const Estimate *estimate, Value *value) {
    float dead[STATES], live[STATES];
    __builtin_memcpy(value->chances, estimate->chances, sizeof value->chances);
    cube_bounds(stakes, player, estimate->chances, dead, live);
    float most_life = doubles_evenly(stakes) ? 1 : MOST_LIFE_AT_A_SCORE;
    for (int state = 0; state < STATES; state++) {
        int holding = state < OWNED ? state : has_cube(player, state) ? OWNED : UNAVAILABLE;
        float life = estimate->life[holding] < most_life ? estimate->life[holding] : most_life;
        value->equity[state] = dead[state] + life * (live[state] - dead[state]);
    }
    /* An opponent with nothing more to lose needs no perfect moment: it doubles next turn. */
    for (int state = 0; state < owned_by(0, SEARCHED_LEVELS - 1); state++) {
        int level = level_of(state);
        const float (*mine)[LOSS] = stakes->win[player];
        bool is_free = mine[level][SINGLE] == mine[level + 1][SINGLE];
        if (!is_free || !has_cube(!player, state) || !may_double(stakes, !player, level)) continue;
        float doubled = value->equity[owned_by(player, level + 1)],
              passed = -stakes->win[!player][level][SINGLE];
        if (doubled < passed) doubled = passed;
        if (doubled < value->equity[state]) value->equity[state] = doubled;
    }
}

void decide_cube(const Stakes *stakes, int player, const Value *known, Value *value) {
    for (int state = 0; state < owned_by(0, SEARCHED_LEVELS - 1); state++) {
        int level = level_of(state);
        if (!has_cube(player, state) || !may_double(stakes, player, level)) continue;
        int taken = owned_by(!player, level + 1);
        float passed = stakes->win[player][level][SINGLE];
        bool takes = known->equity[taken] < passed;
        if ((takes ? known->equity[taken] : passed) > known->equity[state])
            value->equity[state] = takes ? value->equity[taken] : passed;
    }
}

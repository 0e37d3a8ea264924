/* Plays training games and labels their positions. It is built natively, with the kernel. */

#include "bearoff.h"
#include "inputs.h"
#include "kernel.h"
#include "plays.h"
#include "random.h"
#include "search.h"

enum { LONGEST_GAME = 400, CONTEST = 12, CONTEST_BEST = 7 };

/* The scout's margin for the plays that may be chosen, or be the chosen one's rival. */
static const float WIDE_MARGIN = 6;
/* Plays further apart than this are no rivals, and nor are those that tie. */
static const float FARTHEST = 0.3f, NEAREST = 5e-4f;

/* These are mirrored in selfplay.py. */
typedef struct {
    Board board;
    float chances[OUTCOMES];
    float gap[HOLDINGS];     /* live minus dead equity */
    float premium[HOLDINGS]; /* searched minus dead equity: the net learns premium / gap */
    float residual;          /* one ply's cubeless equity minus the bare net's */
    uint32_t possible, is_rival;
} Label;

/* A position of the game, and what another play of the same roll would have left instead. */
typedef struct {
    Label played, rival;
} Turn;

/* Plays of one roll with the large net's opinion of each, for the scout to learn from. */
typedef struct {
    Board results[CONTEST];
    float equity[CONTEST];
    uint32_t count;
} Contest;

typedef struct {
    uint64_t seed;
    uint32_t shortlist;
    float margin, trace, noise, blunders, contests, points[LOSS];
} Recipe;

static uint64_t generator;

static Search for_money(const Recipe *recipe, const Board *start) {
    uint32_t cube = start->mover.at[RULES] & PAYS_BY_CHECKER ? 0 : ~0u;
    Search search = {CUBELESS, recipe->shortlist, recipe->margin, 0, {.may_double = {cube, cube}}};
    for (int player = 0; player < 2; player++)
        for (int level = 0; level < LEVELS; level++)
            for (int n = 0; n < LOSS; n++)
                search.stakes.win[player][level][n] = recipe->points[n] * (float)(1 << level);
    return search;
}

/* Labels a position by one ply, and leaves the bare net's own chances in `bare`. */
static void label(const Search *search, const Board *board, Label *out, float *bare) {
    Value value;
    float dead[STATES], live[STATES];
    __builtin_memcpy(bare, estimate(board)->chances, sizeof value.chances);
    look_ahead(search, board, 0, 1, &value);
    cube_bounds(&search->stakes, 0, value.chances, dead, live);
    out->board = *board;
    out->possible = possible_outcomes(board);
    out->residual = dead[CENTRED] - cubeless_equity(&search->stakes, 0, bare);
    __builtin_memcpy(out->chances, value.chances, sizeof value.chances);
    /* For player 0 the first four states are the four holdings. */
    for (int state = 0; state < HOLDINGS; state++) {
        out->gap[state] = live[state] - dead[state];
        out->premium[state] = value.equity[state] - dead[state];
    }
}

/* Keeps the best plays and a few others. It reorders `results` and `equity`. */
static void keep_contest(Board *results, float *equity, int count, Contest *out) {
    *out = (Contest){.count = (uint32_t)(count < CONTEST ? count : CONTEST)};
    for (int n = 0; n < (int)out->count; n++) {
        int pick = n + below(&generator, count - n);
        for (int other = n; n < CONTEST_BEST && other < count; other++)
            if (equity[other] > equity[pick]) pick = other;
        out->results[n] = results[pick];
        out->equity[n] = equity[pick];
        results[pick] = results[n];
        equity[pick] = equity[n];
    }
}

/* The index of the best equity but for `except`, as it seems with this much noise. */
static int seems_best(const float *equity, int count, int except, float noise) {
    float most = -100;
    int best = except;
    for (int n = 0; n < count; n++) {
        float felt = equity[n] +
                     noise * 2 * (uniform(&generator) + uniform(&generator) + uniform(&generator));
        if (n != except && felt > most) most = felt, best = n;
    }
    return best;
}

/* Rolls and plays. Noise shows the net the near misses that it has to tell apart. */
static Next play_roll(const Recipe *recipe, const Search *search, const Board *board, Label *rival,
                      Contest **contests) {
    static Board results[MOST_PLAYS];
    static float equity[MOST_PLAYS];
    int die = 1 + below(&generator, 6), other_die = 1 + below(&generator, 6);
    if (board->mover.at[RULES] & HAS_ACEY_DEUCEY && die + other_die == 3)
        return best_turn(search, board, 0, 2, 1);
    int count = list_plays(board, die, other_die, results).count;
    bool blunder = uniform(&generator) < recipe->blunders,
         contest = count > 1 && uniform(&generator) < recipe->contests;
    if (!blunder && !contest) {
        Board few[MOST_SHORTLISTED];
        int chosen[MOST_SHORTLISTED];
        Search wide = {.shortlist = MOST_SHORTLISTED, .margin = WIDE_MARGIN};
        count = shortlist(&wide, board, results, count, chosen);
        for (int n = 0; n < count; n++) few[n] = results[chosen[n]];
        for (int n = 0; n < count; n++) results[n] = few[n];
    }
    for (int n = 0; n < count; n++)
        equity[n] = -cubeless_equity(&search->stakes, 1, estimate(&results[n])->chances);
    int best = seems_best(equity, count, -1, blunder ? 15 * recipe->noise : recipe->noise);
    int second = seems_best(equity, count, best, 2 * recipe->noise);
    float apart = __builtin_fabsf(equity[best] - equity[second]);
    rival->board = results[second];
    rival->is_rival = apart > NEAREST && apart < FARTHEST && !has_won(&rival->board.opponent);
    Next next = {results[best], false, equity[best]};
    if (contest) keep_contest(results, equity, count, (*contests)++);
    return next;
}

/* Adds to each label a fading share of the net's errors later in the game. That is a short
   rollout with all luck taken out, and costs nothing. A rival gets the same, so that the
   difference between the two holds none of that rollout's noise. */
static void add_traces(Turn *turns, float (*bare)[OUTCOMES], const bool *again, int count,
                       float trace) {
    float later[OUTCOMES] = {0};
    for (int at = count - 1; at >= 0; at--) {
        Label *played = &turns[at].played;
        for (int n = 0; n < OUTCOMES; n++) {
            float share = trace * later[again[at] ? n : (n + LOSS) % OUTCOMES];
            played->chances[n] += share;
            turns[at].rival.chances[n] += share;
        }
        /* The table is already right about bear-offs. */
        bool known = is_bear_off(&played->board) && !(played->possible & ~(1u | 1u << LOSS));
        for (int n = 0; n < OUTCOMES; n++) later[n] = known ? 0 : played->chances[n] - bare[at][n];
    }
}

/* Plays from each start in turn while there is room for another game. Counts turns, contests
   and games. */
EXPORTED void bg_self_play(const Recipe *recipe, const Board *starts, int32_t games, int32_t room,
                           Turn *turns, Contest *contests, int32_t *counts) {
    static float bare[LONGEST_GAME][OUTCOMES];
    float unused[OUTCOMES];
    bool again[LONGEST_GAME];
    Search search = for_money(recipe, starts);
    Contest *next_contest = contests;
    int32_t total = 0, game = 0;
    generator = recipe->seed;
    for (; game < games && total + LONGEST_GAME < room; game++) {
        Board board = starts[game];
        Turn *turn = turns + total;
        int length = 0;
        turn->rival.is_rival = false;
        for (; length < LONGEST_GAME && !has_won(&board.opponent); length++, turn++) {
            if (turn->rival.is_rival) label(&search, &turn->rival.board, &turn->rival, unused);
            label(&search, &board, &turn->played, bare[length]);
            Next next = play_roll(recipe, &search, &board, &turn[1].rival, &next_contest);
            board = next.board;
            again[length] = next.again;
        }
        add_traces(turns + total, bare, again, length, recipe->trace);
        total += length;
    }
    counts[0] = total;
    counts[1] = (int32_t)(next_contest - contests);
    counts[2] = game;
}

/* Writes a row of inputs for each board: INPUTS of them, or the scout's PLAIN_INPUTS. */
EXPORTED void bg_encode(const Board *boards, int32_t count, int32_t width, float *rows) {
    __builtin_memset(rows, 0, sizeof(float) * (unsigned long)(count * width));
    for (const Board *board = boards; board < boards + count; board++, rows += width) {
        if (width == INPUTS) list_inputs(board, rows);
        for (int place = 0; width != INPUTS && place < PLACES; place++) {
            add_place(rows, 0, place, board->mover.at[place]);
            add_place(rows, 1, place, board->opponent.at[place]);
        }
    }
}

/* Plays a roll as the bare net would. Gives 1 if the same side is to roll again, and else -1. */
EXPORTED int32_t bg_turn(const Recipe *recipe, Board *board, int32_t die, int32_t other) {
    Search search = for_money(recipe, board);
    Next next = best_turn(&search, board, 0, die, other);
    *board = next.board;
    return next.again ? 1 : -1;
}

/* The cubeless equity of the side about to roll. */
EXPORTED float bg_equity(const Recipe *recipe, const Board *board, int32_t plies) {
    Search search = for_money(recipe, board);
    Value value;
    look_ahead(&search, board, 0, plies, &value);
    return cubeless_equity(&search.stakes, 0, value.chances);
}

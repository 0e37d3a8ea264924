/* The steps that play many training games side by side, and label their positions. */

#include "bearoff.h"
#include "options.h"
#include "random.h"

enum { CONTEST = 12, CONTEST_BEST = 7, DISTINCT_ROLLS = 21 };

/* Plays further apart than this are no rivals, and nor are those that tie. */
static const float FARTHEST = 0.3f, NEAREST = 5e-4f;

/* These are mirrored in records.py. */
typedef struct {
    Board board;
    float chances[OUTCOMES];
    float gap[HOLDINGS];     /* live minus dead equity */
    float premium[HOLDINGS]; /* searched minus dead equity: the net learns premium / gap */
    float residual;          /* one ply's cubeless equity minus the bare net's */
    uint32_t possible, is_rival;
    uint32_t age, again; /* the turns so far, and whether the mover made the last */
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

/* What a game's throw is for. */
enum { PLAIN, BLUNDER, CONTESTED };

STEP bg_throw(Index count, const Recipe *recipe, Index seed, const Turn *turns, Roll *rolls,
              uint8_t *kinds) {
    EACH(game) {
        uint64_t dice = (uint64_t)(seed + game);
        uint8_t die = 1 + below(&dice, 6), other = 1 + below(&dice, 6);
        float drawn = uniform(&dice);
        uint8_t kind = drawn < recipe->blunders       ? BLUNDER
                       : drawn > 1 - recipe->contests ? CONTESTED
                                                      : PLAIN;
        /* Each of its plays would need six doubles searched. */
        if (is_acey_deucey(&turns[game].played.board, die, other)) kind = PLAIN;
        rolls[game] =
            (Roll){die > other ? die : other, die > other ? other : die, false, kind != PLAIN};
        kinds[game] = kind;
    }
}

/* The best option as it seems with this much noise, but for those that tie with `except`. */
static const Option *seems_best(const Search *search, const Option *options, int count,
                                const Option *except, float noise, uint64_t *dice) {
    const Option *best = except;
    float most = -100, tie = except ? worth(search, except) : most;
    for (int n = 0; n < count; n++) {
        float equity = worth(search, options + n);
        float felt = equity + noise * 2 * (uniform(dice) + uniform(dice) + uniform(dice));
        if (felt > most && __builtin_fabsf(equity - tie) > NEAREST) most = felt, best = options + n;
    }
    return best;
}

/* Keeps the best plays and a few others. */
static void keep_contest(const Search *search, const Option *options, int count, uint64_t *dice,
                         Contest *out) {
    int kept = 0;
    for (float ceiling = 100; kept < CONTEST && kept < count; kept++) {
        int pick = -1;
        float most = -100;
        for (int n = 0; n < count; n++) {
            float equity = worth(search, options + n);
            if (equity < ceiling && equity > most) most = equity, pick = n;
        }
        if (pick < 0) break;
        if (kept < CONTEST_BEST || count <= CONTEST) ceiling = most;
        else pick = below(dice, count);
        out->results[kept] = options[pick].board;
        out->equity[kept] = worth(search, options + pick);
    }
    out->count = kept > 1 ? (uint32_t)kept : 0;
}

/* Chooses each game's play, with noise that shows the net the near misses that it has to tell
   apart. A game that ends makes way for one of the `starts`. */
STEP bg_play(Index count, const Recipe *recipe, Index seed, const uint8_t *kinds,
             const Option *options, const Index *ends, const Board *starts, Index start_count,
             const Turn *turns, Turn *next, Contest *contests) {
    EACH(game) {
        const Search *search = &recipe->search;
        uint64_t dice = (uint64_t)(seed + game);
        const Option *own = options + start_of(ends, game);
        int choices = (int)(options + ends[game] - own);
        float noise = recipe->noise * (kinds[game] == BLUNDER ? 15 : 1);
        const Option *best = seems_best(search, own, choices, 0, noise, &dice);
        const Option *second = seems_best(search, own, choices, best, 2 * recipe->noise, &dice);
        if (kinds[game] == CONTESTED) keep_contest(search, own, choices, &dice, contests + game);
        uint32_t age = turns[game].played.age + 1;
        bool passed = has_contact(&turns[game].played.board) && !has_contact(&best->board);
        if (has_won(&best->board.opponent) || age >= recipe->longest ||
            (passed && uniform(&dice) > recipe->races)) {
            next[game].played.board = starts[below(&dice, (int)start_count)];
            next[game].played.age = next[game].rival.is_rival = 0;
            continue;
        }
        next[game].played.board = best->board;
        next[game].played.age = age;
        next[game].played.again = best->again;
        next[game].rival.board = second->board;
        next[game].rival.is_rival =
            second != best && second->again == best->again && !has_won(&second->board.opponent) &&
            __builtin_fabsf(worth(search, best) - worth(search, second)) < FARTHEST;
    }
}

static void write_label(const Stakes *stakes, const Value *value, const Estimate *bare,
                        Label *out) {
    float dead[STATES], live[STATES];
    cube_bounds(stakes, 0, value->chances, dead, live);
    out->possible = possible_outcomes(&out->board);
    out->residual = dead[CENTRED] - cubeless_equity(stakes, 0, bare->chances);
    __builtin_memcpy(out->chances, value->chances, sizeof value->chances);
    /* For player 0 the first four states are the holdings. No cube has no life to learn. */
    for (int state = 0; state < HOLDINGS && stakes->may_double[0]; state++) {
        out->gap[state] = live[state] - dead[state];
        out->premium[state] = value->equity[state] - dead[state];
    }
}

/* Labels positions by one ply, which is look_ahead with the options of all rolls given. */
STEP bg_label(Index count, const Search *search, const Roll *rolls, const Option *options,
              const Index *ends, const Index *places, const Option *bare, Label *labels) {
    EACH(n) {
        const Stakes *stakes = &search->stakes;
        Value value = {0}, after;
        for (Index roll = n * DISTINCT_ROLLS; roll < (n + 1) * DISTINCT_ROLLS; roll++) {
            const Option *best = best_option(search, options, start_of(ends, roll), ends[roll]);
            value_of(stakes, !best->again, &best->estimate, &after);
            Value known = after;
            if (!has_won(&best->board.opponent)) decide_cube(stakes, !best->again, &known, &after);
            if (!best->again) after = to_other_side(&after);
            add_value(&value, rolls[roll].high == rolls[roll].low ? 1.0f / 36 : 2.0f / 36, &after);
        }
        write_label(stakes, &value, &bare[n].estimate, labels + places[n]);
    }
}

#ifndef __NVPTX__

/* The same by the kernel's own search, which takes a processor a third less time. */
STEP bg_label_by_search(Index count, const Search *search, const Index *places, const Option *bare,
                        Label *labels) {
    EACH(n) {
        Value value;
        look_ahead(search, &bare[n].board, 0, 1, &value);
        write_label(&search->stakes, &value, &bare[n].estimate, labels + places[n]);
    }
}

#endif

/* Labels positions by their estimates, where those are exact. */
STEP bg_label_exactly(Index count, const Search *search, const Index *places, const Option *bare,
                      Label *labels) {
    EACH(n) {
        Value value;
        value_of(&search->stakes, 0, &bare[n].estimate, &value);
        write_label(&search->stakes, &value, &bare[n].estimate, labels + places[n]);
    }
}

/* Adds to each label a fading share of the net's errors later in the game. That is a short
   rollout with all luck taken out, and costs nothing. A rival gets the same, so that the
   difference between the two holds none of that rollout's noise. */
STEP bg_add_traces(Index count, const Recipe *recipe, Index length, const Estimate (*bare)[2],
                   Turn *turns) {
    EACH(game) {
        float later[OUTCOMES] = {0};
        for (Index at = (length - 1) * count + game; at >= 0; at -= count) {
            Label *played = &turns[at].played;
            for (int n = 0; n < OUTCOMES; n++) {
                played->chances[n] += recipe->trace * later[n];
                turns[at].rival.chances[n] += recipe->trace * later[n];
            }
            /* The table is already right about bear-offs. */
            bool known = is_bear_off(&played->board) && !(played->possible & ~(1u | 1u << LOSS));
            for (int n = 0; n < OUTCOMES; n++)
                later[played->again ? n : (n + LOSS) % OUTCOMES] =
                    known || !played->age ? 0 : played->chances[n] - bare[at][0].chances[n];
        }
    }
}

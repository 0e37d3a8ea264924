#include "ending.h"

#include "bearoff.h"
#include "plays.h"

enum {
    MOST_HOMES = 924, /* of six checkers or fewer */
    MOST_RESULTS = 1 << 18,
    ROLLS_OF_TWO_DICE = 21,
    TURNS = 3, /* of the cube that are followed */
};

/* What is kept of a position: wins less losses, the equity with the cube as it stands, and for
   each later turn of the cube the equities with the mover and the other side as its owner. */
enum { WINS, AS_IT_STANDS, TURNED, FIGURES = TURNED + 2 * TURNS };

static inline int turned(int level, int owner) { return 2 * level + owner; }

/* For the side about to roll. */
typedef struct {
    float in[FIGURES];
} Worth;

/* The same on a scale from 1 for a sure loss to 65535 for a sure win. 0 is not solved yet. */
typedef uint16_t Shares __attribute__((vector_size(2 * FIGURES)));
#define WHOLE_SHARE 65534.0f

/* All of the stakes that matters to one player here. */
typedef struct {
    float win[TURNS + 2];
    uint32_t may_double;
} Terms;

typedef struct {
    Side side;
    int fewest, most; /* rolls */
    /* Where the results of each roll begin, and the last end. They are listed when first used. */
    uint32_t first[ROLLS_OF_TWO_DICE + 1];
} Home;

/* What is solved stays, for as long as the terms do and there is room. Homes are numbered as they
   are met, so that little of the table's memory is ever touched. */
static Shares endings[2][MOST_HOMES][MOST_HOMES];
static Home homes[MOST_HOMES];
static uint16_t home_results[MOST_RESULTS];
static struct {
    Terms terms[2];
    Worth lost[2], span[2];
    bool alike, full;
    uint32_t homes, results;
    uint16_t number_by_rank[HOMES]; /* plus one */
} solved;

static uint32_t home_of(const Side *side) {
    uint16_t *number = &solved.number_by_rank[rank_of(side)];
    if (*number) return *number - 1u;
    solved.full |= solved.homes == MOST_HOMES;
    if (solved.full) return 0;
    homes[solved.homes] =
        (Home){*side, (checkers_left(side) + 3) / 4, most_rolls(bear_off_entry(side)), {0}};
    *number = (uint16_t)++solved.homes;
    return *number - 1u;
}

/* No play is left out: with the cube, a slower one can be better by 0.05. */
static __attribute__((noinline)) void list_results(Home *home) {
    /* Four steps from six points can be chosen in 126 ways. */
    static Board results[126];
    uint32_t *first = home->first;
    for (int high = 1; high <= 6; high++)
        for (int low = 1; low <= high; low++) {
            int count = list_plays(&(Board){.mover = home->side}, high, low, results).count;
            *first++ = solved.results;
            solved.full |= solved.results + (uint32_t)count > MOST_RESULTS;
            for (int n = 0; n < count && !solved.full; n++)
                home_results[solved.results++] = (uint16_t)home_of(&results[n].opponent);
        }
    *first = solved.results;
}

static inline int other_than(int player) { return !solved.alike && !player; }

/* A cube above those that are followed is valued like the last of them, or as dead if it is. */
static float taken_at_the_top(int player, const Worth *worth) {
    const Terms *mine = &solved.terms[player], *theirs = &solved.terms[other_than(player)];
    float share = (worth->in[WINS] + 1) / 2;
    if (theirs->may_double >> (TURNS + 1) & 1)
        share = (worth->in[turned(TURNS, 1)] + theirs->win[TURNS]) /
                (mine->win[TURNS] + theirs->win[TURNS]);
    return share * (mine->win[TURNS + 1] + theirs->win[TURNS + 1]) - theirs->win[TURNS + 1];
}

static void double_where_better(int player, Worth *worth) {
    const Terms *mine = &solved.terms[player];
    for (int level = 0; level <= TURNS; level++) {
        if (!(mine->may_double >> level & 1)) continue;
        float *held = &worth->in[level ? turned(level, 0) : AS_IT_STANDS];
        float doubled =
            level < TURNS ? worth->in[turned(level + 1, 1)] : taken_at_the_top(player, worth);
        if (doubled > mine->win[level]) doubled = mine->win[level];
        if (doubled > *held) *held = doubled;
    }
}

static void add_ending(int player, uint32_t mover, uint32_t opponent);

INLINED Shares least_of(const Shares *row, const uint16_t *result, const uint16_t *end) {
    Shares least = row[*result];
    while (++result < end) {
        Shares less = (Shares)(row[*result] < least);
        least = (row[*result] & less) | (least & ~less);
    }
    return least;
}

/* The mean of these rolls, each with the best play for each state of the cube. */
static Worth worth_of_rolls(int player, uint32_t mover, uint32_t opponent, int from, int to) {
    const uint32_t doubles = 1 << 0 | 1 << 2 | 1 << 5 | 1 << 9 | 1 << 14 | 1 << 20;
    const uint32_t *first = homes[mover].first;
    const Shares *row = endings[other_than(player)][opponent];
    Worth worth = {0};
    if (!first[ROLLS_OF_TWO_DICE]) list_results(&homes[mover]);
    if (solved.full) return worth;
    int32_t sums __attribute__((vector_size(4 * FIGURES))) = {0}, ways = 0;
    for (int roll = from; roll < to; roll++) {
        const uint16_t *results = home_results + first[roll], *end = home_results + first[roll + 1];
        Shares least = least_of(row, results, end);
        if (!least[0]) {
            for (const uint16_t *result = results; result < end; result++)
                if (!row[*result][0]) add_ending(other_than(player), opponent, *result);
            least = least_of(row, results, end);
        }
        int twice = !(doubles >> roll & 1);
        ways += 1 << twice;
        sums += __builtin_convertvector(~least, __typeof__(sums)) << twice;
    }
    for (int n = 0; n < FIGURES; n++) {
        float share = (float)sums[n < TURNED ? n : n ^ 1] / ((float)ways * WHOLE_SHARE);
        worth.in[n] = solved.lost[player].in[n] + share * solved.span[player].in[n];
    }
    return worth;
}

static __attribute__((noinline)) void add_ending(int player, uint32_t mover, uint32_t opponent) {
    Shares *shares = &endings[player][mover][opponent];
    bool loses = homes[opponent].most < homes[mover].fewest;
    if (loses || homes[mover].most <= homes[opponent].fewest) {
        *shares = (Shares){0} + (uint16_t)(loses ? 1 : UINT16_MAX);
        return;
    }
    Worth worth = worth_of_rolls(player, mover, opponent, 0, ROLLS_OF_TWO_DICE);
    double_where_better(player, &worth);
    for (int n = 0; n < FIGURES; n++) {
        float gain = worth.in[n] - solved.lost[player].in[n];
        float share = gain / solved.span[player].in[n];
        (*shares)[n] = (uint16_t)(1.5f + WHOLE_SHARE * (share > 0 ? share < 1 ? share : 1 : 0));
    }
}

static bool same_terms(const Terms *a, const Terms *b) {
    bool same = a->may_double == b->may_double;
    for (int level = 0; level <= TURNS + 1; level++) same &= a->win[level] == b->win[level];
    return same;
}

/* Whether each turn of the cube just doubles everything. */
static bool is_for_money(const Stakes *stakes) {
    bool money = stakes->may_double[0] == stakes->may_double[1];
    for (int n = 0; n < 2 * LEVELS; n++)
        money &= stakes->win[n % 2][n / 2][SINGLE] == (float)(1 << n / 2);
    return money;
}

/* Gives the place of player 0's terms among the two that are solved for. */
static int agree_on(const Stakes *stakes, int state) {
    Terms terms[2];
    for (int player = 0; player < 2; player++) {
        for (int level = 0; level <= TURNS + 1; level++)
            terms[player].win[level] = stakes->win[player][level][SINGLE];
        terms[player].may_double = stakes->may_double[player];
        if (state == owned_by(!player, 0)) terms[player].may_double &= ~1u;
    }
    for (int first = 0; first < 2 && !solved.full; first++)
        if (same_terms(terms, &solved.terms[first]) && same_terms(terms + 1, &solved.terms[!first]))
            return first;
    for (int player = 0; player <= !solved.alike; player++)
        for (uint32_t home = 0; home < solved.homes; home++)
            __builtin_memset(endings[player][home], 0, solved.homes * sizeof(Shares));
    __builtin_memset(&solved, 0, sizeof solved);
    solved.alike = same_terms(terms, terms + 1);
    __builtin_memcpy(solved.terms, terms, sizeof terms);
    for (int player = 0; player < 2; player++)
        for (int figure = 0; figure < FIGURES; figure++) {
            float won = figure == WINS ? 1 : terms[player].win[figure / 2];
            float lost = figure == WINS ? -1 : -terms[!player].win[figure / 2];
            solved.lost[player].in[figure] = lost;
            solved.span[player].in[figure] = won - lost;
        }
    return 0;
}

SELDOM bool solve_ending(const Search *search, const Board *board, int high, int low,
                         Value *value) {
    if (!is_bear_off(board) || !board->mover.at[OFF] || !board->opponent.at[OFF]) return false;
    int from = high ? high * (high - 1) / 2 + low - 1 : 0, to = high ? from + 1 : ROLLS_OF_TWO_DICE;
    int state = (int)search->state;
    /* For money, one table serves wherever the cube is. */
    bool halved = state >= OWNED && is_for_money(&search->stakes);
    Worth worth;
    /* A second try has all the room. */
    for (int tries = 0; !tries || solved.full; tries++) {
        if (tries == 2) return false;
        int player = agree_on(&search->stakes, halved ? CENTRED : state);
        uint32_t mover = home_of(&board->mover), opponent = home_of(&board->opponent);
        worth = has_won(&board->opponent) ? solved.lost[player]
                                          : worth_of_rolls(player, mover, opponent, from, to);
    }
    float wins = (1 + worth.in[WINS]) / 2;
    *value = (Value){.chances = {[SINGLE] = wins, [LOSS + SINGLE] = 1 - wins}};
    value->equity[state] = halved ? worth.in[turned(1, state % 2)] / 2 : worth.in[AS_IT_STANDS];
    value->equity[owned_by(1, 1)] = worth.in[turned(1, 1)];
    return true;
}

#include "search.h"

#include "plays.h"
#include "random.h"

/* A play's merit is its equity and this share of its cubeless equity. The net is less sure of
   the cube's life than of the chances, and would else give away wins for a play that only looks
   like a cash. It also tells plays apart that all lead to a pass. */
static const float CUBELESS_SHARE = 0.4f;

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

/* A play that the large net has judged: a Next, and the estimate of its board. */
typedef struct {
    Board board;
    Estimate estimate;
    bool again;
} Candidate;

/* The plays of a roll that the large net judges. `first` counts all candidates before them. */
typedef struct {
    uint64_t key, first : 56, count : 8;
} Shortlist;

/* One turn makes fewer than SPARE candidates, so none is overwritten while it is in use. */
enum { RING = 1 << 14, SPARE = 1 << 9, BUCKET_BITS = 13 };

/* Neither depends on the stakes, so a search at another score finds its work done. */
static Candidate candidates[RING];
static Shortlist shortlists[1 << BUCKET_BITS][2];
static uint64_t candidates_made;

static Candidate candidate_for(const Board *result, int high, int low, bool named, bool whole) {
    Next next = next_after(result, high, low, named, whole);
    return (Candidate){next.board, *estimate(&next.board), next.again};
}

static int add_candidates(const Search *search, const Board *board, int high, int low, bool named) {
    static Board results[MOST_PLAYS];
    static float promise[MOST_PLAYS];
    Plays plays = scout_plays(board, high, low, results, promise);
    int chosen[MOST_SHORTLISTED], count = most_promising(search, promise, plays.count, chosen);
    for (int n = 0; n < count; n++)
        candidates[candidates_made++ % RING] =
            candidate_for(&results[chosen[n]], high, low, named, plays.whole);
    return count;
}

static Shortlist shortlist(const Search *search, const Board *board, int high, int low,
                           bool named) {
    uint32_t margin;
    __builtin_memcpy(&margin, &search->margin, sizeof margin);
    uint64_t asked =
        (uint64_t)margin << 12 | search->shortlist << 7 | (uint32_t)(named << 6 | high << 3 | low);
    uint64_t key = fingerprint(board) + salt + asked * 0xd6e8feb86659fd93u;
    Shortlist *pair = shortlists[key >> (64 - BUCKET_BITS)];
    for (int n = 0; n < 2; n++)
        if (pair[n].key == key && candidates_made - pair[n].first < RING - SPARE) return pair[n];
    Shortlist *older = &pair[pair[1].first < pair[0].first];
    older->key = key;
    older->first = candidates_made;
    older->count = (uint8_t)add_candidates(search, board, high, low, named);
    return *older;
}

/* The best candidates of a turn so far, one for each state of the cube. */
typedef struct {
    float merit[CUBELESS + 1], equity[STATES];
    Next played; /* the one for the search's state */
    Value value; /* of that one */
} Best;

static void weigh(const Search *search, const Candidate *candidate, int player, Best *best) {
    int roller = candidate->again ? player : !player;
    Value known, value;
    value_of(&search->stakes, roller, &candidate->estimate, &known);
    value = known;
    if (!has_won(&candidate->board.opponent)) decide_cube(&search->stakes, roller, &known, &value);
    if (!candidate->again) value = to_other_side(&value);
    float cubeless = cubeless_equity(&search->stakes, player, value.chances);
    float share = search->shortlist == EVERY_PLAY ? 0 : CUBELESS_SHARE;
    float before = best->merit[search->state];
    for (int state = 0; state < STATES; state++) {
        float merit = value.equity[state] + share * cubeless;
        bool better = merit > best->merit[state];
        best->equity[state] = better ? value.equity[state] : best->equity[state];
        best->merit[state] = better ? merit : best->merit[state];
    }
    if (cubeless > best->merit[CUBELESS]) best->merit[CUBELESS] = cubeless;
    /* Stakes that are no numbers must still leave a sound board. */
    if (best->merit[search->state] == before && before > -__builtin_inff()) return;
    best->played.board = candidate->board;
    best->played.again = candidate->again;
    best->value = value;
}

static void weigh_roll(const Search *search, const Board *board, int player, int high, int low,
                       bool named, Best *best);

/* After an acey-deucey the turn goes on with a named double. */
static void weigh_to_the_end(const Search *search, const Candidate *candidate, int player,
                             bool named, Best *best) {
    if (!candidate->again || named) weigh(search, candidate, player, best);
    else
        for (int die = 6; die; die--)
            weigh_roll(search, &candidate->board, player, die, die, true, best);
}

static void weigh_roll(const Search *search, const Board *board, int player, int high, int low,
                       bool named, Best *best) {
    if (search->shortlist == EVERY_PLAY) {
        static Board results[2][MOST_PLAYS];
        Plays plays = list_plays(board, high, low, results[named]);
        for (int n = 0; n < plays.count; n++) {
            Candidate candidate = candidate_for(&results[named][n], high, low, named, plays.whole);
            weigh_to_the_end(search, &candidate, player, named, best);
        }
        return;
    }
    Shortlist list = shortlist(search, board, high, low, named);
    for (uint32_t n = 0; n < list.count; n++)
        weigh_to_the_end(search, &candidates[(list.first + n) % RING], player, named, best);
}

static Best none_yet(void) {
    Best best = {0};
    for (int state = 0; state <= CUBELESS; state++) best.merit[state] = -__builtin_inff();
    return best;
}

static Next next_of(const Best *best) {
    Next next = best->played;
    for (int state = 0; state < STATES; state++)
        next.forgone[state] = best->equity[state] - best->value.equity[state];
    return next;
}

Next best_turn(const Search *search, const Board *board, int player, int die, int other) {
    Best best = none_yet();
    int high = die > other ? die : other;
    weigh_roll(search, board, player, high, die + other - high, false, &best);
    return next_of(&best);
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
    Best best = none_yet();
    for (int each = 6; each; each--)
        if (!die || each == die) weigh_roll(search, board, player, each, each, true, &best);
    return next_of(&best);
}

void look_past(const Search *search, const Next *next, int player, int plies, Value *value) {
    look_ahead_with_cube(search, &next->board, next->again ? player : !player, plies, value);
    if (!next->again) *value = to_other_side(value);
    for (int state = 0; state < STATES; state++) value->equity[state] += next->forgone[state];
}

static void look_past_roll(const Search *search, const Board *board, int player, int high, int low,
                           int plies, Value *value) {
    if (plies) {
        Next next = turn_before(search, board, player, high, low, plies);
        look_past(search, &next, player, plies, value);
        return;
    }
    /* Choosing the play has found its value already. */
    Best best = none_yet();
    weigh_roll(search, board, player, high, low, false, &best);
    *value = best.value;
    __builtin_memcpy(value->equity, best.equity, sizeof best.equity);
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
            tail_dice = dice_after(dice, high, low);
            look_past_roll(search, board, player, high, low, plies - 1, &after);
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

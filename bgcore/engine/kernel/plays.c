#include "plays.h"

#include "random.h"
#include "scout.h"

/* Two dice seldom give 100 plays, and a small table stays in the processor's cache. */
enum { SLOTS = 2 * MOST_PLAYS, FEW_SLOTS = 256 };

typedef struct {
    Points made, blots;
    int dice[4];    /* 0 past the last */
    bool unchecked; /* repeats are not looked for */
    int best_rank, count, room;
    Board *results;
    float *promise; /* if the scout is asked */
} Listing;

/* A play so far. */
typedef struct {
    Board board;
    Points own;
    Points skipped; /* steps from these would only repeat, in another order, what is listed */
    uint64_t key;   /* the same for all ways to this board */
    Trail trail;
} Partial;

/* Results already listed. A slot counts only if it bears the present stamp, so none is cleared. */
static struct {
    uint64_t key, stamp;
} seen[SLOTS];
static uint64_t stamp;

/* Random numbers, for a checker on each place and for a hit there. */
static uint64_t place_keys[PLACES], hit_keys[PLACES];

SELDOM static void fill_keys(void) {
    uint64_t state = 0;
    for (int place = 0; place < PLACES; place++) {
        place_keys[place] = random_bits(&state);
        hit_keys[place] = random_bits(&state);
    }
}

INLINED Points sources(const Listing *listing, const Side *mover, Points own, int die) {
    Points closed = listing->made | (mover->at[MAY_HIT] ? 0 : listing->blots);
    Points legal = (must_enter(mover) ? BIT(BAR) : own) & ~(closed << die) & ~(BIT(die + 1) - 1);
    return own && own <= HOME_POINTS ? legal | bearing_off(own, die) : legal;
}

INLINED bool is_new(uint64_t key, bool doubles) {
    uint32_t slot = (uint32_t)(key >> 32) & (doubles ? SLOTS - 1 : FEW_SLOTS - 1);
    for (; seen[slot].stamp == stamp; slot = (slot + 1) % SLOTS)
        if (seen[slot].key == key) return false;
    seen[slot].key = key;
    seen[slot].stamp = stamp;
    return true;
}

INLINED void keep(Listing *listing, const Partial *play, int steps) {
    /* As many dice as possible, and of one die the larger. */
    int rank = 8 * steps + (steps == 1 ? listing->dice[0] : 0);
    if (rank < listing->best_rank) return;
    if (rank > listing->best_rank) {
        listing->best_rank = rank;
        listing->count = 0;
        if (!listing->unchecked) stamp++;
    }
    if (!listing->unchecked && !is_new(play->key, listing->dice[2])) return;
    if (listing->count < listing->room) listing->results[listing->count] = flipped(&play->board);
    if (listing->promise) listing->promise[listing->count] = promise_of(play->trail);
    listing->count++;
}

typedef void Extend(Listing *listing, const Partial *play);

INLINED void extend(Listing *listing, const Partial *play, int steps, Extend *onward) {
    const Board *board = &play->board;
    const Side *mover = &board->mover;
    int die = onward ? listing->dice[steps] : 0;
    Points legal = die ? sources(listing, mover, play->own, die) : 0;
    if (!legal) keep(listing, play, steps);
    legal &= ~play->skipped;
    Row sums, spare;
    if (legal && listing->promise) add_up(play->trail, sums);
    for (; legal; legal &= legal - 1) {
        int source = lowest(legal), target = source > die ? source - die : OFF;
        int place = source == BAR && !mover->at[BAR] ? HAND : source;
        bool hits = target && checkers_on(&board->opponent, BAR - target);
        bool earns = !mover->at[MAY_HIT] && target <= HOME;
        bool emptied = (source == BAR ? waiting(mover) : checkers_on(mover, source)) == 1;
        Partial next = {
            .board = {moved(mover, place, target), board->opponent},
            .own = (play->own | (BIT(target) & ALL_POINTS)) & ~((Points)emptied << source),
            /* Any play can be made from the rear forwards, unless the right to hit opens new
               steps. */
            .skipped = earns ? 0 : ~(BIT(source + 1) - 1),
            .key = play->key + place_keys[target] - place_keys[place],
        };
        if (hits) {
            next.board.opponent = moved(&board->opponent, BAR - target, BAR);
            next.key += hit_keys[target];
        }
        if (earns) next.board.mover.at[MAY_HIT] = 1;
        if (listing->promise)
            next.trail = trail_after(sums, board, place, target, hits, earns, spare);
        onward(listing, &next);
    }
}

/* A function for each step in place of recursion, so that the boards can stay in registers. */
#define AFTER(steps, onward)                                                                       \
    INLINED void after_##steps(Listing *listing, const Partial *play) {                            \
        extend(listing, play, steps, onward);                                                      \
    }
AFTER(4, 0)
AFTER(3, after_4)
AFTER(2, after_3)
AFTER(1, after_2)
AFTER(0, after_1)

INLINED Plays list(const Board *board, int die, int other_die, Board *results, float *promise,
                   int room, bool unchecked) {
    Points made = held_against(&board->opponent, 2);
    bool doubles = die == other_die;
    Listing listing = {
        .made = made,
        .blots = held_against(&board->opponent, 1) & ~made,
        .dice = {die, other_die},
        .unchecked = unchecked,
        .best_rank = -1,
        .room = room,
        .results = results,
        .promise = promise,
    };
    Partial start = {.board = *board, .own = occupied(&board->mover)};
    if (promise) start.trail = trail_from(board);
    if (doubles) listing.dice[2] = listing.dice[3] = die;
    for (int orders = doubles ? 1 : 2; orders; orders--) {
        after_0(&listing, &start);
        listing.dice[0] = other_die;
        listing.dice[1] = die;
    }
    return (Plays){listing.count, listing.best_rank == 8 * (doubles ? 4 : 2)};
}

__attribute__((noinline)) Plays scout_plays(const Board *board, int die, int other_die,
                                            Board *results, float *promise) {
    if (!place_keys[0]) fill_keys();
    /* These doubles are played in one order only. */
    bool never_repeats = die == other_die && board->mover.at[MAY_HIT];
    return list(board, die, other_die, results, promise, MOST_PLAYS, never_repeats);
}

Plays list_plays(const Board *board, int die, int other_die, Board *results) {
    return scout_plays(board, die, other_die, results, 0);
}

inline __attribute__((always_inline)) Plays list_with_repeats(const Board *board, int die,
                                                              int other_die, Board *results,
                                                              int room) {
    return list(board, die, other_die, results, 0, room, true);
}

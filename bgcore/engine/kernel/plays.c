#include "plays.h"

/* Two dice give fewer than 512 plays, and a small table stays in the processor's cache. */
enum { SLOTS = 2 * MOST_PLAYS, FEW_SLOTS = 1024 };

typedef struct {
    Points made, blots;
    int dice[4];    /* 0 past the last */
    bool unchecked; /* repeats are not looked for */
    int best_rank, count, room;
    Board *results;
} Listing;

/* Results already listed. A slot counts only if it bears the present stamp, so none is cleared. */
static struct {
    uint64_t key, stamp;
} seen[SLOTS];
static uint64_t stamp;

INLINED Points sources(const Listing *listing, const Side *mover, Points own, int die) {
    Points closed = listing->made | (mover->at[MAY_HIT] ? 0 : listing->blots);
    Points legal = (must_enter(mover) ? BIT(BAR) : own) & ~(closed << die) & ~(BIT(die + 1) - 1);
    return own && own <= HOME_POINTS ? legal | bearing_off(own, die) : legal;
}

static bool is_new(const Board *board, bool doubles) {
    uint64_t key = fingerprint(board);
    uint32_t slot = doubles ? key % SLOTS : key % FEW_SLOTS;
    for (; seen[slot].stamp == stamp; slot = (slot + 1) % SLOTS)
        if (seen[slot].key == key) return false;
    seen[slot].key = key;
    seen[slot].stamp = stamp;
    return true;
}

INLINED void keep(Listing *listing, const Board *board, int steps) {
    /* As many dice as possible, and of one die the larger. */
    int rank = 8 * steps + (steps == 1 ? listing->dice[0] : 0);
    if (rank < listing->best_rank) return;
    if (rank > listing->best_rank) {
        listing->best_rank = rank;
        listing->count = 0;
        if (!listing->unchecked) stamp++;
    }
    if (!listing->unchecked && !is_new(board, listing->dice[2])) return;
    if (listing->count < listing->room) listing->results[listing->count] = flipped(board);
    listing->count++;
}

/* Steps from `skipped` would only repeat, in another order, what is listed elsewhere. */
typedef void Extend(Listing *listing, const Board *board, Points own, Points skipped);

INLINED void extend(Listing *listing, const Board *board, Points own, Points skipped, int steps,
                    Extend *onward) {
    int die = onward ? listing->dice[steps] : 0;
    Points legal = die ? sources(listing, &board->mover, own, die) : 0;
    if (!legal) keep(listing, board, steps);
    for (legal &= ~skipped; legal; legal &= legal - 1) {
        int source = lowest(legal), target = source > die ? source - die : OFF;
        const Side *mover = &board->mover;
        Board next = {moved(mover, source == BAR && !mover->at[BAR] ? HAND : source, target),
                      board->opponent};
        if (target && checkers_on(&board->opponent, BAR - target))
            next.opponent = moved(&board->opponent, BAR - target, BAR);
        bool earns = !mover->at[MAY_HIT] && target <= HOME;
        if (earns) next.mover.at[MAY_HIT] = 1;
        bool emptied = (source == BAR ? waiting(mover) : checkers_on(mover, source)) == 1;
        Points now = (own | (BIT(target) & ALL_POINTS)) & ~(emptied ? BIT(source) : 0);
        /* Any play can be made from the rear forwards, unless the right to hit opens new steps. */
        onward(listing, &next, now, earns ? 0 : ~(BIT(source + 1) - 1));
    }
}

/* A function for each step in place of recursion, so that the boards can stay in registers. */
#define AFTER(steps, onward)                                                                       \
    INLINED void after_##steps(Listing *listing, const Board *board, Points own, Points skipped) { \
        extend(listing, board, own, skipped, steps, onward);                                       \
    }
AFTER(4, 0)
AFTER(3, after_4)
AFTER(2, after_3)
AFTER(1, after_2)
AFTER(0, after_1)

INLINED Plays list(const Board *board, int die, int other_die, Board *results, int room,
                   bool unchecked) {
    Points made = held_against(&board->opponent, 2), own = occupied(&board->mover);
    bool doubles = die == other_die;
    Listing listing = {
        .made = made,
        .blots = held_against(&board->opponent, 1) & ~made,
        .dice = {die, other_die},
        .unchecked = unchecked,
        .best_rank = -1,
        .room = room,
        .results = results,
    };
    if (doubles) listing.dice[2] = listing.dice[3] = die;
    for (int orders = doubles ? 1 : 2; orders; orders--) {
        after_0(&listing, board, own, 0);
        listing.dice[0] = other_die;
        listing.dice[1] = die;
    }
    return (Plays){listing.count, listing.best_rank == 8 * (doubles ? 4 : 2)};
}

Plays list_plays(const Board *board, int die, int other_die, Board *results) {
    /* These doubles are played in one order only. */
    bool never_repeats = die == other_die && board->mover.at[MAY_HIT];
    return list(board, die, other_die, results, MOST_PLAYS, never_repeats);
}

inline __attribute__((always_inline)) Plays list_with_repeats(const Board *board, int die,
                                                              int other_die, Board *results,
                                                              int room) {
    return list(board, die, other_die, results, room, true);
}

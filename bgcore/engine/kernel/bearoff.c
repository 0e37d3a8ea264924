#include "bearoff.h"

#include "plays.h"

/* Fifteen checkers on the 6-point need more than 24 rolls less than once in 10^12 tries. */
enum { POSITIONS = 54264, MOST_ROLLS = 24, MOST_HOME_PLAYS = 128 };

typedef struct {
    float mean; /* 0 until the entry is made */
    float off_after[MOST_ROLLS];
} Entry;

static Entry table[POSITIONS];

/* Ranks a home among all ways to put up to fifteen checkers on six points. */
static int rank_of(const Side *side) {
    static int choose[CHECKERS + HOME][HOME + 1];
    if (!choose[0][0])
        for (int n = 0; n < CHECKERS + HOME; n++) {
            choose[n][0] = 1;
            for (int k = 1; n && k <= HOME; k++)
                choose[n][k] = choose[n - 1][k - 1] + choose[n - 1][k];
        }
    int rank = 0, passed = 0;
    for (int point = 1; point <= HOME; point++) {
        passed += side->at[point];
        rank += choose[passed + point - 1][point];
    }
    return rank;
}

static const Entry *entry_for(const Side *side);

/* Each play takes at least two pips, so this recurses at most 45 deep. */
static __attribute__((noinline)) void make_entry(const Side *side, Entry *entry) {
    Board board = {.mover = *side}, results[MOST_HOME_PLAYS];
    entry->mean = 1;
    for (int high = 1; high <= 6; high++)
        for (int low = 1; low <= high; low++) {
            int count = list_plays(&board, high, low, results).count;
            const Entry *best = entry_for(&results[0].opponent);
            for (int n = 1; n < count; n++) {
                const Entry *other = entry_for(&results[n].opponent);
                if (other->mean < best->mean) best = other;
            }
            float chance = high == low ? 1.0f / 36 : 2.0f / 36;
            entry->mean += chance * best->mean;
            for (int rolls = 1; rolls < MOST_ROLLS; rolls++)
                entry->off_after[rolls] += chance * best->off_after[rolls - 1];
        }
}

static const Entry *entry_for(const Side *side) {
    Entry *entry = &table[rank_of(side)];
    if (has_won(side)) entry->off_after[0] = 1;
    else if (entry->mean == 0) make_entry(side, entry);
    return entry;
}

float mean_rolls(const Side *side) { return entry_for(side)->mean; }

float bear_off_chance(const Board *board) {
    const Entry *mine = entry_for(&board->mover), *theirs = entry_for(&board->opponent);
    float wins = 0, losses = 0, i_am_off = 0, they_are_off = 0;
    for (int rolls = 1; rolls < MOST_ROLLS; rolls++) {
        losses += mine->off_after[rolls] * they_are_off;
        i_am_off += mine->off_after[rolls];
        wins += theirs->off_after[rolls] * i_am_off;
        they_are_off += theirs->off_after[rolls];
    }
    /* So that a certain result is exactly 0 or 1. */
    return wins / (wins + losses);
}

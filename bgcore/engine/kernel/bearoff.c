#include "bearoff.h"

/* Fifteen checkers on the 6-point need more than 24 rolls less than once in 10^12 tries. */
enum { POSITIONS = 54264, MOST_ROLLS = 24 };

typedef struct {
    float mean; /* 0 until the entry is made */
    float off_after[MOST_ROLLS];
    /* By die and by steps less one: the rank of the best position that those steps reach. With
       these a roll costs a few look-ups, where listing its plays would cost ten times as much. */
    uint16_t best[6][4];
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

/* The best of the positions that these lead to with more steps of this die. */
static int best_of(const Entry *const *entries, int count, int die, int steps) {
    int best = -1;
    for (int n = 0; n < count; n++) {
        int rank = steps ? entries[n]->best[die - 1][steps - 1] : (int)(entries[n] - table);
        if (best < 0 || table[rank].mean < table[best].mean) best = rank;
    }
    return best;
}

/* Each step takes at least a pip, so this recurses at most 90 deep. */
static __attribute__((noinline)) void make_entry(const Side *side, Entry *entry) {
    const Entry *stepped[7][HOME];
    int count[7] = {0};
    Points own = held(side, 1);
    for (int die = 1; die <= 6; die++) {
        Points legal = (own & ~(BIT(die + 1) - 1)) | bearing_off(own, die);
        for (; legal; legal &= legal - 1) {
            int source = lowest(legal);
            Side next = moved(side, source, source > die ? source - die : OFF);
            stepped[die][count[die]++] = entry_for(&next);
        }
        for (int more = 0; more < 4; more++)
            entry->best[die - 1][more] = (uint16_t)best_of(stepped[die], count[die], die, more);
    }
    entry->mean = 1;
    for (int high = 1; high <= 6; high++)
        for (int low = 1; low <= high; low++) {
            const Entry *best = &table[entry->best[high - 1][3]];
            if (low < high) {
                const Entry *other = &table[best_of(stepped[low], count[low], high, 1)];
                best = &table[best_of(stepped[high], count[high], low, 1)];
                if (other->mean < best->mean) best = other;
            }
            float chance = high == low ? 1.0f / 36 : 2.0f / 36;
            entry->mean += chance * best->mean;
            for (int rolls = 1; rolls < MOST_ROLLS; rolls++)
                entry->off_after[rolls] += chance * best->off_after[rolls - 1];
        }
}

/* The empty home has rank 0, and so leads to itself. */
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

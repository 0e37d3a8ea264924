#include "rolls.h"

/* The best entry that a step of the `first` die leads to, with `more` steps of the other. */
static inline int best_of(const Entry *entries, const Steps *steps, int first, int die, int more) {
    int best = -1;
    float least = 1e9f;
    for (int n = 0; n < steps->count[first - 1]; n++) {
        int index = steps->reached[first - 1][n];
        if (more) index = entries[index].best[die - 1][more - 1];
        if (entries[index].mean < least) least = entries[best = index].mean;
    }
    return best;
}

__attribute__((noinline)) void fill_entry(const Entry *entries, const Steps *steps, Entry *entry) {
    for (int die = 1; die <= 6; die++)
        for (int more = 0; more < 4; more++)
            entry->best[die - 1][more] = (uint16_t)best_of(entries, steps, die, die, more);
    /* Summed apart from the table, so that they can stay in registers. */
    float mean = 1, done_after[MOST_ROLLS] = {0};
    for (int high = 1; high <= 6; high++)
        for (int low = 1; low <= high; low++) {
            const Entry *best = &entries[entry->best[high - 1][3]];
            if (low < high) {
                const Entry *other = &entries[best_of(entries, steps, low, high, 1)];
                best = &entries[best_of(entries, steps, high, low, 1)];
                if (other->mean < best->mean) best = other;
            }
            float chance = high == low ? 1.0f / 36 : 2.0f / 36;
            mean += chance * best->mean;
            for (int rolls = 0; rolls < MOST_ROLLS; rolls++)
                done_after[rolls] += chance * best->done_after[rolls];
        }
    entry->mean = mean;
    __builtin_memcpy(entry->done_after + 1, done_after, sizeof done_after - sizeof(float));
}

float first_chance(const Entry *mine, const Entry *theirs) {
    float wins = 0, losses = 0, i_am_done = 0, they_are_done = 0;
    for (int rolls = 1; rolls < MOST_ROLLS; rolls++) {
        losses += mine->done_after[rolls] * they_are_done;
        i_am_done += mine->done_after[rolls];
        wins += theirs->done_after[rolls] * i_am_done;
        they_are_done += theirs->done_after[rolls];
    }
    /* So that a certain result is exactly 0 or 1. */
    return wins / (wins + losses);
}

int most_rolls(const Entry *entry) {
    int rolls = MOST_ROLLS - 1;
    while (rolls && entry->done_after[rolls] == 0) rolls--;
    return rolls;
}

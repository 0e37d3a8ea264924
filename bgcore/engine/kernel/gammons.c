#include "gammons.h"

#include "bearoff.h"

/* Three crossovers and a checker off are the most that one roll can do. */
enum { MOST_CROSSOVERS = 3, SAVINGS = 1 << 13, SAVING_SLOTS = 2 * SAVINGS };

static Entry savings[SAVINGS];
static struct {
    uint64_t keys[SAVINGS];
    uint16_t slots[SAVING_SLOTS];
    int count;
} saved;

static int crossovers_left(const Side *side) {
    int crossovers = 0;
    for (Points left = occupied(side) & ~HOME_POINTS; left; left &= left - 1)
        crossovers += checkers_on(side, lowest(left)) * ((lowest(left) - 1) / HOME);
    return crossovers;
}

static const Entry *saving_entry(const Side *side);

/* Where the steps that are tried start. At home those are the ones that fill a gap or clear the
   highest point, once the last checker is nearly in. The others would make many times the entries,
   and none is needed to take a checker off in this roll. */
static Points useful_steps(const Side *side, int die) {
    Points own = held(side, 1), outside = own & ~HOME_POINTS, movable = own & ~(BIT(die + 1) - 1);
    Points filling = movable & ~own << die;
    if (outside) return crossovers_left(side) == 1 ? outside | filling : outside;
    bool clears = side->at[highest(own)] < 4;
    return clears || !filling ? filling | BIT(highest(own)) : filling;
}

static __attribute__((noinline)) SELDOM void make_saving(const Side *side, Entry *entry) {
    Steps steps = {0};
    Points own = held(side, 1);
    for (int die = 1; die <= 6; die++) {
        /* This counts one step, to the goal. */
        steps.count[die - 1] = own <= HOME_POINTS && bearing_off(own, die);
        Points useful = steps.count[die - 1] ? 0 : useful_steps(side, die);
        for (; useful; useful &= useful - 1) {
            int source = lowest(useful);
            Side next = moved(side, source, source - die);
            steps.reached[die - 1][steps.count[die - 1]++] =
                (uint16_t)(saving_entry(&next) - savings);
        }
    }
    fill_entry(savings, &steps, entry);
}

/* When the table is full this gives the goal, which ends the work quickly. */
static const Entry *saving_entry(const Side *side) {
    uint64_t key = 0;
    for (int point = 1; point <= 3 * HOME; point++)
        key = key << (point <= HOME ? 4 : 2) | side->at[point];
    uint32_t slot = (uint32_t)(key * 0x9e3779b97f4a7c15u >> 40) % SAVING_SLOTS;
    for (; saved.slots[slot]; slot = (slot + 1) % SAVING_SLOTS)
        if (saved.keys[saved.slots[slot]] == key) return &savings[saved.slots[slot]];
    if (saved.count == SAVINGS - 1) return savings;
    int index = saved.slots[slot] = (uint16_t)++saved.count;
    saved.keys[index] = key;
    savings[index] = (Entry){0};
    make_saving(side, &savings[index]);
    return &savings[index];
}

SELDOM float gammon_chance(const Side *winner, const Side *loser, bool winner_rolls) {
    const Entry *off = bear_off_entry(winner);
    int crossovers = crossovers_left(loser);
    /* Backgammons are left to the net and the search. */
    if (occupied(loser) >= BIT(BAR - HOME)) return -1;
    if (crossovers > MOST_CROSSOVERS)
        return crossovers >= 4 * (most_rolls(off) - winner_rolls) ? 1 : -1;
#ifdef __NVPTX__
    /* Threads cannot make a table as they need it. */
    return -1;
#endif
    savings->done_after[0] = 1;
    const Entry *first_off = saving_entry(loser);
    if (saved.count == SAVINGS - 1) {
        /* No one position needs half of the table. */
        __builtin_memset(&saved, 0, sizeof saved);
        first_off = saving_entry(loser);
    }
    return winner_rolls ? first_chance(off, first_off) : 1 - first_chance(first_off, off);
}

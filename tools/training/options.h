/* What a side can do with a roll, and what the bare net thinks of each. */
#pragma once

#include "steps.h"

/* These are mirrored in records.py and options.py. */
typedef struct {
    Search search;
    uint32_t acey_deucey_shortlist, named_shortlist, longest;
    float trace, noise, blunders, contests, races;
} Recipe;

typedef struct {
    uint8_t high, low;
    bool named;     /* the double after an acey-deucey */
    bool unscouted; /* all its plays are options */
} Roll;

typedef struct {
    Board board; /* its mover is about to roll */
    Estimate estimate;
    bool again; /* that is the side that has just played */
    bool names; /* but it has a double to name first */
} Option;

/* The cubeless equity of the side that has played. */
static inline float worth(const Search *search, const Option *option) {
    return played_equity(&search->stakes, 0, option->again, option->estimate.chances);
}

static inline const Option *best_option(const Search *search, const Option *options, Index start,
                                        Index end) {
    const Option *best = options + start;
    for (const Option *other = best + 1; other < options + end; other++)
        if (worth(search, other) > worth(search, best)) best = other;
    return best;
}

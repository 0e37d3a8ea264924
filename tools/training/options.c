/* The steps from rolls to their options. Each board has `per_board` rolls. */

#include "options.h"

#include "plays.h"
#include "scout.h"

/* Threads side by side get the same roll of different boards, so that they finish together. */
static inline Index roll_for(Index item, Index count, Index per_board) {
    Index boards = count / per_board;
    return item % boards * per_board + item / boards;
}

STEP bg_count_plays(Index count, Index per_board, const Board *boards, const Roll *rolls,
                    Index *counts, bool *whole) {
    EACH(item) {
        Index n = roll_for(item, count, per_board);
        Board board = boards[n / per_board];
        Plays plays = list_with_repeats(&board, rolls[n].high, rolls[n].low, 0, 0);
        counts[n] = plays.count;
        whole[n] = plays.whole;
    }
}

STEP bg_list_plays(Index count, Index per_board, const Board *boards, const Roll *rolls,
                   const Index *ends, Board *results, uint32_t *roll_of) {
    EACH(item) {
        Index n = roll_for(item, count, per_board), start = start_of(ends, n), end = ends[n];
        Board board = boards[n / per_board];
        list_with_repeats(&board, rolls[n].high, rolls[n].low, results + start, (int)(end - start));
        for (Index play = start; play < end; play++) roll_of[play] = (uint32_t)n;
    }
}

STEP bg_scout_boards(Index count, const Board *boards, Unmoved *unmoved) {
    EACH(n) scout_unmoved(boards + n, unmoved + n);
}

STEP bg_scout_plays(Index count, Index per_board, const Board *boards, const Unmoved *unmoved,
                    const Board *results, const uint32_t *roll_of, float *promise) {
    EACH(play) {
        uint32_t n = roll_of[play] / (uint32_t)per_board;
        promise[play] = scout(boards + n, unmoved + n, results + play);
    }
}

/* Marks the plays that are kept, and counts them for each roll. */
STEP bg_shortlist(Index count, Index per_board, const Recipe *recipe, const Roll *rolls,
                  const Index *ends, const Board *results, const float *promise, bool *kept,
                  Index *counts) {
    EACH(item) {
        Index n = roll_for(item, count, per_board), start = start_of(ends, n);
        int plays = (int)(ends[n] - start), chosen[MOST_SHORTLISTED];
        if (rolls[n].unscouted) {
            for (int play = 0; play < plays; play++) kept[start + play] = true;
            counts[n] = plays;
            continue;
        }
        /* The longest shortlist leaves room to drop the repeats, which lie side by side in it. */
        Search longest = {.shortlist = MOST_SHORTLISTED, .margin = recipe->search.margin};
        int listed = most_promising(&longest, promise + start, plays, chosen);
        uint32_t distinct = 0,
                 most = rolls[n].named ? recipe->named_shortlist : recipe->search.shortlist;
        if (is_acey_deucey(results + start, rolls[n].high, rolls[n].low))
            most = recipe->acey_deucey_shortlist;
        for (int at = 0; at < listed && distinct < most; at++) {
            Index play = start + chosen[at], last = start + chosen[at ? at - 1 : 0];
            if (at && promise[play] == promise[last] &&
                fingerprint(results + play) == fingerprint(results + last))
                continue;
            kept[play] = true;
            distinct++;
        }
        counts[n] = distinct;
    }
}

STEP bg_list_options(Index count, const Index *plays, const Board *results, const uint32_t *roll_of,
                     const Roll *rolls, const bool *whole, Option *options) {
    EACH(n) {
        Board result = results[plays[n]];
        uint32_t at = roll_of[plays[n]];
        Roll roll = rolls[at];
        Next next = next_after(&result, roll.high, roll.low, roll.named, whole[at]);
        options[n].board = next.board;
        options[n].again = next.again;
        options[n].names = next.again && !roll.named;
    }
}

/* Each option that has a double to name becomes the best option of all six. */
STEP bg_name_doubles(Index count, const Search *search, const Index *naming, const Option *named,
                     const Index *ends, Option *options) {
    EACH(n)
    options[naming[n]] = *best_option(search, named, start_of(ends, 6 * n), ends[6 * n + 5]);
}

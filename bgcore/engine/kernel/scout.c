#include "scout.h"

#include "inputs.h"
#include "simd.h"

/* A weight of 1. It leaves the sums room up to 128. */
enum { SCOUT_ONE = 1 << 8 };

/* The sum for each side, place and count, so that a play costs a few rows. */
static Row scout_rows[2][PLACES][CHECKERS + 1], scout_biases, scout_output;

/* What one more checker adds to these. */
static Row one_more[2][PLACES][CHECKERS + 1];

static const Side empty = {.at[MAY_HIT] = 1};

/* The board of the last trail, and its sums. All rolls of a search start from one board. */
static Board trail_board;
static Row trail_sums;

SELDOM static void fill_row(Row row, const Halves *halves, const float *shares) {
    float sums[SCOUT_UNITS] = {0};
    for (uint32_t n = 0; n < PLAIN_INPUTS + 2; n++)
        for (uint32_t unit = 0; shares[n] && unit < SCOUT_UNITS; unit++)
            sums[unit] += shares[n] * weight_at(halves, n * SCOUT_UNITS + unit);
    for (int unit = 0; unit < SCOUT_UNITS; unit++)
        row[unit / LANES][unit % LANES] = rounded(sums[unit] * SCOUT_ONE);
}

/* The file has a row of biases, a row for each input, and the output's weights. */
SELDOM void load_scout(const Halves *halves) {
    fill_row(scout_biases, halves, (float[PLAIN_INPUTS + 2]){1});
    fill_row(scout_output, halves, (float[PLAIN_INPUTS + 2]){[PLAIN_INPUTS + 1] = 1});
    for (int side = 0; side < 2; side++)
        for (int place = 0; place < PLACES; place++)
            for (int count = 0; count <= CHECKERS; count++) {
                float shares[PLAIN_INPUTS + 2] = {0};
                add_place(shares + 1, side, place, count);
                Row *row = &scout_rows[side][place][count];
                fill_row(*row, halves, shares);
                for (int i = 0; count && i < SCOUT_VECTORS; i++)
                    one_more[side][place][count - 1][i] = row[0][i] - row[-1][i];
            }
    trail_board = (Board){empty, empty};
    __builtin_memcpy(trail_sums, scout_biases, sizeof trail_sums);
}

INLINED void exchange_rows(Row sums, int side, const Side *from, const Side *to) {
    uint32_t same = 0;
    for (int half = 0; half < 2; half++)
        same |= true_bytes((Chars)(from->halves[half] == to->halves[half])) << 16 * half;
    for (uint32_t changed = ~same & (BIT(PLACES) - 1); changed; changed &= changed - 1) {
        int place = __builtin_ctz(changed);
        const Shorts *old = scout_rows[side][place][from->at[place]];
        const Shorts *new = scout_rows[side][place][to->at[place]];
        UNROLLED for (int i = 0; i < SCOUT_VECTORS; i++)
            sums[i] += new[i] - old[i];
    }
}

void scout_unmoved(const Board *board, Unmoved *unmoved) {
    Row sums;
    __builtin_memcpy(sums, scout_biases, sizeof sums);
    exchange_rows(sums, 0, &empty, &board->opponent);
    exchange_rows(sums, 1, &empty, &board->mover);
    __builtin_memcpy(unmoved, sums, sizeof sums);
}

INLINED float output_for(const Row sums) {
    const Shorts *output = opaque(&scout_output[0]);
    Ints parts = {0};
    UNROLLED for (int i = 0; i < SCOUT_VECTORS; i++)
        parts += dot(rectified(sums[i]), output[i]);
    int32_t total = 0;
    UNROLLED for (int lane = 0; lane < LANES / 2; lane++)
        total += parts[lane];
    return (float)total / (SCOUT_ONE * SCOUT_ONE);
}

float scout(const Board *board, const Unmoved *unmoved, const Board *result) {
    Row sums;
    __builtin_memcpy(sums, unmoved, sizeof sums);
    exchange_rows(sums, 0, &board->opponent, &result->mover);
    exchange_rows(sums, 1, &board->mover, &result->opponent);
    return output_for(sums);
}

Trail trail_from(const Board *board) {
    exchange_rows(trail_sums, 0, &trail_board.opponent, &board->opponent);
    exchange_rows(trail_sums, 1, &trail_board.mover, &board->mover);
    trail_board = *board;
    return (Trail){trail_sums, scout_biases, scout_biases};
}

void add_up(Trail trail, Row sums) {
    const Shorts *before = opaque(trail.sums), *lost = opaque(trail.lost);
    const Shorts *gained = opaque(trail.gained);
    UNROLLED for (int i = 0; i < SCOUT_VECTORS; i++)
        sums[i] = before[i] - lost[i] + gained[i];
}

Trail trail_after(const Row sums, const Board *board, int source, int target, bool hits, bool earns,
                  Row spare) {
    if (hits) {
        const Shorts *to_bar = one_more[0][BAR][board->opponent.at[BAR]];
        add_up((Trail){sums, one_more[0][BAR - target][0], to_bar}, spare);
    } else if (earns) {
        add_up((Trail){sums, scout_rows[1][MAY_HIT][0], scout_rows[1][MAY_HIT][1]}, spare);
    }
    return (Trail){hits || earns ? spare : sums, one_more[1][source][board->mover.at[source] - 1],
                   one_more[1][target][board->mover.at[target]]};
}

float promise_of(Trail trail) {
    Row sums;
    add_up(trail, sums);
    return output_for(sums);
}

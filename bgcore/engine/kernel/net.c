#include "net.h"

#include "bearoff.h"
#include "inputs.h"
#include "simd.h"

enum { MOST_LAYERS = 6, MOST_WEIGHTS = 1 << 20, TILE = 8, CACHED = 1 << 16 };
enum { MAGIC = 0x4e4e4742 /* BGNN */, VERSION = 1, SCOUT_VECTORS = SCOUT_UNITS / LANES };

typedef struct {
    uint32_t magic, version, checksum, layers, units[MOST_LAYERS];
} Header;

/* Each layer is a row of biases and then a row for each input. */
static float weights[MOST_WEIGHTS] ALIGNED;
static Header header;
static const float *scout_weights;
/* The scout's sum for each side, place and count, so that a play costs a few rows. */
static Floats scout_rows[2][PLACES][CHECKERS + 1][SCOUT_VECTORS];

static struct {
    uint64_t key;
    Estimate estimate;
} cache[CACHED];
/* Changes all keys, which empties the cache. */
static uint64_t salt;

uint32_t evaluations;

/* Adds only the rows of inputs that are not zero, keeping `width` sums in registers. */
static inline __attribute__((always_inline)) void
add_rows(const float *layer, uint32_t units, const Sparse *in, float *out, int width) {
    Floats sums[TILE];
    UNROLLED for (int i = 0; i < width; i++)
        sums[i] = ((const Floats *)layer)[i];
    layer += units;
    for (int n = 0; n < in->count; n++) {
        const Floats *row = (const Floats *)(layer + in->index[n] * units);
        float value = in->value[n];
        UNROLLED for (int i = 0; i < width; i++)
            sums[i] += row[i] * value;
    }
    UNROLLED for (int i = 0; i < width; i++)
        ((Floats *)out)[i] = sums[i];
}

static void hidden_layer(const float *layer, uint32_t units, const Sparse *in, float *out) {
    for (uint32_t first = 0; first < units; first += TILE * LANES)
        add_rows(layer + first, units, in, out + first, TILE);
}

static void keep_positive(const float *sums, uint32_t units, Sparse *out) {
    int count = 0;
    for (uint32_t first = 0; first < units; first += 64) {
        uint64_t positive = 0;
        UNROLLED for (int i = 0; i < 64 / LANES; i++)
            positive |= (uint64_t)positive_lanes(((const Floats *)(sums + first))[i]) << LANES * i;
        for (; positive; positive &= positive - 1) {
            uint32_t unit = first + (uint32_t)__builtin_ctzll(positive);
            out->index[count] = unit;
            out->value[count++] = sums[unit];
        }
    }
    out->count = count;
}

static void run_net(const Board *board, float *outputs) {
    static Sparse active;
    static float sums[WIDEST] ALIGNED;
    list_inputs(board, &active);
    const float *layer = weights;
    uint32_t inputs = INPUTS;
    for (uint32_t n = 0; n < header.layers; n++) {
        uint32_t units = header.units[n];
        hidden_layer(layer, units, &active, sums);
        keep_positive(sums, units, &active);
        layer += (inputs + 1) * units;
        inputs = units;
    }
    add_rows(layer, OUTPUTS, &active, outputs, OUTPUTS / LANES);
    evaluations++;
}

static inline float exponential(float x) {
    x = (x < -30 ? -30 : x > 30 ? 30 : x) * 1.442695f;
    int whole = (int)(x + 127.5f);
    float rest = x - (float)(whole - 127);
    union {
        int32_t bits;
        float value;
    } power = {whole << 23};
    return power.value *
           (1 + rest * (0.6931472f + rest * (0.2402265f + rest * (0.0558f + rest * 0.00966f))));
}

/* The levels at which `loser` can still lose, as bits. */
static uint32_t possible_losses(const Side *loser, int rear, bool contact) {
    int left = CHECKERS - loser->at[OFF];
    if (loser->at[RULES] & PAYS_BY_CHECKER) return left > SOME ? 7 : left > FEW ? 3 : 1;
    return loser->at[OFF] ? 1 : contact || rear >= BAR - HOME ? 7 : 3;
}

typedef struct {
    int fewest, most;
} Rolls;

/* What a side needs to finish a race: with 6-6 every time, and with two pips a turn. */
static Rolls rolls_needed(const Side *side, int rear) {
    int steps = 0, pips = 0;
    for (int point = 1; point <= rear; point++) {
        steps += side->at[point] * ((point + 5) / 6);
        pips += side->at[point] * point;
    }
    return (Rolls){(steps + 3) / 4, (pips + 1) / 2};
}

uint32_t possible_outcomes(const Board *board) {
    int mine = highest(occupied(&board->mover) | 1);
    int theirs = highest(occupied(&board->opponent) | 1);
    bool contact = mine + theirs > BAR;
    uint32_t wins = possible_losses(&board->opponent, theirs, contact);
    uint32_t losses = possible_losses(&board->mover, mine, contact) << LOSS;
    if (!contact && !(board->mover.at[RULES] & HAS_ACEY_DEUCEY)) {
        Rolls me = rolls_needed(&board->mover, mine), they = rolls_needed(&board->opponent, theirs);
        if (they.most < me.fewest) return losses;
        if (me.most <= they.fewest && theirs) return wins;
    }
    return wins | losses;
}

/* Puts the table's chance of winning in place of the net's, which still knows about gammons. */
static void correct_by_table(const Board *board, float *chances) {
    float wins = bear_off_chance(board);
    for (int first = 0; first < OUTCOMES; first += LOSS, wins = 1 - wins) {
        if (chances[first + GAMMON] > wins) chances[first + GAMMON] = wins;
        chances[first + SINGLE] = wins - chances[first + GAMMON];
    }
}

static void estimate_anew(const Board *board, Estimate *found) {
    uint32_t possible = possible_outcomes(board);
    *found = (Estimate){0};
    if (has_won(&board->opponent)) {
        int level = highest(possible), left = CHECKERS - board->mover.at[OFF];
        found->chances[level] = 1;
        if (board->mover.at[RULES] & PAYS_BY_CHECKER && left > FEW) {
            float share = left > SOME ? (float)(left - SOME) / (ALL - SOME)
                                      : (float)(left - FEW) / (SOME - FEW);
            found->chances[level] = share;
            found->chances[level - 1] = 1 - share;
        }
        return;
    }
    float outputs[OUTPUTS] ALIGNED, total = 0, most = -1e9f;
    run_net(board, outputs);
    for (int n = 0; n < OUTCOMES; n++)
        if (possible >> n & 1 && outputs[n] > most) most = outputs[n];
    for (int n = 0; n < OUTCOMES; n++)
        total += found->chances[n] = possible >> n & 1 ? exponential(outputs[n] - most) : 0;
    for (int n = 0; n < OUTCOMES; n++) found->chances[n] /= total;
    for (int n = 0; n < HOLDINGS; n++)
        found->life[n] = 1 / (1 + exponential(-outputs[OUTCOMES + n]));
    if (is_bear_off(board)) correct_by_table(board, found->chances);
}

const Estimate *estimate(const Board *board) {
    uint64_t key = fingerprint(board) + salt;
    uint32_t slot = key % CACHED;
    if (cache[slot].key != key) {
        estimate_anew(board, &cache[slot].estimate);
        cache[slot].key = key;
    }
    return &cache[slot].estimate;
}

static inline __attribute__((always_inline)) void exchange_rows(Floats *sums, int side,
                                                                const Side *from, const Side *to) {
    uint32_t changed = 0;
    for (int half = 0; half < 2; half++)
        changed |= true_bytes((Bytes)(from->halves[half] != to->halves[half])) << 16 * half;
    for (; changed; changed &= changed - 1) {
        int place = __builtin_ctz(changed);
        const Floats *old = scout_rows[side][place][from->at[place]];
        const Floats *new = scout_rows[side][place][to->at[place]];
        UNROLLED for (int i = 0; i < SCOUT_VECTORS; i++)
            sums[i] += new[i] - old[i];
    }
}

void scout(const Board *board, const Board *results, int count, float *promise) {
    static const Side empty = {.at[MAY_HIT] = 1};
    const Floats *output = (const Floats *)(scout_weights + (PLAIN_INPUTS + 1) * SCOUT_UNITS);
    Floats unmoved[SCOUT_VECTORS], sums[SCOUT_VECTORS];
    __builtin_memcpy(unmoved, scout_weights, sizeof unmoved);
    exchange_rows(unmoved, 0, &empty, &board->opponent);
    exchange_rows(unmoved, 1, &empty, &board->mover);
    for (int n = 0; n < count; n++) {
        UNROLLED for (int i = 0; i < SCOUT_VECTORS; i++)
            sums[i] = unmoved[i];
        exchange_rows(sums, 0, &board->opponent, &results[n].mover);
        exchange_rows(sums, 1, &board->mover, &results[n].opponent);
        Floats total = {0};
        UNROLLED for (int i = 0; i < SCOUT_VECTORS; i++)
            total += rectified(sums[i]) * output[i];
        promise[n] = 0;
        UNROLLED for (int lane = 0; lane < LANES; lane++)
            promise[n] += total[lane];
    }
}

static void fill_scout_rows(void) {
    static Sparse inputs;
    for (int side = 0; side < 2; side++)
        for (int place = 0; place < PLACES; place++)
            for (int count = 0; count <= CHECKERS; count++) {
                Floats *row = scout_rows[side][place][count];
                inputs.count = 0;
                add_place(&inputs, side, place, count);
                hidden_layer(scout_weights, SCOUT_UNITS, &inputs, (float *)row);
                for (int i = 0; i < SCOUT_VECTORS; i++)
                    row[i] -= ((const Floats *)scout_weights)[i];
            }
}

static float from_half(uint32_t half) {
    union {
        uint32_t bits;
        float value;
    } shifted = {(half & 0x8000) << 16 | (half & 0x7fff) << 13};
    return shifted.value * 0x1p112f;
}

static uint32_t adler32(const uint8_t *bytes, uint32_t size) {
    uint32_t low = 1, high = 0;
    for (uint32_t n = 0; n < size; n++) {
        low = (low + bytes[n]) % 65521;
        high = (high + low) % 65521;
    }
    return high << 16 | low;
}

bool load_nets(const uint8_t *file, uint32_t size) {
    const uint32_t unchecked = __builtin_offsetof(Header, layers);
    scout_weights = 0;
    if (size < sizeof header) return false;
    __builtin_memcpy(&header, file, sizeof header);
    if (header.magic != MAGIC || header.version != VERSION || header.layers > MOST_LAYERS)
        return false;
    if (header.checksum != adler32(file + unchecked, size - unchecked)) return false;
    uint32_t large = 0, inputs = INPUTS;
    for (uint32_t n = 0; n < header.layers; inputs = header.units[n++]) {
        if (!header.units[n] || header.units[n] % 64 || header.units[n] > WIDEST) return false;
        large += (inputs + 1) * header.units[n];
    }
    large += (inputs + 1) * OUTPUTS;
    uint32_t count = large + (PLAIN_INPUTS + 2) * SCOUT_UNITS;
    if (count > MOST_WEIGHTS || size != sizeof header + 2 * count) return false;
    /* All low bytes and then all high bytes: gzip does better that way. */
    const uint8_t *low = file + sizeof header, *high = low + count;
    for (uint32_t n = 0; n < count; n++) weights[n] = from_half(low[n] | (uint32_t)high[n] << 8);
    scout_weights = weights + large;
    fill_scout_rows();
    salt += 0x9e3779b97f4a7c15u;
    return true;
}

bool nets_loaded(void) { return scout_weights; }

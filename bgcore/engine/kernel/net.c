#include "net.h"

#include "bearoff.h"
#include "gammons.h"
#include "inputs.h"
#include "layers.h"
#include "scout.h"

enum { MAGIC = 0x4e4e4742 /* BGNN */, VERSION = 1, CACHED = 1 << 16 };

typedef struct {
    uint32_t magic, version, checksum, layers, units[MOST_LAYERS];
} Header;

static bool loaded;

/* Estimates lie in the order of their making, and a small index finds them. A look-up that fails
   then touches little memory, where a large hash table would wait for it each time. */
static struct {
    uint64_t key;
    Estimate estimate;
} cache[CACHED];
static struct {
    uint16_t tag, entry;
} cache_index[CACHED];

uint64_t salt;
uint32_t evaluations;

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
    int left = checkers_left(loser);
    if (loser->at[RULES] & PAYS_BY_CHECKER) return left > SOME ? 7 : left > FEW ? 3 : 1;
    return loser->at[OFF] ? 1 : contact || rear >= BAR - HOME ? 7 : 3;
}

typedef struct {
    int fewest, most;
} Rolls;

/* What a side needs to finish a race: with 6-6 every time, and with the worst of luck. */
SELDOM static Rolls rolls_needed(const Side *side, int rear) {
    int steps = 0, pips = 0;
    for (int point = 1; point <= rear; point++) {
        steps += side->at[point] * ((point + 5) / 6);
        pips += side->at[point] * point;
    }
    return (Rolls){(steps + 3) / 4,
                   rear <= HOME ? most_rolls(bear_off_entry(side)) : (pips + 1) / 2};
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

/* Puts what the tables know of a race in place of the net's chances. */
static void correct_by_tables(const Board *board, uint32_t possible, float *chances) {
    const Side *sides[2] = {&board->mover, &board->opponent};
    Points mine = occupied(sides[0]), theirs = occupied(sides[1]);
    if (!is_plain_race(board) || (mine > HOME_POINTS && theirs > HOME_POINTS)) return;
    if (highest(mine) + highest(theirs) > BAR) return;
    bool both_home = (mine | theirs) <= HOME_POINTS;
    float first = both_home ? first_chance(bear_off_entry(sides[0]), bear_off_entry(sides[1])) : 0;
    for (int side = 0; side < 2; side++, first = 1 - first, chances += LOSS, possible >>= LOSS) {
        float wins = both_home ? first : chances[SINGLE] + chances[GAMMON], gammons = -1;
        if (possible >> GAMMON & 1 && (side ? theirs : mine) <= HOME_POINTS)
            gammons = gammon_chance(sides[side], sides[!side], !side);
        if (gammons < 0) gammons = chances[GAMMON];
        chances[GAMMON] = gammons < wins ? gammons : wins;
        chances[SINGLE] = wins - chances[GAMMON];
    }
}

void estimate_from(const Board *board, const float *outputs, Estimate *found) {
    uint32_t possible = possible_outcomes(board);
    *found = (Estimate){0};
    if (has_won(&board->opponent)) {
        int level = highest(possible), left = checkers_left(&board->mover);
        found->chances[level] = 1;
        if (board->mover.at[RULES] & PAYS_BY_CHECKER && left > FEW) {
            float share = left > SOME ? (float)(left - SOME) / (ALL - SOME)
                                      : (float)(left - FEW) / (SOME - FEW);
            found->chances[level] = share;
            found->chances[level - 1] = 1 - share;
        }
        return;
    }
    float total = 0, most = -1e9f;
    for (int n = 0; n < OUTCOMES; n++)
        if (possible >> n & 1 && outputs[n] > most) most = outputs[n];
    for (int n = 0; n < OUTCOMES; n++)
        total += found->chances[n] = possible >> n & 1 ? exponential(outputs[n] - most) : 0;
    for (int n = 0; n < OUTCOMES; n++) found->chances[n] /= total;
    for (int n = 0; n < HOLDINGS; n++)
        found->life[n] = 1 / (1 + exponential(-outputs[OUTCOMES + n]));
    for (int n = 0; n < DOUBTS; n++) found->doubt[n] = outputs[OUTCOMES + HOLDINGS + n];
    correct_by_tables(board, possible, found->chances);
}

static void estimate_anew(const Board *board, Estimate *found) {
    float outputs[OUTPUTS];
    if (!has_won(&board->opponent)) {
        static float inputs[PADDED_INPUTS] ALIGNED;
        list_inputs(board, inputs);
        run_layers(inputs, outputs);
        evaluations++;
    }
    estimate_from(board, outputs, found);
}

const Estimate *estimate(const Board *board) {
    uint64_t key = fingerprint(board) + salt;
    static uint16_t newest;
    uint32_t slot = key % CACHED;
    uint16_t tag = (uint16_t)(key >> 48), entry = cache_index[slot].entry;
    if (cache_index[slot].tag != tag || cache[entry].key != key) {
        cache_index[slot].tag = tag;
        cache_index[slot].entry = entry = ++newest;
        cache[entry].key = key;
        estimate_anew(board, &cache[entry].estimate);
    }
    return &cache[entry].estimate;
}

static uint32_t adler32(const uint8_t *bytes, uint32_t size) {
    uint32_t low = 1, high = 0;
    for (uint32_t n = 0; n < size; n++) {
        low = (low + bytes[n]) % 65521;
        high = (high + low) % 65521;
    }
    return high << 16 | low;
}

SELDOM bool load_nets(const uint8_t *file, uint32_t size) {
    const uint32_t unchecked = __builtin_offsetof(Header, layers);
    Header header;
    loaded = false;
    if (size < sizeof header) return false;
    __builtin_memcpy(&header, file, sizeof header);
    if (header.magic != MAGIC || header.version != VERSION || header.layers - 1 >= MOST_LAYERS)
        return false;
    if (header.checksum != adler32(file + unchecked, size - unchecked)) return false;
    /* The first layer's rows are left out here: the size of the file tells how many it has. */
    uint32_t others = (PLAIN_INPUTS + 2) * SCOUT_UNITS, before = 0;
    for (uint32_t n = 0; n < header.layers; before = header.units[n++]) {
        if (!header.units[n] || header.units[n] % 64 || header.units[n] > WIDEST) return false;
        others += (before + 1) * header.units[n];
    }
    others += (before + 1) * OUTPUTS;
    uint32_t count = (size - sizeof header) / 2, inputs = (count - others) / header.units[0];
    if (inputs > INPUTS || others + INPUTS * header.units[0] > MOST_WEIGHTS) return false;
    if (size != sizeof header + 2 * (others + inputs * header.units[0])) return false;
    Halves halves = {file + sizeof header, count};
    load_layers(&halves, inputs, header.layers, header.units);
    load_scout(&halves);
    salt += 0x9e3779b97f4a7c15u;
    return loaded = true;
}

bool nets_loaded(void) { return loaded; }

#include "layers.h"

#include "simd.h"

/* An activity of 1, and the rows that are added at once. More would not fit in the registers. */
enum { ONE = 1 << 11, ROWS = 6 };

/* How many positions are kept, and how many of their last inputs tell which is most alike. */
enum { RECENT = 16, SKETCHED = 128 };

typedef struct {
    uint32_t units;
    int shift; /* a weight of 1 is 1 << shift */
    const int16_t *rows;
    Ints biases[2 * WIDEST / LANES]; /* in the order of `narrowed` */
} Layer;

/* Activities, and the units whose activity is not zero. */
typedef struct {
    int16_t values[WIDEST + LANES] ALIGNED;
    uint16_t units[WIDEST + LANES];
} Active;

/* A position that has been judged, with its sums in the first layer. */
typedef struct {
    Shorts inputs[PADDED_INPUTS / LANES];
    Ints sums[2 * WIDEST / LANES];
} Recent;

/* A byte for each input. */
typedef Chars Sketch[SKETCHED / 16];

static int16_t weights[MOST_WEIGHTS] ALIGNED;
static Layer layers[MOST_LAYERS + 1], *output_layer;
static Recent recent[RECENT] ALIGNED;
static Sketch sketches[RECENT] ALIGNED;

/* For each byte, the places of the bits that are set. */
static EightShorts set_bits[256] ALIGNED;

/* Where a unit's sum lies among a layer's. */
static inline uint32_t sum_index(uint32_t unit) {
    uint32_t lane = unit % LANES;
    return unit - lane + (lane & 4 ? LANES / 2 : 0) + lane / 8 * 4 + lane % 4;
}

SELDOM void load_layers(Halves *halves, uint32_t inputs, uint32_t hidden, const uint32_t *units) {
    int16_t *rows = weights;
    output_layer = layers + hidden;
    for (Layer *layer = layers; layer <= output_layer; inputs = layer++->units) {
        layer->units = layer == output_layer ? OUTPUTS : *units++;
        uint32_t count = (inputs + 1) * layer->units;
        /* At most 14, which leaves the sums room up to 64. */
        layer->shift = 14;
        for (uint32_t n = 0; n < count; n++)
            while (layer->shift &&
                   __builtin_fabsf(weight_at(halves, n)) * (1 << layer->shift) > INT16_MAX)
                layer->shift--;
        layer->rows = rows;
        for (uint32_t n = 0; n < count; n++) {
            int16_t weight = rounded(weight_at(halves, n) * (1 << layer->shift));
            /* The half makes the later shift round to the nearest. */
            if (n < layer->units)
                ((int32_t *)layer->biases)[sum_index(n)] = weight * ONE + (1 << layer->shift) / 2;
            else *rows++ = weight;
        }
        halves->next += count;
        while (layer == layers && rows < weights + INPUTS * layer->units) *rows++ = 0;
    }
    for (Recent *each = recent; each < recent + RECENT; each++) {
        __builtin_memset(each->inputs, 0, sizeof each->inputs);
        __builtin_memcpy(each->sums, layers->biases, sizeof each->sums);
    }
    for (uint32_t byte = 0; byte < 256; byte++)
        for (uint32_t bits = byte, found = 0; bits; bits &= bits - 1)
            set_bits[byte][found++] = (int16_t)__builtin_ctz(bits);
}

/* Counts the units that it lists. It has no branch, since none could be predicted. */
static uint32_t list_active(Active *active, uint32_t count) {
    uint16_t *next = active->units;
    EightShorts first = {0};
    for (const int16_t *values = active->values; values < active->values + count; values += 16) {
        uint32_t used = lanes_in_use(opaque(values));
        UNROLLED for (int half = 0; half < 2; half++, used >>= 8, first += 8) {
            EightShorts units = set_bits[used & 0xff] + first;
            __builtin_memcpy(next, &units, sizeof units);
            next += __builtin_popcount(used & 0xff);
        }
    }
    return (uint32_t)(next - active->units);
}

/* Adds `count` whole rows, in the order of memory and `tile` vectors at a time. */
INLINED void add_rows(const Layer *layer, const Active *in, const uint16_t *units, int count,
                      int tile, const Ints *from, Ints *sums) {
    Shorts values[ROWS / 2];
    const Shorts *rows[ROWS];
    UNROLLED for (int n = 0; n < count; n++)
        rows[n] = (const Shorts *)(layer->rows + units[n] % WIDEST * layer->units);
    UNROLLED for (int n = 0; n < count; n += 2) {
        uint32_t low = (uint16_t)in->values[units[n]], high = (uint16_t)in->values[units[n + 1]];
        values[n / 2] = (Shorts)((Ints){0} + (int32_t)(low | high << 16));
    }
    const Ints *end = sums + 2 * layer->units / LANES;
    do {
        from = opaque(from), sums = opaque(sums);
        UNROLLED for (int n = 0; n < count; n++)
            rows[n] = opaque(rows[n]);
        UNROLLED for (int i = 0; i < tile; i++) {
            Ints low = from[2 * i], high = from[2 * i + 1];
            UNROLLED for (int n = 0; n < count; n += 2) {
                low += dot(low_halves(rows[n][i], rows[n + 1][i]), values[n / 2]);
                high += dot(high_halves(rows[n][i], rows[n + 1][i]), values[n / 2]);
            }
            sums[2 * i] = low;
            sums[2 * i + 1] = high;
        }
        UNROLLED for (int n = 0; n < count; n++)
            rows[n] += tile;
        from += 2 * tile, sums += 2 * tile;
    } while (sums < end);
}

/* Lists which of `count` activities are not zero, and adds their rows. The layer's units come in
   multiples of `step`. */
INLINED void add_all(const Layer *layer, Active *in, uint32_t count, int step, const Ints *from,
                     Ints *sums) {
    uint16_t *units = in->units, *end = units + list_active(in, count);
    /* Rows go in pairs, and at least one pair. This unit's activity is always zero. */
    end[0] = end[1] = WIDEST;
    if (end == units) end++;
    for (; step > OUTPUTS && units + ROWS - 1 <= end; units += ROWS, from = sums)
        add_rows(layer, in, units, ROWS, step / LANES, from, sums);
    for (; units < end; units += 2, from = sums)
        add_rows(layer, in, units, 2, step / LANES, from, sums);
}

static void activate(const Layer *layer, const Ints *sums, Active *out) {
    enum { TILE = 64 / LANES };
    int shift = layer->shift;
    Shorts *values = (Shorts *)out->values;
    for (const Shorts *end = values + layer->units / LANES; values < end;) {
        sums = opaque(sums), values = opaque(values);
        UNROLLED for (int i = 0; i < TILE; i++)
            values[i] = rectified(narrowed(sums[2 * i] >> shift, sums[2 * i + 1] >> shift));
        sums += 2 * TILE, values += TILE;
    }
}

/* The recent position that shares most inputs with this one, whose sketch then takes `slot`. */
static const Recent *most_alike(const Shorts *inputs, uint32_t slot) {
    const EightShorts *last = opaque((const EightShorts *)inputs + (PADDED_INPUTS - SKETCHED) / 8);
    Sketch sketch;
    UNROLLED for (int n = 0; n < SKETCHED / 16; n++)
        sketch[n] = folded(last[2 * n], last[2 * n + 1]);
    uint32_t best = 0;
    for (uint32_t other = 0; other < RECENT; other++) {
        const Chars *theirs = opaque(&sketches[other][0]);
        Chars same = {0};
        UNROLLED for (int n = 0; n < SKETCHED / 16; n++)
            same -= (Chars)(sketch[n] == theirs[n]);
        uint32_t merit = sum_of_bytes(same) * RECENT + other;
        best = merit > best ? merit : best;
    }
    UNROLLED for (int n = 0; n < SKETCHED / 16; n++)
        sketches[slot][n] = sketch[n];
    return &recent[best % RECENT];
}

void run_layers(float *inputs, float *outputs) {
    enum { VECTORS = PADDED_INPUTS / LANES, TILE = 3 };
    static Active active;
    static Ints fresh[2 * WIDEST / LANES];
    static uint32_t slot;
    Shorts *values = (Shorts *)active.values;
    for (int first = 0; first < VECTORS; first += TILE) {
        Reals *given = opaque((Reals *)inputs + 2 * first);
        Shorts *now = opaque(values + first);
        UNROLLED for (int n = 0; n < TILE; n++) {
            /* The sum holds the rounded input in its low bits. A cast is slow in WebAssembly. */
            now[n] = low_shorts((Ints)(given[2 * n] + 0x1.8p23f / ONE),
                                (Ints)(given[2 * n + 1] + 0x1.8p23f / ONE));
            given[2 * n] = given[2 * n + 1] = (Reals){0};
        }
    }
    /* The first layer adds only what differs from a recent position. */
    slot = (slot + 1) % RECENT;
    const Recent *alike = most_alike(values, slot);
    for (int first = 0; first < VECTORS; first += TILE) {
        const Shorts *before = opaque(alike->inputs + first);
        Shorts *now = opaque(values + first), *kept = opaque(recent[slot].inputs + first);
        UNROLLED for (int n = 0; n < TILE; n++) {
            Shorts change = now[n] - before[n];
            kept[n] = now[n];
            now[n] = change;
        }
    }
    const Ints *from = alike->sums;
    Ints *sums = recent[slot].sums;
    uint32_t count = PADDED_INPUTS;
    for (Layer *layer = layers; layer < output_layer; from = (++layer)->biases, sums = fresh) {
        add_all(layer, &active, count, 64, from, sums);
        activate(layer, sums, &active);
        count = layer->units;
    }
    add_all(output_layer, &active, count, OUTPUTS, from, sums);
    float scale = 1.0f / (float)(ONE << output_layer->shift);
    UNROLLED for (uint32_t n = 0; n < OUTPUTS; n++)
        outputs[n] = scale * (float)((int32_t *)sums)[sum_index(n)];
}

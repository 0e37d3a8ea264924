#include "layers.h"

#include "simd.h"

/* An activity of 1, and the rows that are added at once. */
enum { ONE = 1 << 11, ROWS = 6 };

typedef struct {
    uint32_t units;
    int shift; /* a weight of 1 is 1 << shift */
    const int16_t *rows;
    /* In the order of `narrowed`. The first layer's hold the sums for `last_inputs`. */
    Ints biases[2 * WIDEST / LANES];
} Layer;

/* The activities that are not zero, with where the row of each starts. Zeros follow the last. */
typedef struct {
    uint32_t count, row[WIDEST + ROWS];
    int16_t value[WIDEST + ROWS];
} Active;

static int16_t weights[MOST_WEIGHTS] ALIGNED, last_inputs[PADDED_INPUTS] ALIGNED;
static Layer layers[MOST_LAYERS + 1], *output_layer;

/* Where a unit's sum lies among a layer's. */
static inline uint32_t sum_index(uint32_t unit) {
    uint32_t lane = unit % LANES;
    return unit - lane + (lane & 4 ? LANES / 2 : 0) + lane / 8 * 4 + lane % 4;
}

void load_layers(Halves *halves, uint32_t inputs, uint32_t hidden, const uint32_t *units) {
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
    __builtin_memset(last_inputs, 0, sizeof last_inputs);
}

static void list_active(const int16_t *activity, uint32_t count, uint32_t row_size, Active *out) {
    uint32_t found = 0;
    for (uint32_t first = 0; first < count; first += 64) {
        uint64_t used = 0;
        for (uint32_t n = 0; n < 64 && first + n < count; n += 16)
            used |= (uint64_t)lanes_in_use(activity + first + n) << n;
        for (; used; used &= used - 1) {
            uint32_t unit = first + (uint32_t)__builtin_ctzll(used);
            out->row[found] = unit * row_size;
            out->value[found++] = activity[unit];
        }
    }
    UNROLLED for (int n = 0; n < ROWS; n++)
        out->row[found + n] = out->value[found + n] = 0;
    out->count = found;
}

/* Adds a few whole rows, in the order of memory. Longer tiles of sums would not stay in wasmtime's
   registers. */
INLINED void add_rows(const Layer *layer, const Active *in, uint32_t at, uint32_t tile,
                      const Ints *from, Ints *sums) {
    Shorts values[ROWS / 2];
    const Shorts *rows[ROWS];
    UNROLLED for (int n = 0; n < ROWS; n += 2) {
        int32_t pair;
        __builtin_memcpy(&pair, in->value + at + n, sizeof pair);
        values[n / 2] = (Shorts)((Ints){0} + pair);
        rows[n] = (const Shorts *)(layer->rows + in->row[at + n]);
        rows[n + 1] = (const Shorts *)(layer->rows + in->row[at + n + 1]);
    }
    for (uint32_t first = 0, vectors = layer->units / LANES; first < vectors; first += tile)
        UNROLLED
        for (uint32_t step = 0; step < tile; step++) {
            uint32_t i = first + step;
            Ints low = from[2 * i], high = from[2 * i + 1];
            UNROLLED for (int n = 0; n < ROWS; n += 2) {
                low += dot(low_halves(rows[n][i], rows[n + 1][i]), values[n / 2]);
                high += dot(high_halves(rows[n][i], rows[n + 1][i]), values[n / 2]);
            }
            sums[2 * i] = low;
            sums[2 * i + 1] = high;
        }
}

/* The units come in multiples of `units`. */
INLINED void add_all(const Layer *layer, const Active *in, uint32_t units, Ints *sums) {
    for (uint32_t at = 0; !at || at < in->count; at += ROWS)
        add_rows(layer, in, at, units / LANES, at ? sums : layer->biases, sums);
}

static void run_hidden(Layer *layer, const Active *in, int16_t *activity) {
    static Ints fresh[2 * WIDEST / LANES];
    Ints *sums = layer == layers ? layer->biases : fresh;
    add_all(layer, in, 64, sums);
    int shift = layer->shift;
    for (uint32_t i = 0, vectors = layer->units / LANES; i < vectors; i++)
        ((Shorts *)activity)[i] =
            rectified(narrowed(sums[2 * i] >> shift, sums[2 * i + 1] >> shift));
}

void run_layers(float *inputs, float *outputs) {
    static Active active;
    static int16_t activity[WIDEST] ALIGNED;
    /* One position is much like the last, so the first layer adds only what has changed. */
    for (int n = 0; n < PADDED_INPUTS / LANES; n++) {
        /* The sum holds the rounded input in its low bits. A cast is slow in WebAssembly. */
        Reals *given = (Reals *)inputs + 2 * n;
        Shorts now =
            low_shorts((Ints)(given[0] + 0x1.8p23f / ONE), (Ints)(given[1] + 0x1.8p23f / ONE));
        given[0] = given[1] = (Reals){0};
        ((Shorts *)activity)[n] = now - ((Shorts *)last_inputs)[n];
        ((Shorts *)last_inputs)[n] = now;
    }
    list_active(activity, PADDED_INPUTS, layers->units, &active);
    for (Layer *layer = layers; layer < output_layer; layer++) {
        run_hidden(layer, &active, activity);
        list_active(activity, layer->units, layer[1].units, &active);
    }
    Ints sums[2 * OUTPUTS / LANES];
    add_all(output_layer, &active, OUTPUTS, sums);
    float scale = 1.0f / (float)(ONE << output_layer->shift);
    UNROLLED for (uint32_t n = 0; n < OUTPUTS; n++)
        outputs[n] = scale * (float)((int32_t *)sums)[sum_index(n)];
}

/* Multiplies by a matrix that is mostly zeros, as inputs, activities and errors all are. */

#include "kernel.h"
#include "layers.h"
#include "simd.h"

enum { EIGHTS = 8, BLOCK = 128 };

typedef float Eight __attribute__((vector_size(32), aligned(4), may_alias));

typedef struct {
    int32_t row;
    float value;
} Term;

static void add_terms(const Term *terms, int count, const float *dense, float *out, int width) {
    for (int first = 0; count && first < width; first += 8 * EIGHTS) {
        Eight sums[EIGHTS], *tile = (Eight *)(out + first);
        UNROLLED for (int i = 0; i < EIGHTS; i++)
            sums[i] = tile[i];
        for (int n = 0; n < count; n++) {
            const Eight *row = (const Eight *)(dense + terms[n].row * width + first);
            UNROLLED for (int i = 0; i < EIGHTS; i++)
                sums[i] += row[i] * terms[n].value;
        }
        UNROLLED for (int i = 0; i < EIGHTS; i++)
            tile[i] = sums[i];
    }
}

static int list_terms(const float *values, int size, Term *terms) {
    int count = 0;
    for (int first = 0; first < size; first += 64) {
        int16_t flags[64] ALIGNED = {0};
        uint64_t used = 0;
        for (int n = 0; n < (size - first < 64 ? size - first : 64); n++)
            flags[n] = values[first + n] != 0;
        for (int n = 0; n < 64; n += 16) used |= (uint64_t)lanes_in_use(flags + n) << n;
        for (; used; used &= used - 1) {
            int at = first + __builtin_ctzll(used);
            terms[count++] = (Term){at, values[at]};
        }
    }
    return count;
}

/* Adds `sparse`, or if `turned` its transpose, times `dense` to `out`. The width of those two is
   a multiple of 64. */
EXPORTED void bg_product(const float *sparse, const float *dense, float *out, int32_t rows,
                         int32_t columns, int32_t width, int32_t turned) {
    /* Spare terms keep the columns from competing for the same lines of the cache. */
    static Term terms[WIDEST], by_column[WIDEST][BLOCK + 9];
    static int counts[WIDEST];
    for (int row = 0; row < rows; row++) {
        int count = list_terms(sparse + row * columns, columns, terms);
        if (!turned) {
            add_terms(terms, count, dense, out + row * width, width);
            continue;
        }
        for (const Term *term = terms; term < terms + count; term++)
            by_column[term->row][counts[term->row]++] = (Term){row, term->value};
        /* A block of rows of `dense` stays in the cache while all columns use it. */
        if ((row + 1) % BLOCK && row + 1 < rows) continue;
        for (int column = 0; column < columns; counts[column++] = 0)
            add_terms(by_column[column], counts[column], dense, out + column * width, width);
    }
}

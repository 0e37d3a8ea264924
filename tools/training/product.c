/* Multiplies by a matrix that is mostly zeros, as inputs, activities and errors all are. */

#include "kernel.h"
#include "layers.h"

enum { EIGHTS = 8, STRIP = 8 * EIGHTS, BLOCK = 512, TURNED_BLOCK = 112 };

typedef float Eight __attribute__((vector_size(32), aligned(4), may_alias));
typedef int32_t EightFlags __attribute__((vector_size(32)));
typedef Eight Strip[EIGHTS];

typedef struct {
    int32_t row;
    float value;
} Term;

/* Mirrored in network.py. All but `sparse` have this width, a multiple of STRIP. */
typedef struct {
    const float *sparse, *dense;
    float *out;
    const float *first_row; /* what each row of `out` starts from */
    const float *gate;      /* results are zero where this is not positive; it may be `out` */
    int32_t rows, columns, width;
} Product;

/* A strip of `dense` is copied here. In place, its rows would compete for a few lines of the cache.
 */
static Strip strips[WIDEST] ALIGNED;

static void copy_strips(const float *dense, int rows, int width) {
    for (int row = 0; row < rows; row++)
        __builtin_memcpy(strips[row], dense + row * width, sizeof(Strip));
}

INLINED void add_terms(const Term *term, const Term *end, const float *start, float *out) {
    Strip sums;
    UNROLLED for (int i = 0; i < EIGHTS; i++)
        sums[i] = ((const Eight *)start)[i];
    for (; term < end; term++) UNROLLED
        for (int i = 0; i < EIGHTS; i++) sums[i] += strips[term->row][i] * term->value;
    UNROLLED for (int i = 0; i < EIGHTS; i++)
        ((Eight *)out)[i] = sums[i];
}

static Term *list_terms(const float *values, int size, Term *terms) {
    for (int first = 0; first < size; first += 64) {
        int16_t flags[64] ALIGNED = {0};
        uint64_t used = 0;
        for (int n = 0; n < (size - first < 64 ? size - first : 64); n++)
            flags[n] = values[first + n] != 0;
        for (int n = 0; n < 64; n += 16) used |= (uint64_t)lanes_in_use(flags + n) << n;
        for (; used; used &= used - 1) {
            int at = first + __builtin_ctzll(used);
            *terms++ = (Term){at, values[at]};
        }
    }
    return terms;
}

EXPORTED void bg_product(const Product *job) {
    static Term terms[BLOCK * WIDEST], *ends[BLOCK + 1] = {terms};
    for (int top = 0; top < job->rows; top += BLOCK) {
        int rows = job->rows - top < BLOCK ? job->rows - top : BLOCK;
        for (int n = 0; n < rows; n++)
            ends[n + 1] = list_terms(job->sparse + (top + n) * job->columns, job->columns, ends[n]);
        for (int left = 0; left < job->width; left += STRIP) {
            copy_strips(job->dense + left, job->columns, job->width);
            for (int n = 0; n < rows; n++) {
                int at = (top + n) * job->width + left;
                Eight *out = (Eight *)(job->out + at);
                const Eight *gate = (const Eight *)(job->gate + at);
                for (int i = 0; i < STRIP; i += 16) __builtin_prefetch(job->gate + at + i);
                add_terms(ends[n], ends[n + 1], job->first_row + left, job->out + at);
                UNROLLED for (int i = 0; i < EIGHTS; i++)
                    out[i] = (Eight)((EightFlags)out[i] & (gate[i] > 0));
            }
        }
    }
}

/* Adds the transpose of `sparse` times `dense` to `out`. */
EXPORTED void bg_turned_product(const Product *job) {
    static Term terms[WIDEST], by_column[WIDEST][TURNED_BLOCK + 9];
    for (int top = 0; top < job->rows; top += TURNED_BLOCK) {
        int rows = job->rows - top < TURNED_BLOCK ? job->rows - top : TURNED_BLOCK;
        int counts[WIDEST] = {0};
        for (int n = 0; n < rows; n++) {
            const Term *end =
                list_terms(job->sparse + (top + n) * job->columns, job->columns, terms);
            for (const Term *term = terms; term < end; term++)
                by_column[term->row][counts[term->row]++] = (Term){n, term->value};
        }
        for (int left = 0; left < job->width; left += STRIP) {
            copy_strips(job->dense + top * job->width + left, rows, job->width);
            for (int n = 0; n < job->columns; n++) {
                float *out = job->out + n * job->width + left;
                if (counts[n]) add_terms(by_column[n], by_column[n] + counts[n], out, out);
            }
        }
    }
}

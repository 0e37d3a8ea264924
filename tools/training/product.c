/* Multiplies by a matrix that is mostly zeros, as inputs, activities and errors all are. */

#include "kernel.h"
#include "layers.h"

#ifdef __AVX512F__
enum { FLOATS = 16 };
#else
enum { FLOATS = 8 };
#endif

/* A processor is kept busy by eight sums that do not wait for one another. */
enum { STRIP = 64, VECTORS = STRIP / FLOATS, ABREAST = 8 / VECTORS };
enum { BLOCK = 512, TURNED_BLOCK = 128 };

typedef float Vector __attribute__((vector_size(4 * FLOATS), aligned(4), may_alias));
typedef int32_t Flags __attribute__((vector_size(4 * FLOATS)));
typedef Vector Strip[VECTORS];

typedef struct {
    uint32_t offset; /* of a row of `strips`, in bytes */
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
    Strip sums[ABREAST] = {0};
    for (; term < end; term += ABREAST) {
        UNROLLED for (int n = 0; n < ABREAST; n++) {
            const Vector *row = (const Vector *)((const char *)strips + term[n].offset);
            UNROLLED for (int i = 0; i < VECTORS; i++)
                sums[n][i] += row[i] * term[n].value;
        }
    }
    UNROLLED for (int i = 0; i < VECTORS; i++) {
        Vector sum = ((const Vector *)start)[i];
        UNROLLED for (int n = 0; n < ABREAST; n++)
            sum += sums[n][i];
        ((Vector *)out)[i] = sum;
    }
}

/* Terms are added ABREAST, so a list is filled up with zeros. */
INLINED Term *filled_up(const Term *first, Term *end) {
    UNROLLED for (int n = 0; n < ABREAST - 1; n++)
        end[n] = (Term){0};
    return end + (-(uint32_t)(end - first)) % ABREAST;
}

/* One bit for each of up to 64 values that is not zero. */
INLINED uint64_t in_use(const float *values, int size) {
    typedef bool Bits __attribute__((ext_vector_type(FLOATS)));
    uint64_t used = 0;
    int n = 0;
    for (; n + FLOATS <= size; n += FLOATS) {
        Bits bits = __builtin_convertvector(*(const Vector *)(values + n) != 0, Bits);
        uint16_t number = 0;
        __builtin_memcpy(&number, &bits, sizeof bits);
        used |= (uint64_t)number << n;
    }
    for (; n < size; n++) used |= (uint64_t)(values[n] != 0) << n;
    return used;
}

static Term *list_terms(const float *values, int size, Term *terms) {
    for (int first = 0; first < size; first += 64) {
        uint64_t used =
            size - first < 64 ? in_use(values + first, size - first) : in_use(values + first, 64);
        for (; used; used &= used - 1) {
            int at = first + __builtin_ctzll(used);
            *terms++ = (Term){at * sizeof(Strip), values[at]};
        }
    }
    return terms;
}

EXPORTED void bg_product(const Product *job) {
    static Term terms[BLOCK * WIDEST + ABREAST], *ends[BLOCK + 1] = {terms};
    for (int top = 0; top < job->rows; top += BLOCK) {
        int rows = job->rows - top < BLOCK ? job->rows - top : BLOCK;
        for (int n = 0; n < rows; n++) {
            const float *values = job->sparse + (top + n) * job->columns;
            ends[n + 1] = filled_up(ends[n], list_terms(values, job->columns, ends[n]));
        }
        for (int left = 0; left < job->width; left += STRIP) {
            copy_strips(job->dense + left, job->columns, job->width);
            for (int n = 0; n < rows; n++) {
                int at = (top + n) * job->width + left;
                Vector *out = (Vector *)(job->out + at);
                const Vector *gate = (const Vector *)(job->gate + at);
                for (int i = 0; i < STRIP; i += 16) __builtin_prefetch(job->gate + at + i);
                add_terms(ends[n], ends[n + 1], job->first_row + left, job->out + at);
                UNROLLED for (int i = 0; i < VECTORS; i++)
                    out[i] = (Vector)((Flags)out[i] & (gate[i] > 0));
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
            for (const Term *term = terms; term < end; term++) {
                uint32_t column = term->offset / sizeof(Strip);
                by_column[column][counts[column]++] = (Term){n * sizeof(Strip), term->value};
            }
        }
        for (int n = 0; n < job->columns; n++) filled_up(by_column[n], by_column[n] + counts[n]);
        for (int left = 0; left < job->width; left += STRIP) {
            copy_strips(job->dense + top * job->width + left, rows, job->width);
            for (int n = 0; n < job->columns; n++) {
                float *out = job->out + n * job->width + left;
                if (counts[n]) add_terms(by_column[n], by_column[n] + counts[n], out, out);
            }
        }
    }
}

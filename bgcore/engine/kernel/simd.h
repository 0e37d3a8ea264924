/* Vectors as wide as the target has them: eight floats with AVX, four in WebAssembly. */
#pragma once

#include "board.h"

#ifdef __AVX__
enum { LANES = 8 };
#else
enum { LANES = 4 };
#endif

typedef float Floats __attribute__((vector_size(4 * LANES), may_alias));
typedef int32_t Flags __attribute__((vector_size(4 * LANES)));

#define ALIGNED __attribute__((aligned(64)))
#define UNROLLED _Pragma("GCC unroll 16")

static inline Floats rectified(Floats values) { return (Floats)((Flags)values & (values > 0)); }

/* One bit for each lane above zero. */
static inline uint32_t positive_lanes(Floats values) {
    Flags positive = values > 0;
#if defined(__AVX__)
    return (uint32_t)__builtin_ia32_movmskps256((Floats)positive);
#elif defined(__wasm_simd128__)
    return (uint32_t)__builtin_wasm_bitmask_i32x4(positive);
#else
    return (uint32_t)((positive[0] & 1) | (positive[1] & 2) | (positive[2] & 4) |
                      (positive[3] & 8));
#endif
}

/* One bit for each byte of a comparison that holds. */
static inline uint32_t true_bytes(Bytes flags) {
#if defined(__SSE2__)
    return (uint32_t)__builtin_ia32_pmovmskb128((char __attribute__((vector_size(16))))flags);
#elif defined(__wasm_simd128__)
    return (uint32_t)__builtin_wasm_bitmask_i8x16(
        (signed char __attribute__((vector_size(16))))flags);
#else
    uint32_t bits = 0;
    for (int n = 0; n < 16; n++) bits |= (flags[n] & 1u) << n;
    return bits;
#endif
}

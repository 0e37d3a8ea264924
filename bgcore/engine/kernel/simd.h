/* Vectors as wide as the target has them: 32 bytes with AVX2, and else 16. */
#pragma once

#include <stdint.h>

#ifdef __AVX2__
enum { LANES = 16 };
#define LOW_HALVES 0, 16, 1, 17, 2, 18, 3, 19, 8, 24, 9, 25, 10, 26, 11, 27
#define HIGH_HALVES 4, 20, 5, 21, 6, 22, 7, 23, 12, 28, 13, 29, 14, 30, 15, 31
#define EVEN_LANES 0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30
#else
enum { LANES = 8 };
#define LOW_HALVES 0, 8, 1, 9, 2, 10, 3, 11
#define HIGH_HALVES 4, 12, 5, 13, 6, 14, 7, 15
#define EVEN_LANES 0, 2, 4, 6, 8, 10, 12, 14
#endif

typedef int16_t Shorts __attribute__((vector_size(2 * LANES), may_alias));
typedef int32_t Ints __attribute__((vector_size(2 * LANES), may_alias));
typedef float Reals __attribute__((vector_size(2 * LANES), may_alias));
typedef char Chars __attribute__((vector_size(16), may_alias));
typedef int16_t EightShorts __attribute__((vector_size(16), may_alias));

#define ALIGNED __attribute__((aligned(64)))
#define UNROLLED _Pragma("GCC unroll 16")
#define INLINED static inline __attribute__((always_inline))

/* These keep the download short. A loop that is rolled up also needs fewer registers. */
#if defined(__wasm__)
#define ROLLED_UP _Pragma("nounroll")
#define SELDOM __attribute__((minsize, noinline))
#else
#define ROLLED_UP UNROLLED
#define SELDOM
#endif

/* Hides where a pointer came from. Only then does clang give WebAssembly's loads their constant
   offsets, and else each load takes an addition of its own. */
#ifdef __wasm__
#define opaque(pointer)                                                                            \
    ({                                                                                             \
        __auto_type hidden = (pointer);                                                            \
        __asm__("" : "+r"(hidden));                                                                \
        hidden;                                                                                    \
    })
#else
#define opaque(pointer) (pointer)
#endif

/* Of every eight lanes, the first four of `a` and `b` in turn, or the last four. */
INLINED Shorts low_halves(Shorts a, Shorts b) { return __builtin_shufflevector(a, b, LOW_HALVES); }
INLINED Shorts high_halves(Shorts a, Shorts b) {
    return __builtin_shufflevector(a, b, HIGH_HALVES);
}

/* The low sixteen bits of each number, in order. */
INLINED Shorts low_shorts(Ints a, Ints b) {
    return __builtin_shufflevector((Shorts)a, (Shorts)b, EVEN_LANES);
}

/* Multiplies lane by lane, and adds each two neighbours. */
INLINED Ints dot(Shorts a, Shorts b) {
#if defined(__AVX2__)
    return __builtin_ia32_pmaddwd256(a, b);
#elif defined(__SSE2__)
    return __builtin_ia32_pmaddwd128(a, b);
#elif defined(__wasm_simd128__)
    return __builtin_wasm_dot_s_i32x4_i16x8(a, b);
#else
    Ints sums;
    for (int n = 0; n < 4; n++) sums[n] = a[2 * n] * b[2 * n] + a[2 * n + 1] * b[2 * n + 1];
    return sums;
#endif
}

/* Puts the two halves of every eight lanes together again, and caps what does not fit. */
INLINED Shorts narrowed(Ints low, Ints high) {
#if defined(__AVX2__)
    return __builtin_ia32_packssdw256(low, high);
#elif defined(__SSE2__)
    return __builtin_ia32_packssdw128(low, high);
#elif defined(__wasm_simd128__)
    return __builtin_wasm_narrow_s_i16x8_i32x4(low, high);
#else
    Shorts both;
    for (int n = 0; n < 8; n++) {
        int32_t value = n < 4 ? low[n] : high[n - 4];
        both[n] = (int16_t)(value > INT16_MAX ? INT16_MAX : value < INT16_MIN ? INT16_MIN : value);
    }
    return both;
#endif
}

INLINED Shorts rectified(Shorts values) { return values & (values > 0); }

/* One bit for each byte of a comparison that holds. */
INLINED uint32_t true_bytes(Chars flags) {
#if defined(__SSE2__)
    return (uint32_t)__builtin_ia32_pmovmskb128(flags);
#elif defined(__wasm_simd128__)
    return (uint32_t)__builtin_wasm_bitmask_i8x16(
        (signed char __attribute__((vector_size(16))))flags);
#else
    uint32_t bits = 0;
    for (int n = 0; n < 16; n++) bits |= (flags[n] & 1u) << n;
    return bits;
#endif
}

/* One bit for each of sixteen numbers that is not zero. */
INLINED uint32_t lanes_in_use(const int16_t *numbers) {
    const EightShorts *halves = (const EightShorts *)numbers;
#if defined(__SSE2__)
    Chars bytes = (Chars)__builtin_ia32_packsswb128(halves[0], halves[1]);
#elif defined(__wasm_simd128__)
    Chars bytes = (Chars)__builtin_wasm_narrow_s_i8x16_i16x8(halves[0], halves[1]);
#else
    Chars bytes;
    for (int n = 0; n < 16; n++) bytes[n] = halves[n / 8][n % 8] != 0;
#endif
    return true_bytes((Chars)(bytes == 0)) ^ 0xffff;
}

/* A byte for each number, which seldom stays the same when the number changes. */
INLINED Chars folded(EightShorts first, EightShorts second) {
    typedef uint16_t Wrapping __attribute__((vector_size(16)));
    Wrapping a = (Wrapping)first, b = (Wrapping)second;
    return (Chars)(((a + (a >> 8)) & 0xff) | ((b + (b << 8)) & 0xff00));
}

/* For a sum below 256. */
INLINED uint32_t sum_of_bytes(Chars bytes) {
    typedef uint64_t Two __attribute__((vector_size(16)));
    return (uint32_t)((((Two)bytes)[0] + ((Two)bytes)[1]) * 0x0101010101010101u >> 56);
}

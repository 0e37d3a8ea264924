/* A position, laid out as in bgcore/rules/position.py. */
#pragma once

#include <stdbool.h>

#include "simd.h"

enum {
    OFF = 0,
    HOME = 6,
    BAR = 25,
    HAND = 26,
    MAY_HIT = 27,
    RULES = 28,
    PLACES = 29,
    ABSENT = 29, /* how many fewer than fifteen checkers the rule set has */
    CHECKERS = 15
};

/* Each side carries the variant's record in at[RULES], as the ways in which it is not standard. */
enum {
    BAR_MAY_WAIT = 1,
    HAND_MAY_WAIT = 2,
    HAS_ACEY_DEUCEY = 4,
    PAYS_BY_CHECKER = 8,
    ALL_RULES = 15
};

typedef uint8_t Bytes __attribute__((vector_size(16)));

typedef union {
    uint8_t at[32];
    uint64_t words[4];
    Bytes halves[2];
} Side;

typedef struct {
    Side mover, opponent;
} Board;

/* Bit p stands for point p. */
typedef uint32_t Points;
#define ALL_POINTS 0x1fffffeu
#define HOME_POINTS 0x7eu
#define BIT(place) (1u << (place))

static inline int highest(Points points) { return 31 - __builtin_clz(points); }
static inline int lowest(Points points) { return __builtin_ctz(points); }
static inline int how_many(Points points) { return __builtin_popcount(points); }

INLINED Points at_least(Bytes low, Bytes high, int count) {
    char fewer = (char)(count - 1);
    return true_bytes((Chars)((Chars)low > fewer)) | true_bytes((Chars)((Chars)high > fewer)) << 16;
}

INLINED Bytes reversed(Bytes bytes) {
    return __builtin_shufflevector(bytes, bytes, 15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1,
                                   0);
}

/* The points on which a side has at least `count` checkers. */
static inline Points held(const Side *side, int count) {
    return at_least(side->halves[0], side->halves[1], count) & ALL_POINTS;
}

/* The same points in the other side's numbering. */
static inline Points held_against(const Side *side, int count) {
    return at_least(reversed(side->halves[1]), reversed(side->halves[0]), count) >> 6 & ALL_POINTS;
}

static inline int checkers_on(const Side *side, int place) {
#ifdef __NVPTX__
    /* An index would move the side from a GPU's registers to its slow memory. */
    uint64_t word = 0;
    UNROLLED for (int n = 0; n < 4; n++)
        word |= side->words[n] & -(uint64_t)(place >> 3 == n);
    return (uint8_t)(word >> (place & 7) * 8);
#else
    return side->at[place];
#endif
}

static inline int waiting(const Side *side) { return side->at[BAR] + side->at[HAND]; }

/* The checkers that have to enter before any other step. */
static inline int must_enter(const Side *side) {
    return (side->at[RULES] & BAR_MAY_WAIT ? 0 : side->at[BAR]) +
           (side->at[RULES] & HAND_MAY_WAIT ? 0 : side->at[HAND]);
}

/* Where a side has checkers, with BAR for all that have to enter. */
static inline Points occupied(const Side *side) {
    return held(side, 1) | (waiting(side) ? BIT(BAR) : 0);
}

/* With whole vectors: a processor stalls on reading a board whose single bytes it has just written.
 */
static inline Side moved(const Side *side, int source, int target) {
#ifdef __NVPTX__
    /* A GPU would take the vectors apart into single bytes. */
    Side next = *side;
    UNROLLED for (int n = 0; n < 4; n++)
        next.words[n] += (target >> 3 == n ? 1ull << (target & 7) * 8 : 0) -
                         (source >> 3 == n ? 1ull << (source & 7) * 8 : 0);
    return next;
#else
    const Bytes low = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15}, high = low + 16;
    uint8_t from = (uint8_t)source, to = (uint8_t)target;
    /* A comparison that holds gives -1. */
    return (Side){.halves = {side->halves[0] + (Bytes)(low == from) - (Bytes)(low == to),
                             side->halves[1] + (Bytes)(high == from) - (Bytes)(high == to)}};
#endif
}

/* For a side that is all home: the point from which this die bears off, if any. */
static inline Points bearing_off(Points own, int die) {
    return own < BIT(die) ? BIT(highest(own)) : own & BIT(die);
}

static inline int checkers_left(const Side *side) {
    return CHECKERS - side->at[ABSENT] - side->at[OFF];
}

static inline bool has_won(const Side *side) { return !checkers_left(side); }

static inline bool has_contact(const Board *board) {
    return highest(occupied(&board->mover) | 1) + highest(occupied(&board->opponent) | 1) > BAR;
}

static inline Board flipped(const Board *board) { return (Board){board->opponent, board->mover}; }

static inline uint64_t fingerprint(const Board *board) {
    uint64_t a = 0x9e3779b97f4a7c15u, b = 0xc2b2ae3d27d4eb4fu;
    for (int i = 0; i < 4; i++) {
        a = (a ^ a >> 29 ^ board->mover.words[i]) * 0xbf58476d1ce4e5b9u;
        b = (b ^ b >> 31 ^ board->opponent.words[i]) * 0x94d049bb133111ebu;
        a ^= a >> 32;
        b ^= b >> 32;
    }
    a = (a + b) * 0xd6e8feb86659fd93u;
    return a ^ a >> 32;
}

/* A file's float16 weights: all low bytes and then all high bytes, since gzip does better so. */
#pragma once

#include <stdint.h>

typedef struct {
    const uint8_t *next;
    uint32_t count;
} Halves;

static inline float weight_at(const Halves *halves, uint32_t index) {
    uint32_t low = halves->next[index], high = halves->next[index + halves->count];
    union {
        uint32_t bits;
        float value;
    } shifted = {(high & 0x80) << 24 | (high & 0x7f) << 21 | low << 13};
    return shifted.value * 0x1p112f;
}

/* The nearest whole number that sixteen bits hold. */
static inline int16_t rounded(float value) {
    value = value > INT16_MAX ? INT16_MAX : value < -INT16_MAX ? -INT16_MAX : value;
    return (int16_t)(value + (value < 0 ? -0.5f : 0.5f));
}

/* Feeds the kernel the calls on standard input (function, size, bytes), and prints each result. */

#include <stdio.h>

#include "kernel.h"

int main(void) {
    int32_t (*const functions[])(uint32_t) = {bg_load, bg_plays, bg_judge};
    uint32_t head[2];
    while (fread(head, sizeof head, 1, stdin) == 1) {
        if (fread(bg_buffer(), 1, head[1], stdin) != head[1]) return 1;
        printf("%d\n", functions[head[0]](head[1]));
    }
    return 0;
}

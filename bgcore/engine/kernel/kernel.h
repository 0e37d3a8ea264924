/* All that a host sees. It writes a request into the buffer, calls a function with the request's
   size, and reads the reply from the same buffer. The kernel owns the buffer and allocates nothing.
   Each function gives the reply's size, or an error below zero. bgcore/engine/calls.py packs both.
 */
#pragma once

#include <stdint.h>

enum { BAD_REQUEST = -1, BAD_WEIGHTS = -2, NO_WEIGHTS = -3, BUFFER_SIZE = 1 << 21 };

#define EXPORTED __attribute__((visibility("default")))

EXPORTED uint8_t *bg_buffer(void);

/* Request: a weights file. No reply. */
EXPORTED int32_t bg_load(uint32_t size);

/* Request: two dice and a board. Reply: the boards that plays lead to. */
EXPORTED int32_t bg_plays(uint32_t size);

/* Request: a Request (kernel.c), and boards with player 0 as the mover.
   Reply: the count of evaluations, and a Verdict for each board.
   To play trials on, both hold Trials (rollout.h) in place of those. */
EXPORTED int32_t bg_judge(uint32_t size);

#include "kernel.h"

#include "plays.h"
#include "search.h"
#include "simd.h"

enum { MOST_PLIES = 4 };

typedef struct {
    float chances[OUTCOMES];
    float no_double, taken, best;
} Verdict;

static uint8_t buffer[BUFFER_SIZE] ALIGNED;

uint8_t *bg_buffer(void) { return buffer; }

int32_t bg_load(uint32_t size) {
    return size <= BUFFER_SIZE && load_nets(buffer, size) ? 0 : BAD_WEIGHTS;
}

static bool is_sound(const Side *side, const Side *other) {
    int total = 0;
    for (int place = OFF; place <= HAND; place++) total += side->at[place];
    return total == CHECKERS && side->words[3] >> 24 <= 1 && !(held(side, 1) & held_against(other, 1));
}

/* Tables are indexed by what a board holds, so none is used unchecked. */
static bool read_board(const uint8_t *bytes, Board *board) {
    __builtin_memcpy(board, bytes, sizeof *board);
    return is_sound(&board->mover, &board->opponent) && is_sound(&board->opponent, &board->mover) &&
           !has_won(&board->mover);
}

int32_t bg_plays(uint32_t size) {
    static Board results[MOST_PLAYS];
    uint32_t head[3];
    Board board;
    __builtin_memcpy(head, buffer, sizeof head);
    if (size != sizeof head + sizeof board || head[1] - 1 >= 6 || head[2] - 1 >= 6) return BAD_REQUEST;
    if (!read_board(buffer + sizeof head, &board)) return BAD_REQUEST;
    uint32_t reply = (uint32_t)list_plays(&board, head[0], (int)head[1], (int)head[2], results) * sizeof board;
    __builtin_memcpy(buffer, results, reply);
    return (int32_t)reply;
}

int32_t bg_judge(uint32_t size) {
    struct {
        Search search;
        uint32_t plies;
    } head;
    const Search *search = &head.search;
    if (!nets_loaded()) return NO_WEIGHTS;
    if (size < sizeof head || size > BUFFER_SIZE || (size - sizeof head) % sizeof(Board)) return BAD_REQUEST;
    __builtin_memcpy(&head, buffer, sizeof head);
    if (head.plies > MOST_PLIES || search->state >= (uint32_t)owned_by(0, 1)) return BAD_REQUEST;
    if (search->shortlist - 1 >= MOST_SHORTLISTED || !(search->margin >= 0)) return BAD_REQUEST;
    evaluations = 0;
    uint32_t reply = sizeof evaluations;
    /* A verdict is shorter than a board, so the reply never overtakes the request. */
    for (uint32_t at = sizeof head; at < size; at += sizeof(Board), reply += sizeof(Verdict)) {
        Board board;
        Value value;
        if (!read_board(buffer + at, &board)) return BAD_REQUEST;
        look_ahead(search, &board, 0, (int)head.plies, &value);
        Verdict verdict = {.no_double = value.equity[search->state], .taken = value.equity[owned_by(1, 1)]};
        __builtin_memcpy(verdict.chances, value.chances, sizeof value.chances);
        if (!has_won(&board.opponent)) decide_cube(&search->stakes, 0, &value);
        verdict.best = value.equity[search->state];
        __builtin_memcpy(buffer + reply, &verdict, sizeof verdict);
    }
    __builtin_memcpy(buffer, &evaluations, sizeof evaluations);
    return (int32_t)reply;
}

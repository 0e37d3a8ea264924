#include "kernel.h"

#include "bearoff.h"
#include "ending.h"
#include "plays.h"
#include "rollout.h"
#include "simd.h"

enum { MOST_PLIES = 4, LONGEST_TAIL = 32, TO_THE_END = 255 /* plies, for an exact ending */ };

/* Trials pause once the large net has run so often, since a worker cannot be interrupted. */
enum { EVALUATIONS_OF_TRIALS = 10000 };

/* What is asked about each board. 1 to 6 are: the mover has named this double. */
enum { TO_ROLL, TO_NAME = 7, ROLLED, MEAN_ROLLS, TRIAL, PLAY_ON, TASKS };

typedef struct {
    Search search;
    uint32_t task, plies;
    uint32_t
        seed; /* of the first board's trial; the next board has the next. For ROLLED, the dice. */
} Request;

typedef struct {
    float chances[OUTCOMES];
    float no_double, taken, best;
    float doubt[DOUBTS]; /* only of the bare net */
} Verdict;

static uint8_t buffer[BUFFER_SIZE] ALIGNED;

uint8_t *bg_buffer(void) { return buffer; }

int32_t bg_load(uint32_t size) {
    return size <= BUFFER_SIZE && load_nets(buffer, size) ? 0 : BAD_WEIGHTS;
}

SELDOM static bool is_sound(const Side *side, const Side *other) {
    int total = side->at[ABSENT];
    for (int place = OFF; place <= HAND; place++) total += side->at[place];
    return total == CHECKERS && side->at[MAY_HIT] <= 1 && side->at[RULES] <= ALL_RULES &&
           !(side->words[3] >> 48) && !(held(side, 1) & held_against(other, 1));
}

/* Tables are indexed by what a board holds, so none is used unchecked. */
static bool read_board(const uint8_t *bytes, Board *board) {
    __builtin_memcpy(board, bytes, sizeof *board);
    return is_sound(&board->mover, &board->opponent) && is_sound(&board->opponent, &board->mover) &&
           !has_won(&board->mover);
}

int32_t bg_plays(uint32_t size) {
    static Board results[MOST_PLAYS];
    uint32_t dice[2];
    Board board;
    __builtin_memcpy(dice, buffer, sizeof dice);
    if (size != sizeof dice + sizeof board || dice[0] - 1 >= 6 || dice[1] - 1 >= 6)
        return BAD_REQUEST;
    if (!read_board(buffer + sizeof dice, &board)) return BAD_REQUEST;
    uint32_t reply =
        (uint32_t)list_plays(&board, (int)dice[0], (int)dice[1], results).count * sizeof board;
    __builtin_memcpy(buffer, results, reply);
    return (int32_t)reply;
}

/* The noise of tails can push a small chance below zero. */
SELDOM static void tidy(float *chances) {
    float total = 0;
    for (int n = 0; n < OUTCOMES; n++) total += chances[n] = chances[n] > 0 ? chances[n] : 0;
    for (int n = 0; n < OUTCOMES; n++) chances[n] /= total;
}

static float rolls_if_home(const Side *side) {
    return occupied(side) <= HOME_POINTS ? mean_rolls(side) : -1;
}

SELDOM static bool judge(const Request *request, const Board *board, Verdict *verdict) {
    Search search = request->search;
    uint32_t task = request->task;
    int plies = (int)request->plies;
    int die = 1 + (int)(request->seed / 6 % 6), other = 1 + (int)(request->seed % 6);
    Value value;
    *verdict = (Verdict){0};
    if (task == MEAN_ROLLS) {
        verdict->no_double = rolls_if_home(&board->mover);
        verdict->taken = rolls_if_home(&board->opponent);
        return true;
    }
    if (task == TRIAL) {
        Trial trial = {*board, request->seed, .state = (uint8_t)search.state, .may_double = true,
                       .cube_plies = 1};
        play_trial(search, &trial, UINT32_MAX);
        __builtin_memcpy(verdict->chances, trial.chances, sizeof trial.chances);
        verdict->best = trial.equity;
        return true;
    }
    if (task != TO_ROLL && has_won(&board->opponent)) return false;
    tail_dice = task == ROLLED ? dice_after(0, die, other) : 0;
    if (plies == TO_THE_END) {
        int high = die > other ? die : other, low = die + other - high;
        if (!solve_ending(&search, board, task == ROLLED ? high : 0, low, &value)) return false;
    } else if (task == TO_ROLL) {
        look_ahead(&search, board, 0, plies, &value);
        if (!plies) __builtin_memcpy(verdict->doubt, estimate(board)->doubt, sizeof verdict->doubt);
    } else {
        Next next = task == ROLLED ? turn_before(&search, board, 0, die, other, plies)
                                   : best_named(&search, board, 0, (int)task % TO_NAME);
        look_past(&search, &next, 0, plies, &value);
    }
    verdict->no_double = value.equity[search.state];
    verdict->taken = value.equity[owned_by(1, 1)];
    if (task == TO_ROLL && !has_won(&board->opponent))
        decide_cube(&search.stakes, 0, &value, &value);
    if (search.tail) tidy(value.chances);
    __builtin_memcpy(verdict->chances, value.chances, sizeof value.chances);
    verdict->best = value.equity[search.state];
    return true;
}

static bool is_sensible(const Request *request) {
    const Search *search = &request->search;
    return request->task < TASKS &&
           (request->plies <= MOST_PLIES || request->plies == TO_THE_END) &&
           search->state < (uint32_t)owned_by(0, 1) &&
           (search->shortlist - 1 < MOST_SHORTLISTED || search->shortlist == EVERY_PLAY) &&
           search->margin >= 0 && search->tail <= LONGEST_TAIL;
}

/* The reply is the count of evaluations and the same trials, each as far as it has got. */
static int32_t play_on(const Search *search, uint32_t size) {
    if ((size - sizeof(Request)) % sizeof(Trial)) return BAD_REQUEST;
    uint32_t reply = sizeof evaluations;
    for (uint32_t at = sizeof(Request); at < size; at += sizeof(Trial), reply += sizeof(Trial)) {
        Trial trial;
        __builtin_memcpy(&trial, buffer + at, sizeof trial);
        if (!read_board(buffer + at, &trial.board) || trial.player > 1 ||
            trial.state >= owned_by(0, 1) || trial.play_plies > MOST_TRIAL_PLIES ||
            trial.cube_plies > MOST_TRIAL_PLIES)
            return BAD_REQUEST;
        play_trial(*search, &trial, EVALUATIONS_OF_TRIALS);
        __builtin_memcpy(buffer + reply, &trial, sizeof trial);
    }
    __builtin_memcpy(buffer, &evaluations, sizeof evaluations);
    return (int32_t)reply;
}

SELDOM int32_t bg_judge(uint32_t size) {
    Request head;
    if (!nets_loaded()) return NO_WEIGHTS;
    if (size < sizeof head || size > BUFFER_SIZE) return BAD_REQUEST;
    __builtin_memcpy(&head, buffer, sizeof head);
    if (!is_sensible(&head)) return BAD_REQUEST;
    evaluations = 0;
    if (head.task == PLAY_ON) return play_on(&head.search, size);
    if ((size - sizeof head) % sizeof(Board)) return BAD_REQUEST;
    uint32_t reply = sizeof evaluations;
    /* A verdict is shorter than a board, so the reply never overtakes the request. */
    for (uint32_t at = sizeof head; at < size; at += sizeof(Board), reply += sizeof(Verdict)) {
        Board board;
        Verdict verdict;
        if (!read_board(buffer + at, &board) || !judge(&head, &board, &verdict)) return BAD_REQUEST;
        head.seed++;
        __builtin_memcpy(buffer + reply, &verdict, sizeof verdict);
    }
    __builtin_memcpy(buffer, &evaluations, sizeof evaluations);
    return (int32_t)reply;
}

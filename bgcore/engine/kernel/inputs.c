#include "inputs.h"

#include "bearoff.h"

enum { WINDOW = 12, ROLLS = 36 };

/* By the blocked points among the twelve ahead of a checker (bit 11 is the nearest): with how
   many rolls it can play both dice, and with how many it passes the blocks within eight pips. */
static uint8_t free_rolls[1 << WINDOW], escapes[1 << WINDOW];

/* What a player would count, by place and by the checkers there. Adding them up takes no branch. */
enum { PIPS, TO_HOME, CROSSINGS, BACK, ZONE, TIMING };
static EightShorts tallies[BAR + 1][CHECKERS + 1];

static EightShorts tally_of(int place, int count) {
    int outside = place > HOME ? place - HOME : 0;
    /* The checkers that can be played without giving up an anchor or a home point. */
    int spare = place > 18 ? (count == 1 ? 1 : count - 2) : outside ? count : count - 2;
    EightShorts tally = {0};
    tally[PIPS] = (int16_t)(count * place);
    tally[TO_HOME] = (int16_t)(count * outside);
    tally[CROSSINGS] = (int16_t)(count * ((outside + 5) / 6));
    tally[BACK] = (int16_t)(place > 18 ? count : 0);
    tally[ZONE] = (int16_t)(place > 3 && place < 12 ? count : 0);
    tally[TIMING] = (int16_t)(spare > 0 && place > 3 ? spare * (place - 3) : 0);
    return tally;
}

SELDOM static void fill_tables(void) {
    for (int place = 1; place <= BAR; place++)
        for (int count = 1; count <= CHECKERS; count++)
            tallies[place][count] = tally_of(place, count);
    for (Points blocks = 0; blocks < BIT(WINDOW); blocks++) {
        Points near = blocks >> 4;
        int wall = near ? 8 - lowest(near) : 0;
        for (int a = 1; a <= 6; a++)
            for (int b = 1; b <= 6; b++) {
                bool first = !(blocks >> (WINDOW - a) & 1), second = !(blocks >> (WINDOW - b) & 1);
                bool both = (first || second) && !(blocks >> (WINDOW - a - b) & 1);
                free_rolls[blocks] += both;
                escapes[blocks] +=
                    (both && a + b > wall) || (first && a > wall) || (second && b > wall);
            }
    }
}

static Points ahead(Points blocked, int place) {
    return (Points)((uint64_t)blocked << WINDOW >> place) & (BIT(WINDOW) - 1);
}

static inline void add_point(float *inputs, int side, int point, int count) {
#define STACK(count) {0, 0, 1, (count - 3) / 2.0f}
    static const float by_count[CHECKERS + 1][4] = {
        {0},      {1},      {0, 1},    STACK(3),  STACK(4),  STACK(5),  STACK(6),  STACK(7),
        STACK(8), STACK(9), STACK(10), STACK(11), STACK(12), STACK(13), STACK(14), STACK(15)};
    __builtin_memcpy(inputs + side * PLACE_INPUTS + 4 * (point - 1), by_count[count],
                     sizeof *by_count);
}

void add_place(float *inputs, int side, int place, int count) {
    int first = side * PLACE_INPUTS + 4 * 24;
    if (place >= MAY_HIT) {
        /* No rule set has both, so one input tells of either. */
        inputs[first + 7] = place == MAY_HIT ? !count : count & BAR_MAY_WAIT;
    } else if (!count) {
        return;
    } else if (place == BAR) {
        inputs[first + (count > 1)] = 1;
        inputs[first + 2] = count > 2 ? (float)(count - 2) / 2 : 0;
    } else if (place == OFF || place == HAND) {
        first += place == OFF ? 3 : 5;
        inputs[first] = 1;
        inputs[first + 1] = (float)count / 5;
    } else {
        add_point(inputs, side, place, count);
    }
}

typedef struct {
    int rolls, pips, twice;
} Shots;

static inline void count_shots(Shots *shots, Points hit, int ways) {
    shots->rolls += hit ? ways : 0;
    shots->pips += ways * highest(hit | 1);
    shots->twice += hit & (hit - 1) ? ways : 0;
}

/* The rolls that hit, the pips that they cost the other side, and the rolls that reach two blots.
 */
static Shots shots_at(Points blots, Points own, Points open, int on_bar) {
    Shots shots = {0};
    Points first[7];
    if (on_bar) own &= ALL_POINTS;
    for (int die = 1; die <= 6; die++) first[die] = (on_bar ? BIT(BAR) : own) >> die & open;
    for (int a = 1; a <= 6; a++) {
        Points reach = first[a];
        if (reach || !on_bar)
            for (int step = on_bar ? on_bar : 1; step < 4; step++)
                reach |= (own | reach) >> a & open;
        count_shots(&shots, reach & blots, 1);
        for (int b = 1; b < a; b++) {
            reach = first[a] | first[b];
            if (on_bar < 2)
                reach |=
                    (first[a] ? (own | first[a]) >> b : 0) | (first[b] ? (own | first[b]) >> a : 0);
            count_shots(&shots, reach & blots, 2);
        }
    }
    return shots;
}

static int longest_run(Points points) {
    int length = 0;
    for (; points; points &= points >> 1) length++;
    return length;
}

/* Lists one side's inputs, and gives its pips with an allowance for those it will waste. */
static float add_side(float *inputs, int side, const Side *own, const Side *other) {
    Points points = occupied(own), made = held(own, 2);
    Points theirs = held_against(other, 1), blocked = held_against(other, 2);
    int rear = highest(points), their_rear = waiting(other) ? 0 : lowest(theirs);
    int entering = waiting(own), to_pass = entering * (BAR - their_rear + 1);
    int mobile = (BAR - HOME) * entering * free_rolls[ahead(blocked, BAR)];
    EightShorts tally = tallies[BAR][entering];
    for (Points left = points & ALL_POINTS; left; left &= left - 1) {
        int point = lowest(left), count = own->at[point];
        add_point(inputs, side, point, count);
        tally += tallies[point][count];
        to_pass += (point > their_rear) * count * (point - their_rear + 1);
        mobile += tallies[point][count][TO_HOME] * free_rolls[ahead(blocked, point)];
    }
    add_place(inputs, side, OFF, own->at[OFF]);
    for (int place = BAR; place < PLACES; place++) add_place(inputs, side, place, own->at[place]);

    int next = PLAIN_INPUTS + side * TRAITS, left = checkers_left(own), pips = tally[PIPS];
    inputs[next++] = (float)pips / 100;
    inputs[next++] = (float)rear / 24;
    inputs[next++] = (float)tally[TO_HOME] / 60;
    inputs[next++] = (float)tally[CROSSINGS] / 12;
    inputs[next++] = own->at[OFF] && left % 2;
    if (rear > their_rear) {
        Points anchors = made >> 18, exposed = points & ~made & ALL_POINTS & ~(BIT(their_rear) - 1);
        int closed = how_many(blocked >> 19), contained = ROLLS;
        for (int place = 17; place <= BAR; place++) {
            int rolls = free_rolls[ahead(blocked, place)];
            contained = rolls < contained ? rolls : contained;
        }
        Points blots = own->at[MAY_HIT] ? theirs & ~blocked & (BIT(rear) - 1) : 0;
        Shots shots =
            blots ? shots_at(blots, points, ALL_POINTS & ~blocked, must_enter(own)) : (Shots){0};
        inputs[next++] = (float)to_pass / 100;
        inputs[next++] = (float)shots.rolls / 18;
        inputs[next++] = (float)shots.pips / 200;
        inputs[next++] = (float)shots.twice / 12;
        inputs[next++] = (float)(ROLLS - free_rolls[ahead(blocked, rear)]) / 24;
        inputs[next++] = (float)(ROLLS - escapes[ahead(blocked, rear)]) / 24;
        inputs[next++] = (float)(ROLLS - contained) / 24;
        inputs[next++] = (float)(closed * closed) / 18;
        inputs[next++] = own->at[BAR] ? (float)(closed * closed) / 18 : 0;
        inputs[next++] = (float)longest_run(blocked & (BIT(rear) - 1)) / 4;
        inputs[next++] = anchors ? (float)(8 - lowest(anchors)) / 5 : 0;
        inputs[next++] = (float)tally[BACK] / 4;
        inputs[next++] = (float)tally[ZONE] / 10;
        inputs[next++] = (float)tally[TIMING] / 80;
        inputs[next++] = (float)mobile / 2000;
        inputs[next++] = (float)how_many(exposed) / 3;
        /* Coming home against an anchor, an odd number on the last two points leaves shots. */
        Points second = points & ~BIT(rear);
        inputs[next] = rear < 10 && second && (own->at[rear] + own->at[highest(second)]) % 2;
        list_prospects(own, other, inputs + PROSPECT_INPUTS + side * PROSPECTS);
    }
    if (rear <= HOME && rear < their_rear) {
        /* The table knows what a race is really worth to a side that is home. */
        float rolls = mean_rolls(own);
        inputs[RACE_INPUTS + 4 + side] = rolls / 4;
        inputs[RACE_INPUTS + 6 + side] = (rolls * 8.1667f - (float)pips - 7) / 4;
    }
    int gaps = how_many(~points & 0x70 & (BIT(rear) - 1));
    return (float)(pips + gaps) + 1.6f * own->at[1] + 0.9f * own->at[2] + 0.4f * own->at[3] + 6;
}

void list_inputs(const Board *board, float *inputs) {
    if (!free_rolls[0]) fill_tables();
    float mine = add_side(inputs, 0, &board->mover, &board->opponent);
    float theirs = add_side(inputs, 1, &board->opponent, &board->mover);
    /* The lead in a race, in units of about its spread. Being on roll is worth four pips. */
    float lead = (theirs - mine + 4) / __builtin_sqrtf(theirs + mine);
    float bounded = lead / __builtin_sqrtf(1 + lead * lead);
    bool contact = has_contact(board);
    inputs[RACE_INPUTS + contact] = bounded;
    inputs[RACE_INPUTS + 2] = contact ? 0 : lead / 3;
    inputs[RACE_INPUTS + 3] = !contact;
}

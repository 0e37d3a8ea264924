#include "prospects.h"

#define KEY_POINTS 0xf8    /* 3 to 7 */
#define OUTFIELD 0x3ff00   /* 8 to 17 */
#define ANCHORS 0x7c0000   /* 18 to 22 */
#define FAR_BACK 0x3fc0000 /* 18 to the bar */

/* Each lane of a vector is a roll. Its dice are powers of two, since WebAssembly can multiply
   lanes by different numbers but not shift them so. The doubles come first. */
enum { AT_ONCE = LANES / 2, DOUBLES = 8, ROLL_LANES = 24 };

#define HIGH_DICE(f)                                                                               \
    {f(1), f(2), f(3), f(4), f(5), f(6), 0,    0,    f(2), f(3), f(3), f(4),                       \
     f(4), f(4), f(5), f(5), f(5), f(5), f(6), f(6), f(6), f(6), f(6)}
#define LOW_DICE(f)                                                                                \
    {f(1), f(2), f(3), f(4), f(5), f(6), 0,    0,    f(1), f(1), f(2), f(1),                       \
     f(2), f(3), f(1), f(2), f(3), f(4), f(1), f(2), f(3), f(4), f(5)}
#define BACKWARD(pips) 1 << pips
#define FORWARD(pips) 64 >> pips
static const int32_t backward[2][ROLL_LANES] ALIGNED = {HIGH_DICE(BACKWARD), LOW_DICE(BACKWARD)};
static const int32_t forward[2][ROLL_LANES] ALIGNED = {HIGH_DICE(FORWARD), LOW_DICE(FORWARD)};

/* Sets of points, but for `entering`, which counts the checkers that have to enter first. */
typedef struct {
    int32_t own, made, spare, stacked, builders, open, shelter, blots, prime_ends, goal;
    int32_t rearmost_home, entering;
} Layout;

typedef struct {
    Ints forward;
    Ints legal, safe, spare; /* where a step can start; to land safely; and to break no point */
    Ints landed, built;      /* where any checker can land, and where a builder can */
} Die;

typedef struct {
    Ints landed, built, made, escaped; /* by any checker, a builder, two, and a back checker */
    Ints safe, stuck; /* not zero if the roll leaves no new blot, or cannot be played */
} Reach;

INLINED Ints each(int32_t points) { return (Ints){0} + points; }
INLINED Ints several(Ints points) { return points & (points - 1); }

INLINED Ints step(const Layout *side, const Die *die, Ints from) {
    return from * die->forward >> 6 & side->open;
}

INLINED Ints both_steps(const Layout *side, const Die *a, const Die *b, Ints from) {
    return step(side, b, step(side, a, from)) | step(side, a, step(side, b, from));
}

INLINED Die die_of(const Layout *side, int which, int first) {
    /* If clang saw the dice it would shift after all, one lane at a time. */
    Die die = {.forward = *(const Ints *)opaque(forward[which] + first)};
    Ints back = *(const Ints *)opaque(backward[which] + first), off = {0};
    if (side->rearmost_home) off = (back & side->own) | ((back > side->own) & side->rearmost_home);
    die.legal = (side->own & side->open * back) | off;
    die.safe = (side->own & side->shelter * back) | off;
    die.spare = die.safe & side->spare;
    die.landed = step(side, &die, each(side->own));
    die.built = step(side, &die, each(side->builders));
    return die;
}

INLINED Reach by_two_dice(const Layout *side, const Die *a, const Die *b) {
    Ints onward = step(side, b, a->built) | step(side, a, b->built), spare = a->spare | b->spare;
    Ints apart = (a->spare != 0) & (b->spare != 0) & (several(spare) | (spare & side->stacked));
    Ints a_stuck = a->legal == 0, b_stuck = b->legal == 0, made = a->built & b->built;
    Ints alone = (a_stuck & (b->spare | b_stuck)) | (b_stuck & a->spare);
    return (Reach){
        .landed = a->landed | b->landed | step(side, b, a->landed) | step(side, a, b->landed),
        .built = a->built | b->built | onward,
        .made = made,
        .escaped = both_steps(side, a, b, each(side->own & FAR_BACK)),
        .safe =
            made | (onward & side->shelter) | (a->safe & b->safe & ~side->spare) | apart | alone,
        .stuck = a_stuck | b_stuck,
    };
}

INLINED Reach by_double(const Layout *side, const Die *die) {
    Ints pair = step(side, die, each(side->made)), pair_on = step(side, die, pair);
    Ints onward = step(side, die, die->built), stuck = die->legal == 0;
    Ints built = die->built | onward | step(side, die, onward);
    Ints made = pair | pair_on | (die->built & onward);
    return (Reach){
        .landed = built | made,
        .built = built,
        .made = made,
        .escaped = both_steps(side, die, die, each(side->own & FAR_BACK)),
        .safe = pair_on | several(pair) | (side->stacked & die->legal) | stuck,
        .stuck = stuck,
    };
}

INLINED Reach from_bar(const Layout *side, const Die *a, const Die *b, bool doubles) {
    Ints by_a = step(side, a, each(BIT(BAR))), by_b = step(side, b, each(BIT(BAR)));
    Ints goes_on = each(-(side->entering < (doubles ? 4 : 2)));
    Ints a_plays = goes_on & (by_b != 0), b_plays = goes_on & (by_a != 0);
    Ints onward = goes_on & (step(side, b, by_a) | step(side, a, by_b));
    Ints pair = step(side, a, each(side->made)) & a_plays;
    if (side->entering > 1) pair = by_a;
    return (Reach){
        .landed = by_a | by_b | onward | (a->landed & a_plays) | (b->landed & b_plays),
        .built = by_a | by_b | onward | (a->built & a_plays) | (b->built & b_plays),
        .made = pair & -doubles,
        .escaped = onward,
        .safe = ~(a_plays | b_plays) | (a_plays & (a->spare | (a->legal == 0))) |
                (b_plays & (b->spare | (b->legal == 0))),
        .stuck = (by_a | by_b) == 0,
    };
}

/* Adds the ways to throw each kind of roll. Four counts share a lane, a byte each. */
INLINED void count_kinds(const Layout *side, const Reach *reach, Ints ways, Ints *counts) {
    Ints covered = reach->built & side->own & ~side->made, hit = reach->landed & side->blots;
    Ints fresh = (reach->made | covered) & ~side->made;
    const Ints kinds[KINDS_OF_ROLL] = {
        fresh,
        fresh & KEY_POINTS,
        fresh & ANCHORS,
        fresh & side->prime_ends,
        covered & (int32_t)HOME_POINTS,
        reach->made & side->blots,
        hit & ~(int32_t)HOME_POINTS,
        hit | (fresh & (KEY_POINTS | ANCHORS)),
        hit & (fresh != 0),
        reach->escaped & side->shelter & ~FAR_BACK,
        reach->safe == 0,
        reach->stuck,
        reach->landed & side->goal,
    };
    UNROLLED for (int n = 0; n < KINDS_OF_ROLL; n++)
        counts[n / 4] += (kinds[n] != 0) & ways << n % 4 * 8;
}

/* For each die: whether it is blocked or breaks a point, and whether it hits. */
INLINED void describe_dice(const Layout *side, const Die *die, int first, float *inputs) {
    int32_t free = side->rearmost_home ? side->own : side->builders & ~(int32_t)HOME_POINTS;
    Ints trouble = -(die->legal == 0) - ((die->legal & free) == 0);
    Ints hits = -((die->landed & side->blots) != 0);
    UNROLLED for (int n = 0; n < AT_ONCE; n++) {
        if (first + n >= 6) continue;
        inputs[2 * (first + n)] = (float)trouble[n] / 2;
        inputs[2 * (first + n) + 1] = (float)hits[n];
    }
}

static void describe_rolls(const Layout *side, float *inputs) {
    Ints counts[4] = {0};
    ROLLED_UP for (int first = 0; first < DOUBLES; first += AT_ONCE) {
        Die die = die_of(side, 0, first);
        Reach reach = side->entering ? from_bar(side, &die, &die, true) : by_double(side, &die);
        count_kinds(side, &reach, (die.forward != 0) & 1, counts);
        describe_dice(side, &die, first, inputs + KINDS_OF_ROLL);
    }
    ROLLED_UP for (int first = DOUBLES; first < ROLL_LANES; first += AT_ONCE) {
        Die a = die_of(side, 0, first), b = die_of(side, 1, first);
        Reach reach = side->entering ? from_bar(side, &a, &b, false) : by_two_dice(side, &a, &b);
        count_kinds(side, &reach, (a.forward != 0) & 2, counts);
    }
    uint32_t sums[4] = {0};
    UNROLLED for (int n = 0; n < 4 * AT_ONCE; n++)
        sums[n / AT_ONCE] += counts[n / AT_ONCE][n % AT_ONCE];
    UNROLLED for (int n = 0; n < KINDS_OF_ROLL; n++)
        inputs[n] = (float)(uint8_t)(sums[n / 4] >> n % 4 * 8) / 16;
}

/* The points at either end of the longest row of made points. */
static Points ends_of_prime(Points made) {
    int length = 1;
    for (; made & made >> 1; made &= made >> 1) length++;
    return length > 1 ? made >> 1 | made << length : 0;
}

void list_prospects(const Side *own, const Side *other, float *inputs) {
    bool may_hit = own->at[MAY_HIT];
    int entering = must_enter(own);
    Points points = entering ? held(own, 1) : occupied(own), made = held(own, 2);
    Points theirs = held_against(other, 1), closed = may_hit ? held_against(other, 2) : theirs;
    Points passed = waiting(other) ? 0 : BIT(lowest(theirs)) - 1;
    Points spare = (points & ~made) | held(own, 3);
    Layout side = {
        .own = points,
        .made = made | (waiting(own) > 1 ? points & BIT(BAR) : 0),
        .spare = spare,
        .stacked = held(own, 4),
        .builders = spare | (made & OUTFIELD),
        .open = ALL_POINTS & ~closed,
        .shelter = (points | passed) & ALL_POINTS & ~closed,
        .blots = theirs & ~closed,
        .prime_ends = ends_of_prime(made & (BIT(12) - 1)),
        .goal = may_hit ? 0 : HOME_POINTS,
        .rearmost_home = !entering && points <= HOME_POINTS ? BIT(highest(points)) : 0,
        .entering = entering,
    };
    describe_rolls(&side, inputs);
    inputs += KINDS_OF_ROLL + 2 * 6;
    /* Seen from the last checker, a prime looks the same wherever it stands. */
    int rear = highest(points & FAR_BACK ? points : occupied(own));
    Points near = (Points)((uint64_t)closed << POINTS_AHEAD >> rear);
    for (int n = 0; n < POINTS_AHEAD; n++) inputs[n] = near & BIT(n) ? 1 : 0;
    inputs[POINTS_AHEAD] = may_hit ? 0 : (float)(BAR - lowest(points | BIT(BAR))) / 12;
}

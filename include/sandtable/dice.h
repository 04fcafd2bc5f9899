// The one door for chance. A formula asks dice, and never knows which kind answers.
#ifndef SANDTABLE_DICE_H
#define SANDTABLE_DICE_H

#include <stdbool.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

// A game supplies its own dice by putting this first in a struct of its own.
typedef struct st_dice st_dice;
struct st_dice {
    int64_t (*roll)(st_dice *dice, int64_t low, int64_t high); // asked only when low < high
    bool (*chance)(st_dice *dice, double percent);             // asked only when 0 < percent < 100
};

// Uniform over low..high inclusive; `low` if high is not above it. NULL dice give the middle.
int64_t st_roll(st_dice *dice, int64_t low, int64_t high);

// True with the given percent, clamped to 0..100. NULL dice give the likelier answer.
bool st_chance(st_dice *dice, double percent);

// Seeded dice (xoshiro256**): the same draws on every platform. Pass `&rng.dice` to formulas.
typedef struct {
    st_dice dice;
    uint64_t state[4];
} st_rng;

// Streams of one seed are independent, so run k of a batch needs no other run.
st_rng st_rng_make(uint64_t seed, uint64_t stream);
uint64_t st_rng_next(st_rng *rng);

// Uniform in [0, 1).
double st_rng_unit(st_rng *rng);

#ifdef __cplusplus
}
#endif
#endif

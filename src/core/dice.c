#include <sandtable/dice.h>

int64_t st_roll(st_dice *dice, int64_t low, int64_t high) {
    if (high <= low) {
        return low;
    }
    return dice ? dice->roll(dice, low, high) : low + (int64_t)(((uint64_t)high - (uint64_t)low) / 2);
}

bool st_chance(st_dice *dice, double percent) {
    if (dice && percent > 0 && percent < 100) {
        return dice->chance(dice, percent);
    }
    return percent >= 50;
}

static uint64_t rotate(uint64_t bits, unsigned by) {
    return (bits << by) | (bits >> (64U - by));
}

// Blackman and Vigna's xoshiro256**.
uint64_t st_rng_next(st_rng *rng) {
    uint64_t *s = rng->state;
    const uint64_t result = rotate(s[1] * 5, 7) * 9;
    const uint64_t shifted = s[1] << 17U;
    s[2] ^= s[0];
    s[3] ^= s[1];
    s[1] ^= s[2];
    s[0] ^= s[3];
    s[2] ^= shifted;
    s[3] = rotate(s[3], 45);
    return result;
}

double st_rng_unit(st_rng *rng) {
    return (double)(st_rng_next(rng) >> 11U) * 0x1p-53;
}

static int64_t seeded_roll(st_dice *dice, int64_t low, int64_t high) {
    const uint64_t span = (uint64_t)high - (uint64_t)low;
    uint64_t mask = span;
    for (unsigned shift = 1; shift < 64; shift *= 2) {
        mask |= mask >> shift;
    }
    uint64_t face = 0;
    do { // drawing again, where a remainder would favour the low faces
        face = st_rng_next((st_rng *)dice) & mask;
    } while (face > span);
    return (int64_t)((uint64_t)low + face);
}

static bool seeded_chance(st_dice *dice, double percent) {
    return st_rng_unit((st_rng *)dice) * 100 < percent;
}

// SplitMix64, which spreads a small seed over the whole state.
static uint64_t split_mix(uint64_t *counter) {
    uint64_t z = *counter += 0x9E3779B97F4A7C15U;
    z = (z ^ (z >> 30U)) * 0xBF58476D1CE4E5B9U;
    z = (z ^ (z >> 27U)) * 0x94D049BB133111EBU;
    return z ^ (z >> 31U);
}

st_rng st_rng_make(uint64_t seed, uint64_t stream) {
    st_rng rng = {.dice = {seeded_roll, seeded_chance}};
    uint64_t counter = split_mix(&seed) ^ stream;
    counter = split_mix(&counter);
    for (int i = 0; i < 4; i++) {
        rng.state[i] = split_mix(&counter);
    }
    return rng;
}

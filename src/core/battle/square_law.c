// Lanchester's square law: dA/dt = -rate[1]*B and dB/dt = -rate[0]*A.
#include "core/battle/sanzhan_bout.h"

#include <math.h>

// At the middle roll, which NULL dice give.
static double mean_damage(st_sanzhan_hit hit) {
    const double crits = hit.crit_rate / 100;
    hit.crit_rate = 0;
    const double plain = st_sanzhan_damage(NULL, &hit);
    hit.crit_rate = 100;
    return plain + crits * (st_sanzhan_damage(NULL, &hit) - plain);
}

static double damage_a_round(const Bout *bout, const Fighter *from, double troops) {
    const int targets = bout->sides[1 - from->side]->general_count;
    double damage = 0;
    for (int i = 0; i < targets; i++) {
        const Fighter *to = &bout->fighters[1 - from->side][i];
        damage += mean_damage(st_bout_hit(bout, from, to, NULL, troops)) / targets;
        for (int k = 0; k < from->general->skill_count; k++) {
            const st_sanzhan_skill *skill = &from->general->skills[k];
            damage += skill->chance / 100 * mean_damage(st_bout_hit(bout, from, to, skill, troops)) /
                      (skill->targets == ST_TARGETS_ALL ? 1 : targets);
        }
    }
    return damage;
}

st_square_law st_sanzhan_square_law(const st_sanzhan_battle *battle, int bout) {
    const Bout met = st_bout_make(battle, bout);
    st_square_law law = {0};
    for (int side = 0; side < 2; side++) {
        for (int i = 0; i < met.sides[side]->general_count; i++) {
            law.troops[side] += met.sides[side]->generals[i].troops;
        }
    }
    const double strength = fmax(law.troops[0], law.troops[1]);
    for (int side = 0; side < 2; side++) {
        double damage = 0;
        for (int i = 0; i < met.sides[side]->general_count; i++) {
            const Fighter *fighter = &met.fighters[side][i];
            damage += damage_a_round(&met, fighter, fighter->general->troops * strength / law.troops[side]);
        }
        law.rate[side] = fmax(damage, 1) / strength; // never 0, which the solution divides by
    }
    return law;
}

// The other side's troops, counted in soldiers of this one.
static double troops_against(const st_square_law *law, int side) {
    return law->troops[1 - side] * sqrt(law->rate[1 - side] / law->rate[side]);
}

static double pace(const st_square_law *law) {
    return sqrt(law->rate[0] * law->rate[1]);
}

// Infinite between equals.
static double rounds_to_end(const st_square_law *law) {
    const double theirs = troops_against(law, 0);
    return atanh(fmin(law->troops[0], theirs) / fmax(law->troops[0], theirs)) / pace(law);
}

double st_square_law_troops(const st_square_law *law, int side, double rounds) {
    const double own = law->troops[side];
    const double theirs = troops_against(law, side);
    const double time = pace(law) * fmin(rounds_to_end(law), rounds);
    const double rising = own == theirs ? 0 : (own - theirs) * exp(time);
    return fmax(0, (rising + (own + theirs) * exp(-time)) / 2);
}

void st_square_law_course(const st_sanzhan_battle *battle, const double *rounds, size_t count,
                          double (*troops)[2]) {
    st_square_law law = st_sanzhan_square_law(battle, 0);
    double began = 0;
    int bout = 0;
    for (size_t i = 0; i < count; i++) {
        while (bout + 1 < battle->gauntlet && law.troops[0] > troops_against(&law, 0) &&
               rounds[i] - began > rounds_to_end(&law)) {
            const double survivors = st_square_law_troops(&law, 0, INFINITY);
            began += rounds_to_end(&law);
            law = st_sanzhan_square_law(battle, ++bout);
            law.troops[0] = survivors;
        }
        for (int side = 0; side < 2; side++) {
            troops[i][side] = st_square_law_troops(&law, side, rounds[i] - began);
        }
    }
}

int32_t st_square_law_beaten(const st_sanzhan_battle *battle) {
    double squared = pow(st_sanzhan_square_law(battle, 0).troops[0], 2);
    for (int32_t bout = 0; bout < battle->gauntlet; bout++) {
        const st_square_law law = st_sanzhan_square_law(battle, bout);
        squared -= law.troops[1] * law.troops[1] * law.rate[1] / law.rate[0];
        if (squared <= 0) {
            return bout;
        }
    }
    return battle->gauntlet;
}

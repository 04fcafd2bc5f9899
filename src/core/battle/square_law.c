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

double st_square_law_troops(const st_square_law *law, int side, double rounds) {
    const double own = law->troops[side];
    const double theirs = law->troops[1 - side] * sqrt(law->rate[1 - side] / law->rate[side]);
    const double end = atanh(fmin(own, theirs) / fmax(own, theirs));
    const double time = fmin(end, sqrt(law->rate[0] * law->rate[1]) * rounds);
    const double rising = own == theirs ? 0 : (own - theirs) * exp(time);
    return fmax(0, (rising + (own + theirs) * exp(-time)) / 2);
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

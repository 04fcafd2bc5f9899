// The damage formulas of Sanzhan (三国志战略版). Arguments must be within the catalogue's ranges.
#ifndef SANDTABLE_SANZHAN_H
#define SANDTABLE_SANZHAN_H

#include <sandtable/trace.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum { ST_MODEL_POWER, ST_MODEL_PIECEWISE, ST_MODEL_MEASURED } st_sanzhan_model;
typedef enum { ST_APTITUDE_A, ST_APTITUDE_S, ST_APTITUDE_B, ST_APTITUDE_C } st_sanzhan_aptitude;
typedef enum { ST_COUNTER_NONE, ST_COUNTER_STRONG, ST_COUNTER_WEAK } st_sanzhan_counter;

// Below this gap the article's models are far under what players see.
enum { ST_SANZHAN_TRUSTED_GAP = 50 };

typedef struct {
    st_sanzhan_model model;
    double troops, attack, defense;
    double boost, weaken, exposed, guard, skill, crit_rate, crit_bonus, extra; // percent
    st_sanzhan_counter counter;
    double morale;
    double level, target_level; // the measured model only
} st_sanzhan_hit;

// A normal attack with no bonuses, at full morale and level 50.
st_sanzhan_hit st_sanzhan_hit_make(double troops, double attack, double defense);

double st_sanzhan_troop_damage(const st_context *context, double troops, double gap);
double st_sanzhan_general_damage(const st_context *context, double gap);
double st_sanzhan_stat(const st_context *context, double base, st_sanzhan_aptitude aptitude, double building);
double st_sanzhan_morale(const st_context *context, double morale);

// A whole number. Asks the dice for the critical hit, then for the roll.
double st_sanzhan_damage(const st_context *context, const st_sanzhan_hit *hit);

#ifdef __cplusplus
}
#endif
#endif

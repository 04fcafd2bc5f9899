// San9's rule options: the balance patch and the two bug fixes, each a switch of its own.
#ifndef SANDTABLE_RULES_H
#define SANDTABLE_RULES_H

#include <sandtable/error.h>

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef uint32_t st_rules;

enum {
    ST_RULE_ADVISOR = 1 << 0,
    ST_RULE_ADVISOR_110 = 1 << 1,
    ST_RULE_RECRUIT = 1 << 2,
    ST_RULE_RESCUE = 1 << 3,
    ST_RULE_PLUNDER = 1 << 4,
    ST_RULE_ARSON_FOOD = 1 << 5,
    ST_RULE_DURABILITY_DOUBLE = 1 << 6,
    ST_RULE_SIEGE_SKILL = 1 << 7,
    ST_RULE_MORALE_CHANCE = 1 << 8,
    ST_RULE_ELEPHANTS = 1 << 9,
    ST_RULE_TACTIC_SCALING = 1 << 10,
    ST_RULE_RANGED_VS_WALLS = 1 << 11,
    ST_RULE_FEWER_WOUNDED = 1 << 12,
    ST_RULE_STRATAGEMS = 1 << 13,
    ST_RULE_CONFUSION = 1 << 14,
    ST_RULE_RULER_INSPIRES = 1 << 15,
    ST_RULE_CAPTURE = 1 << 16,
    ST_RULE_SNIPE = 1 << 17,
    ST_RULE_DYNAMIC_PROFICIENCY = 1 << 18,
    ST_RULE_PROFICIENCY_ROLES = 1 << 19,
    ST_RULE_DYNAMIC_GROWTH = 1 << 20,
    ST_RULE_FIX_PARABOLA = 1 << 21,
    ST_RULE_FIX_TOTAL = 1 << 22,
    ST_RULE_DRAFT_AS_PRINTED = 1 << 23,

    ST_RULES_ORIGINAL = 0,
    ST_RULES_PATCHED = (1 << 21) - 1,
    ST_RULES_FIXED = ST_RULE_FIX_PARABOLA | ST_RULE_FIX_TOTAL,
};

typedef struct {
    st_rules bit;
    const char *name;
    st_text label;
    st_text effect;
} st_rule;

size_t st_rule_count(void);

// Static data; NULL past the end.
const st_rule *st_rule_at(size_t index);

// Reads names of options and of sets (original, patched, fixed), with commas between them.
bool st_rules_parse(const char *list, st_rules *rules, st_error *error);

enum { ST_RULES_TEXT_SIZE = 400 };

// The shortest list that st_rules_parse reads back as `rules`.
void st_rules_format(st_rules rules, char text[ST_RULES_TEXT_SIZE]);

#ifdef __cplusplus
}
#endif
#endif

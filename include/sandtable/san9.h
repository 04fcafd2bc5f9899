// The formulas of San9 (三国志9 with Power-Up Kit), in the game's own integer arithmetic.
// Arguments must be within the catalogue's ranges (docs/formulas.md); § numbers are the source's.
#ifndef SANDTABLE_SAN9_H
#define SANDTABLE_SAN9_H

#include <sandtable/trace.h>

#ifdef __cplusplus
extern "C" {
#endif

// Officers (§0-§2, §28, §29)

typedef struct {
    int64_t gap_to_lord, recruiter_gap_to_lord;
    int64_t prestige, target_prestige;
    int64_t affection, loyalty, politics, honor;
    bool is_free, captive, governor, liu_bei;
} st_san9_recruitment;

typedef enum { ST_ROLE_OTHER, ST_ROLE_LINK, ST_ROLE_LEAD } st_san9_role;

int64_t st_san9_execution(const st_context *context, int64_t ability);
int64_t st_san9_advisor(const st_context *context, int64_t intelligence);
int64_t st_san9_recruit(const st_context *context, const st_san9_recruitment *offer);
double st_san9_proficiency_gain(const st_context *context, int64_t proficiency, st_san9_role role,
                                bool mastered, bool ai);
int64_t st_san9_ability_growth(const st_context *context, int64_t ability, bool ai);

// Missions (§3-§13)

typedef enum { ST_GIFT_GOLD, ST_GIFT_FOOD } st_san9_gift_kind;

int64_t st_san9_estrange(const st_context *context, int64_t intelligence, int64_t target_intelligence,
                         int64_t honor);
int64_t st_san9_rumor(const st_context *context, int64_t intelligence, int64_t lord_intelligence,
                      int64_t advisor_intelligence);
int64_t st_san9_rally(const st_context *context, int64_t intelligence, bool knows_inspire);
int64_t st_san9_false_report(const st_context *context, int64_t intelligence, int64_t target_intelligence,
                             bool square, bool instructed);
int64_t st_san9_disrupt(const st_context *context, int64_t intelligence, int64_t target_leadership,
                        bool square, bool instructed, bool unformed);
int64_t st_san9_rescue(const st_context *context, int64_t leadership, int64_t target_troops,
                       int64_t target_max_troops);
int64_t st_san9_gift(const st_context *context, int64_t politics, int64_t relation, int64_t amount,
                     st_san9_gift_kind kind);
int64_t st_san9_arson(const st_context *context, int64_t war, int64_t target_leadership, int64_t durability);
int64_t st_san9_plunder(const st_context *context, int64_t war, int64_t target_leadership,
                        int64_t target_troops);
int64_t st_san9_plunder_gold(const st_context *context, int64_t target_troops, int64_t treasury);
int64_t st_san9_arson_damage(const st_context *context, int64_t war, int64_t durability);
int64_t st_san9_arson_food(const st_context *context, int64_t war, int64_t target_troops);

// Population (§14): one city's change in one season, before the floor and the caps

int64_t st_san9_migration(const st_context *context, int64_t population, int64_t support,
                          int64_t total_population, int64_t total_support);
int64_t st_san9_draft_growth(const st_context *context, int64_t support, int64_t total_population,
                             int64_t total_support, int64_t total_military);

// Combat (§15, §16, §22)

typedef enum { ST_STATE_NORMAL, ST_STATE_CONFUSED, ST_STATE_ROUTED } st_san9_state;

typedef struct {
    int64_t leadership, troops, morale;
    int64_t intensity; // 1 fierce, 2 light
    st_san9_state state;
} st_san9_unit;

typedef struct {
    st_san9_unit unit;
    int64_t formation_attack;
    bool siege; // a siege formation that is hitting a garrison
    int64_t siege_proficiency;
} st_san9_attacker;

typedef struct {
    st_san9_unit unit;
    int64_t formation_defense;
    int64_t durability; // 0 in the field
} st_san9_defender;

typedef struct {
    int64_t leadership, troops, formation_wall, durability;
    bool siege;
    int64_t siege_proficiency;
} st_san9_assault;

int64_t st_san9_combat_base(const st_context *context, const st_san9_unit *unit);
int64_t st_san9_attack(const st_context *context, const st_san9_attacker *attacker);
int64_t st_san9_defense(const st_context *context, const st_san9_defender *defender);
int64_t st_san9_normal_damage(const st_context *context, const st_san9_attacker *attacker,
                              const st_san9_defender *defender, int64_t ai_strength);
int64_t st_san9_wall_damage(const st_context *context, const st_san9_assault *assault);
int64_t st_san9_wounded(const st_context *context, int64_t damage, bool garrison, bool square);

// Tactics (§17-§21)

typedef enum { ST_KIN_NONE, ST_KIN_PARENT, ST_KIN_SIBLING, ST_KIN_FEUDING } st_san9_kin;
typedef enum { ST_ARM_INFANTRY, ST_ARM_CAVALRY, ST_ARM_HORSE_ARCHER, ST_ARM_CROSSBOW } st_san9_arm;

typedef struct {
    int64_t war, proficiency, power, leadership, troops;
    st_san9_arm kind;
    int64_t durability; // the target's
} st_san9_strike;

// Whether a unit that is attacked gets a tactic chance: the random half of st_san9_tactic_chances.
bool st_san9_defender_chance(const st_context *context, int64_t morale);
int64_t st_san9_tactic_chances(const st_context *context, int64_t morale);
int64_t st_san9_link(const st_context *context, int64_t affinity_gap, int64_t bond, st_san9_kin kin,
                     bool wedge, bool zhao_yun);
int64_t st_san9_tactic_effect(const st_context *context, int64_t proficiency, int64_t target_proficiency,
                              st_san9_arm kind, bool elephants);
int64_t st_san9_officer_damage(const st_context *context, const st_san9_strike *strike);
int64_t st_san9_tactic_damage(const st_context *context, int64_t lead_damage, int64_t linked_damage,
                              bool doubled);
int64_t st_san9_total_damage(const st_context *context, int64_t tactic, int64_t normal_damage, int64_t effect,
                             bool disordered, int64_t ai_strength);

// Stratagems (§23, §24)

typedef enum {
    ST_STRATAGEM_CONFUSE,
    ST_STRATAGEM_TRAP,
    ST_STRATAGEM_SUBVERT,
    ST_STRATAGEM_ILLUSION,
    ST_STRATAGEM_TAUNT,
    ST_STRATAGEM_SORCERY
} st_san9_stratagem;

typedef struct {
    st_san9_stratagem kind;
    int64_t intelligence, target_intelligence, proficiency, target_proficiency;
    bool square, instructed, trap_guard, learned;
} st_san9_plot;

typedef struct {
    int64_t intelligence, proficiency, power;
} st_san9_caster;

int64_t st_san9_stratagem_effect(const st_context *context, const st_san9_plot *plot);
int64_t st_san9_confuse_days(const st_context *context, const st_san9_caster *caster, int64_t effect);
int64_t st_san9_taunt(const st_context *context, const st_san9_caster *caster, int64_t effect);
int64_t st_san9_subvert(const st_context *context, const st_san9_caster *caster, int64_t effect,
                        int64_t target_troops);
int64_t st_san9_illusion(const st_context *context, const st_san9_caster *caster, int64_t effect,
                         int64_t target_troops);
int64_t st_san9_sorcery(const st_context *context, const st_san9_caster *caster, int64_t effect,
                        int64_t target_troops);
int64_t st_san9_trap(const st_context *context, const st_san9_caster *caster, int64_t effect,
                     int64_t target_troops);
int64_t st_san9_inspire(const st_context *context, const st_san9_caster *caster);
int64_t st_san9_heal(const st_context *context, const st_san9_caster *caster, int64_t troops,
                     int64_t max_troops, int64_t wounded);

// Officers' fates (§25-§27)

typedef enum { ST_CAUSE_DUEL, ST_CAUSE_SNIPE, ST_CAUSE_MELEE } st_san9_cause;

typedef struct {
    st_san9_cause cause;
    int64_t war, best_ability, injury, row;
    bool commander;
} st_san9_peril;

int64_t st_san9_capture(const st_context *context, int64_t war, int64_t attackers, int64_t row, bool crane,
                        bool horse);
int64_t st_san9_snipe(const st_context *context, int64_t proficiency, bool basket, int64_t coefficient);
int64_t st_san9_death(const st_context *context, const st_san9_peril *peril);

#ifdef __cplusplus
}
#endif
#endif

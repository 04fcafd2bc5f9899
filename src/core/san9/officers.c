// §0-§2, §28, §29: what an officer can do, and how he grows.
#include "core/san9/params.h"

#define OFFICERS .group = {"San9 officers", "三国志9 武将"}
#define AI FLAG("ai", "Computer's officer", "电脑武将")
#define BREAK_POINTS                                                                                         \
    .reading = {"The post leaves the break points open; both sides agree there.",                            \
                "原帖未写明分界点的归属；两侧在该处取值相同。"}

int64_t st_san9_execution(const st_context *context, int64_t ability) {
    if (ability < 60) {
        return step(context, "Below 60", "低于 60", "ability*2/3", ability * 2 / 3);
    }
    if (ability < 80) {
        return step(context, "From 60 to 79", "60 至 79", "ability - 20", ability - 20);
    }
    return step(context, "From 80", "80 起", "2*ability - 100", 2 * ability - 100);
}

ADAPTER(execution_of, st_san9_execution(context, WHOLE(0)))
static const st_param execution_params[] = {{ABILITY("ability", "Ability", "能力", 85)}};
static const st_formula execution = {
    .id = "san9.execution",
    .name = {"Execution", "执行力"},
    OFFICERS,
    POST(0),
    .equation = "X = ability < 60 ? ability*2/3 : ability < 80 ? ability-20 : 2*ability-100",
    BREAK_POINTS,
    PARAMS(execution_params),
    .evaluate = execution_of,
};

static int64_t judgement(const st_context *context, int64_t intelligence) {
    if (under(context, ST_RULE_ADVISOR_110) && intelligence > 95) {
        return step(context, "Above 95", "高于 95", "95 + (intelligence-95)/3", 95 + (intelligence - 95) / 3);
    }
    if (under(context, ST_RULE_ADVISOR | ST_RULE_ADVISOR_110) && intelligence > 90) {
        return step(context, "Above 90", "高于 90", "intelligence", intelligence);
    }
    if (intelligence >= 80) {
        return step(context, "From 80", "80 起", "2*intelligence - 90", 2 * intelligence - 90);
    }
    return at_least(context, ">= 60",
                    step(context, "Below 80", "低于 80", "intelligence - 10", intelligence - 10), 60);
}

int64_t st_san9_advisor(const st_context *context, int64_t intelligence) {
    return as_percent(context, judgement(context, intelligence));
}

ADAPTER(advisor_of, st_san9_advisor(context, WHOLE(0)))
static const st_param advisor_params[] = {{INTELLIGENCE}};
static const st_formula advisor = {
    .id = "san9.advisor",
    .name = {"Advisor's judgement", "军师判断力"},
    OFFICERS,
    POST(1),
    .equation = "intelligence < 70 ? 60 : intelligence < 80 ? intelligence-10 : 2*intelligence-90\n"
                "[advisor] intelligence > 90: intelligence\n"
                "[advisor_110] intelligence > 95: 95 + (intelligence-95)/3; intelligence > 90: intelligence",
    BREAK_POINTS,
    PARAMS(advisor_params),
    .rules = ST_RULE_ADVISOR | ST_RULE_ADVISOR_110,
    .is_percent = true,
    .evaluate = advisor_of,
};

// Sums in hundredths, so that the fractions are exact and are cut off once.
static int64_t add_hundredths(const st_context *context, const char *en, const char *zh, const char *equation,
                              int64_t sum) {
    real_step(context, en, zh, equation, (double)sum / 100);
    return sum;
}

int64_t st_san9_recruit(const st_context *context, const st_san9_recruitment *offer) {
    if (offer->affection < 50) {
        return step(context, "Dislikes the recruiter's force", "对己方好感不足", "affection < 50", 0);
    }
    if (offer->loyalty > 99 && !offer->captive && !offer->is_free) {
        return step(context, "Too loyal", "过于忠诚", "loyalty > 99", 0);
    }
    const int64_t gap = (offer->is_free ? 0 : offer->gap_to_lord) - offer->recruiter_gap_to_lord;
    const int64_t lead = offer->prestige - offer->target_prestige;
    const int64_t loyalty = (offer->is_free ? 70 : offer->loyalty) + (offer->governor ? 20 : 0);
    int64_t sum =
        add_hundredths(context, "Affinity", "相性", "(gap_to_lord - recruiter_gap_to_lord)*0.2", gap * 20);
    sum = add_hundredths(context, "Prestige", "信望", "(prestige - target_prestige)*k",
                         sum + lead * (lead < 0 && under(context, ST_RULE_RECRUIT) ? 8 : 2));
    sum = add_hundredths(context, "Loyalties", "忠诚", "affection - loyalty - (governor ? 20 : 0)",
                         sum + 100 * (offer->affection - loyalty));
    sum = add_hundredths(context, "Persuasion", "口才", "politics*(liu_bei ? 2 : 1)",
                         sum + 100 * offer->politics * (offer->liu_bei ? 2 : 1));
    sum = add_hundredths(context, "Reluctance", "顾虑", "(captive ? 30 : 0) - honor - 37",
                         sum + 100 * ((offer->captive ? 30 : 0) - offer->honor - 37));
    return as_percent(context, step(context, "Fraction dropped", "舍去小数", "", sum / 100));
}

ADAPTER(recruit_of, st_san9_recruit(context, &(st_san9_recruitment){WHOLE(0), WHOLE(1), WHOLE(2), WHOLE(3),
                                                                    WHOLE(4), WHOLE(5), WHOLE(6), WHOLE(7),
                                                                    YES(8), YES(9), YES(10), YES(11)}))
static const st_param recruit_params[] = {
    {INTEGER("gap_to_lord", "Target's affinity gap", "目标与其主相性差", 0, 75, 30)},
    {INTEGER("recruiter_gap_to_lord", "Own affinity gap", "使者与己主相性差", 0, 75, 10)},
    {INTEGER("prestige", "Prestige", "信望", 0, 1000, 300)},
    {INTEGER("target_prestige", "Target's prestige", "目标势力信望", 0, 1000, 500)},
    {INTEGER("affection", "Affection for us", "对己方的忠诚", 0, 255, 90)},
    {INTEGER("loyalty", "Loyalty", "忠诚", 0, 255, 85)},
    {POLITICS},
    {HONOR},
    {FLAG("free", "Free officer", "在野")},
    {FLAG("captive", "Captive", "俘虏")},
    {FLAG("governor", "Commands the city", "守城大将")},
    {FLAG("liu_bei", "Recruiter is Liu Bei", "使者是刘备")},
};
static const st_formula recruit = {
    .id = "san9.recruit",
    .name = {"Recruit", "登用"},
    OFFICERS,
    POST(2),
    .equation = "affection < 50 || (loyalty > 99 && !captive && !free): 0\n"
                "trunc(((free ? 0 : gap_to_lord) - recruiter_gap_to_lord)*0.2 + (prestige-target_prestige)*k "
                "+ affection - (free ? 70 : loyalty) - (governor ? 20 : 0) + (liu_bei ? politics : 0) + "
                "(captive ? 30 : 0) + politics - honor - 37), k = 0.02\n"
                "[recruit] prestige < target_prestige: k = 0.08",
    .reading = {"A free officer has no loyalty, so the bar at 99 does not apply to him. Each affinity gap is "
                "to that officer's own lord.",
                "在野武将没有忠诚，不受 99 的门槛限制。相性差均指各人与自己君主的差。"},
    PARAMS(recruit_params),
    .usual_x = 5,
    .rules = ST_RULE_RECRUIT,
    .is_percent = true,
    .evaluate = recruit_of,
};

double st_san9_proficiency_gain(const st_context *context, int64_t proficiency, st_san9_role role,
                                bool mastered, bool ai) {
    int64_t gain = step(context, "Base", "基础", "3", 3);
    if (under(context, ST_RULE_PROFICIENCY_ROLES)) {
        const int64_t base = ai ? 4 : 3;
        const int64_t by_role[] = {base, base + 2, 2 * base + 2};
        gain = step(context, "Role", "分工", "b, b+2, 2*b+2", by_role[role]);
    }
    gain = step(context, "Mastery", "精通", "* (mastered ? 3 : 1)", gain * (mastered ? 3 : 1));
    if (!under(context, ST_RULE_DYNAMIC_PROFICIENCY)) {
        return (double)gain;
    }
    const int64_t pace = 5 - proficiency / 200;
    const int64_t fifths = note_limit(context, "Pace", "增速", "p = min(4, max(1, 5 - proficiency/200))",
                                      pace, min64(4, max64(1, pace)));
    return real_step(context, "Slowing", "递减", "* p/5.0", (double)(gain * fifths) / 5);
}

ADAPTER(proficiency_gain_of, st_san9_proficiency_gain(context, WHOLE(0), (st_san9_role)v[1], YES(2), YES(3)))
static const st_choice roles[] = {
    {OPTION("other", "Other", "其他")}, {OPTION("link", "Link", "联动")}, {OPTION("lead", "Lead", "主发")}};
static const st_param proficiency_gain_params[] = {
    {PROFICIENCY}, {CHOICE("role", "Role", "分工", roles, 3)}, {FLAG("mastered", "Mastered", "精通")}, {AI}};
static const st_formula proficiency_gain = {
    .id = "san9.proficiency_gain",
    .name = {"Proficiency gain", "熟练度增长"},
    OFFICERS,
    POST(28),
    .equation = "B*(mastered ? 3 : 1), B = 3\n"
                "[proficiency_roles] b = ai ? 4 : 3; other: B = b; link: B = b+2; lead: B = 2*b+2\n"
                "[dynamic_proficiency] * min(4, max(1, 5 - proficiency/200))/5.0",
    .reading = {"The patched gain keeps its fraction.", "优化后的增长保留小数。"},
    PARAMS(proficiency_gain_params),
    .rules = ST_RULE_PROFICIENCY_ROLES | ST_RULE_DYNAMIC_PROFICIENCY,
    .evaluate = proficiency_gain_of,
};

int64_t st_san9_ability_growth(const st_context *context, int64_t ability, bool ai) {
    if (!under(context, ST_RULE_DYNAMIC_GROWTH)) {
        return step(context, "Fixed chance", "固定概率", "3", 3);
    }
    const int64_t own =
        step(context, "By ability", "按能力", "5 - max(ability-35, 0)/15", 5 - max64(ability - 35, 0) / 15);
    return as_percent(context,
                      step(context, "Computer's bonus", "电脑加成", "ai ? 1 : 0", own + (ai ? 1 : 0)));
}

ADAPTER(ability_growth_of, st_san9_ability_growth(context, WHOLE(0), YES(1)))
static const st_param ability_growth_params[] = {{ABILITY("ability", "Ability", "能力", 70)}, {AI}};
static const st_formula ability_growth = {
    .id = "san9.ability_growth",
    .name = {"Ability growth", "能力增长"},
    OFFICERS,
    POST(29),
    .equation = "3\n[dynamic_growth] 5 - max(ability-35, 0)/15 + (ai ? 1 : 0)",
    PARAMS(ability_growth_params),
    .rules = ST_RULE_DYNAMIC_GROWTH,
    .is_percent = true,
    .evaluate = ability_growth_of,
};

const st_formula *const st_san9_officer_formulas[] = {&execution,        &advisor,        &recruit,
                                                      &proficiency_gain, &ability_growth, NULL};

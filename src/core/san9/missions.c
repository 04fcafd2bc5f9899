// §3-§7, §10, §11: the chances of missions by word and gift.
#include "core/san9/params.h"

#define MISSIONS .group = {"San9 missions", "三国志9 任务"}, .is_percent = true
#define HIGHEST_IN_UNIT                                                                                      \
    .reading = {"The target's figure is the highest in its unit.", "目标的数值取其部队中的最高者。"}

int64_t st_san9_estrange(const st_context *context, int64_t intelligence, int64_t target_intelligence,
                         int64_t honor) {
    int64_t odds = step(context, "Honour", "情义", "(7-honor)*5", (7 - honor) * 5);
    odds = step(context, "Intelligence lead", "智力差", "intelligence - target_intelligence",
                odds + intelligence - target_intelligence);
    return as_percent(context, at_most(context, "<= 40", odds, 40));
}

ADAPTER(estrange_of, st_san9_estrange(context, WHOLE(0), WHOLE(1), WHOLE(2)))
static const st_param estrange_params[] = {{INTELLIGENCE}, {TARGET_INTELLIGENCE}, {HONOR}};
static const st_formula estrange = {
    .id = "san9.estrange",
    .name = {"Estrange", "离间"},
    MISSIONS,
    POST(3),
    .equation = "min(40, (7-honor)*5 + intelligence - target_intelligence)",
    PARAMS(estrange_params),
    .evaluate = estrange_of,
};

int64_t st_san9_rumor(const st_context *context, int64_t intelligence, int64_t lord_intelligence,
                      int64_t advisor_intelligence) {
    step(context, "Intelligence", "智力", "intelligence", intelligence);
    const int64_t advice = note_limit(context, "Advisor", "军师", "A = max(60, advisor_intelligence)",
                                      advisor_intelligence, max64(60, advisor_intelligence));
    const int64_t odds = step(context, "The court's wits", "对方君臣", "- (lord_intelligence + A)/2",
                              intelligence - (lord_intelligence + advice) / 2);
    return as_percent(context, at_most(context, "<= 40", odds, 40));
}

ADAPTER(rumor_of, st_san9_rumor(context, WHOLE(0), WHOLE(1), WHOLE(2)))
static const st_param rumor_params[] = {
    {INTELLIGENCE},
    {ABILITY("lord_intelligence", "Lord's intelligence", "目标君主智力", 60)},
    {ABILITY("advisor_intelligence", "Advisor's intelligence", "目标军师智力", 80)}};
static const st_formula rumor = {
    .id = "san9.rumor",
    .name = {"Rumour", "流言"},
    MISSIONS,
    POST(4),
    .equation = "min(40, intelligence - (lord_intelligence + max(60, advisor_intelligence))/2)",
    PARAMS(rumor_params),
    .evaluate = rumor_of,
};

int64_t st_san9_rally(const st_context *context, int64_t intelligence, bool knows_inspire) {
    const int64_t odds =
        step(context, "Intelligence", "智力", "(intelligence-30)/2", (intelligence - 30) / 2);
    return as_percent(
        context, step(context, "Inspire", "鼓舞", "knows_inspire ? 20 : 0", odds + (knows_inspire ? 20 : 0)));
}

ADAPTER(rally_of, st_san9_rally(context, WHOLE(0), YES(1)))
static const st_param rally_params[] = {{INTELLIGENCE}, {FLAG("knows_inspire", "Knows Inspire", "会鼓舞")}};
static const st_formula rally = {
    .id = "san9.rally",
    .name = {"Rally", "激励"},
    MISSIONS,
    POST(5),
    .equation = "(intelligence-30)/2 + (knows_inspire ? 20 : 0)",
    PARAMS(rally_params),
    .evaluate = rally_of,
};

static int64_t halved_by_square(const st_context *context, int64_t odds, bool square) {
    return as_percent(
        context, step(context, "Square formation", "方圆阵", "/ (square ? 2 : 1)", odds / (square ? 2 : 1)));
}

int64_t st_san9_false_report(const st_context *context, int64_t intelligence, int64_t target_intelligence,
                             bool square, bool instructed) {
    if (instructed) {
        return step(context, "Seen through", "被识破", "instructed", 0);
    }
    const int64_t odds =
        step(context, "Intelligence lead", "智力差", "(intelligence-target_intelligence+10)*3/4",
             (intelligence - target_intelligence + 10) * 3 / 4);
    return halved_by_square(context, at_most(context, "<= 35", odds, 35), square);
}

ADAPTER(false_report_of, st_san9_false_report(context, WHOLE(0), WHOLE(1), YES(2), YES(3)))
static const st_param false_report_params[] = {{INTELLIGENCE}, {TARGET_INTELLIGENCE}, {SQUARE}, {INSTRUCTED}};
static const st_formula false_report = {
    .id = "san9.false_report",
    .name = {"False report", "伪报"},
    MISSIONS,
    POST(6),
    .equation = "instructed: 0\nmin(35, (intelligence-target_intelligence+10)*3/4) / (square ? 2 : 1)",
    HIGHEST_IN_UNIT,
    PARAMS(false_report_params),
    .evaluate = false_report_of,
};

int64_t st_san9_disrupt(const st_context *context, int64_t intelligence, int64_t target_leadership,
                        bool square, bool instructed, bool unformed) {
    if (instructed || unformed) {
        return step(context, "Cannot be disrupted", "无法扰乱", "instructed || unformed", 0);
    }
    const int64_t odds =
        step(context, "Wits against command", "智力对统率", "(intelligence-target_leadership+10)*3/4",
             (intelligence - target_leadership + 10) * 3 / 4);
    return halved_by_square(context, at_most(context, "<= 30", odds, 30), square);
}

ADAPTER(disrupt_of, st_san9_disrupt(context, WHOLE(0), WHOLE(1), YES(2), YES(3), YES(4)))
static const st_param disrupt_params[] = {{INTELLIGENCE},
                                          {TARGET_LEADERSHIP},
                                          {SQUARE},
                                          {INSTRUCTED},
                                          {FLAG("unformed", "Target unformed", "目标无阵")}};
static const st_formula disrupt = {
    .id = "san9.disrupt",
    .name = {"Disrupt", "扰乱"},
    MISSIONS,
    POST(7),
    .equation =
        "instructed || unformed: 0\nmin(30, (intelligence-target_leadership+10)*3/4) / (square ? 2 : 1)",
    HIGHEST_IN_UNIT,
    PARAMS(disrupt_params),
    .evaluate = disrupt_of,
};

int64_t st_san9_rescue(const st_context *context, int64_t leadership, int64_t target_troops,
                       int64_t target_max_troops) {
    if (target_troops >= target_max_troops) {
        return step(context, "Already at full strength", "兵力已满", "target_troops >= target_max_troops", 0);
    }
    int64_t odds = step(context, "Leadership", "统率", "(leadership-30)*5/4", (leadership - 30) * 5 / 4);
    if (under(context, ST_RULE_RESCUE)) {
        odds = step(context, "Patch", "优化", "- 25", odds - 25);
    }
    return as_percent(context, odds);
}

ADAPTER(rescue_of, st_san9_rescue(context, WHOLE(0), WHOLE(1), WHOLE(2)))
static const st_param rescue_params[] = {
    {LEADERSHIP},
    {TARGET_TROOPS},
    {SOLDIERS("target_max_troops", "Target's full strength", "目标带兵上限", 40000)}};
static const st_formula rescue = {
    .id = "san9.rescue",
    .name = {"Rescue", "救援"},
    MISSIONS,
    POST(10),
    .equation = "target_troops >= target_max_troops: 0\n(leadership-30)*5/4\n[rescue] - 25",
    PARAMS(rescue_params),
    .rules = ST_RULE_RESCUE,
    .evaluate = rescue_of,
};

int64_t st_san9_gift(const st_context *context, int64_t politics, int64_t relation, int64_t amount,
                     st_san9_gift_kind kind) {
    int64_t odds = step(context, "Envoy", "使者", "X(politics)/10", executed(politics) / 10);
    odds = step(context, "Relation", "友好度", "relation - 60", odds + relation - 60);
    return as_percent(context, step(context, "Gift", "礼物", "amount/(gold ? 200 : 2000)",
                                    odds + amount / (kind == ST_GIFT_GOLD ? 200 : 2000)));
}

ADAPTER(gift_of, st_san9_gift(context, WHOLE(0), WHOLE(1), WHOLE(2), (st_san9_gift_kind)v[3]))
static const st_choice gift_kinds[] = {{OPTION("gold", "Gold", "资金")}, {OPTION("food", "Food", "兵粮")}};
static const st_param gift_params[] = {{POLITICS},
                                       {INTEGER("relation", "Relation", "友好度", 0, 100, 50)},
                                       {WIDE_INTEGER("amount", "Amount", "数量", 1000000, 30000, 10000)},
                                       {CHOICE("kind", "Gift", "礼物", gift_kinds, 2)}};
static const st_formula gift = {
    .id = "san9.gift",
    .name = {"Gift", "赠与"},
    MISSIONS,
    POST(11),
    .equation = "X(politics)/10 + relation - 60 + amount/(gold ? 200 : 2000)",
    PARAMS(gift_params),
    .usual_x = 2,
    .evaluate = gift_of,
};

const st_formula *const st_san9_mission_formulas[] = {&estrange, &rumor,  &rally, &false_report,
                                                      &disrupt,  &rescue, &gift,  NULL};

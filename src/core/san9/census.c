// §14: one city's share of a season's migration and draft.
#include "core/san9/params.h"

#define POPULATION .group = {"San9 population", "三国志9 人口"}, POST(14)
#define SUPPORT INTEGER("support", "Support", "民心", 0, 1000, 500)
#define TOTAL(id, en, zh, usual, start) WIDE_INTEGER(id, en, zh, 1000000000, usual, start)
#define TOTAL_POPULATION TOTAL("total_population", "Realm's population", "总人口", 20000000, 6500000)
#define TOTAL_SUPPORT TOTAL("total_support", "Realm's support", "总民心", 45000, 16000)

static int64_t nobody_supported(const st_context *context) {
    return step(context, "No support anywhere", "天下民心为零", "total_support = 0", 0);
}

int64_t st_san9_migration(const st_context *context, int64_t population, int64_t support,
                          int64_t total_population, int64_t total_support) {
    if (total_support == 0) {
        return nobody_supported(context);
    }
    const int64_t pool =
        note(context, "People on the move", "流动人口", "e = total_population/20", total_population / 20);
    const int64_t arrivals = step(context, "Arrivals, by support", "迁入（按民心分得）",
                                  "e*support/total_support", pool * support / total_support);
    return step(context, "Departures", "迁出", "- population/20", arrivals - population / 20);
}

ADAPTER(migration_of, st_san9_migration(context, WHOLE(0), WHOLE(1), WHOLE(2), WHOLE(3)))
static const st_param migration_params[] = {
    {WIDE_INTEGER("population", "Population", "人口", 1000000, 1000000, 150000)},
    {SUPPORT},
    {TOTAL_POPULATION},
    {TOTAL_SUPPORT}};
static const st_formula migration = {
    .id = "san9.migration",
    .name = {"Migration", "人口迁徙"},
    POPULATION,
    .equation = "total_support = 0: 0\ntotal_population/20*support/total_support - population/20",
    .reading = {"A city gains people when its share of all support is above its share of all population. The "
                "floor of 30,000 and the cap come afterwards.",
                "民心占比高于人口占比的城市，人口净流入。3 万的保底和人口上限在此之后处理。"},
    PARAMS(migration_params),
    .usual_x = 1,
    .evaluate = migration_of,
};

int64_t st_san9_draft_growth(const st_context *context, int64_t support, int64_t total_population,
                             int64_t total_support, int64_t total_military) {
    if (total_support == 0) {
        return nobody_supported(context);
    }
    const int64_t margin = total_population - total_military;
    const int64_t civilians =
        note_limit(context, "People beyond the armies", "人口多于军队之数",
                   "d = max(0, total_population-total_military)", margin, max64(0, margin));
    const bool as_printed = under(context, ST_RULE_DRAFT_AS_PRINTED);
    const int64_t pool =
        note(context, "The realm's new draft", "全国新增兵役",
             as_printed ? "f = d/100000*(total_population*100)/10" : "f = d/100000*(total_population/100)/10",
             civilians / 100000 * (as_printed ? total_population * 100 : total_population / 100) / 10);
    return step(context, "This city's share", "本城分得", "support*f/total_support",
                support * pool / total_support);
}

ADAPTER(draft_growth_of, st_san9_draft_growth(context, WHOLE(0), WHOLE(1), WHOLE(2), WHOLE(3)))
static const st_param draft_growth_params[] = {
    {SUPPORT},
    {TOTAL_POPULATION},
    {TOTAL_SUPPORT},
    {TOTAL("total_military", "Realm's military", "总军事人口", 10000000, 1100000)}};
static const st_formula draft_growth = {
    .id = "san9.draft_growth",
    .name = {"Draft growth", "兵役增长"},
    POPULATION,
    .standing = ST_STANDING_CORRECTED,
    .equation = "total_support = 0: 0\nf = max(0, total_population-total_military)/100000 * "
                "(total_population/100)/10\nsupport*f/total_support\n[draft_as_printed] total_population/100 "
                "→ total_population*100",
    .reading = {"The post multiplies by 100, which fills every city in one season; the disassembly notes of "
                "cdd1037/san9-remake divide. The difference of the totals is never negative.",
                "原帖写作乘以 100，一季即可填满各城；cdd1037/san9-remake 的反汇编笔记为除以 "
                "100。两个总数之差不为负。"},
    PARAMS(draft_growth_params),
    .usual_x = 3,
    .rules = ST_RULE_DRAFT_AS_PRINTED,
    .evaluate = draft_growth_of,
};

const st_formula *const st_san9_population_formulas[] = {&migration, &draft_growth, NULL};

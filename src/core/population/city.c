// A city's figures, and the checks on a realm.
#include <sandtable/population.h>

static const st_city_figure_info figures[ST_CITY_FIGURES] = {
    [ST_CITY_POPULATION] = {"population", {"Population", "人口"}, ST_POPULATION_CAP},
    [ST_CITY_DRAFT] = {"draft", {"Draft pool", "兵役人口"}, ST_MILITARY_CAP},
    [ST_CITY_SOLDIERS] = {"soldiers", {"Soldiers", "士兵"}, ST_MILITARY_CAP},
    [ST_CITY_WOUNDED] = {"wounded", {"Wounded", "伤兵"}, ST_MILITARY_CAP},
    [ST_CITY_SUPPORT] = {"support", {"Support", "民心"}, ST_SUPPORT_CAP},
};

const st_city_figure_info *st_city_figure_at(st_city_figure figure) {
    return (unsigned)figure < ST_CITY_FIGURES ? &figures[figure] : NULL;
}

static int32_t *field_of(st_city *city, st_city_figure figure) {
    int32_t *const fields[ST_CITY_FIGURES] = {&city->population, &city->draft, &city->soldiers,
                                              &city->wounded, &city->support};
    return fields[figure];
}

int32_t st_city_get(const st_city *city, st_city_figure figure) {
    st_city copy = *city;
    return *field_of(&copy, figure);
}

void st_city_set(st_city *city, st_city_figure figure, int32_t value) {
    *field_of(city, figure) = value;
}

st_realm_totals st_realm_total(const st_city *cities, size_t count) {
    st_realm_totals totals = {0};
    for (size_t i = 0; i < count; i++) {
        totals.population += cities[i].population;
        totals.support += cities[i].support;
        totals.draft += cities[i].draft;
        totals.military += (int64_t)cities[i].draft + cities[i].soldiers + cities[i].wounded;
    }
    return totals;
}

static bool check_figure(st_city_figure figure, int32_t value, st_error *error) {
    const st_city_figure_info *info = &figures[figure];
    return (value >= 0 && value <= info->cap) ||
           st_fail(error, "%s %d is outside the range 0..%d", "%s %d 超出范围 0..%d", info->name, value,
                   info->cap);
}

static bool check_event(const st_city_event *event, size_t city_count, st_error *error) {
    if (event->season < 1 || event->season > ST_MAX_SEASONS) {
        return st_fail(error, "season %d is outside the range 1..%d", "第 %d 季超出范围 1..%d", event->season,
                       ST_MAX_SEASONS);
    }
    if (event->city < ST_EVERY_CITY || event->city >= (int32_t)city_count ||
        !st_city_figure_at(event->figure)) {
        return st_fail(error, "no such city or figure", "没有这座城市或这项数值");
    }
    return check_figure(event->figure, event->value, error);
}

bool st_realm_check(const st_realm *realm, st_error *error) {
    if (realm->city_count < 1 || realm->city_count > ST_MAX_CITIES) {
        return st_fail(error, "%zu cities is outside the range 1..%d", "城市数 %zu 超出范围 1..%d",
                       realm->city_count, ST_MAX_CITIES);
    }
    for (size_t i = 0; i < realm->city_count; i++) {
        for (st_city_figure figure = 0; figure < ST_CITY_FIGURES; figure++) {
            if (!check_figure(figure, st_city_get(&realm->cities[i], figure), error)) {
                return st_fail_at(error, "city %zu", "第 %zu 座城市", i + 1);
            }
        }
    }
    for (size_t i = 0; i < realm->event_count; i++) {
        if (!check_event(&realm->events[i], realm->city_count, error)) {
            return st_fail_at(error, "event %zu", "第 %zu 个事件", i + 1);
        }
    }
    return true;
}

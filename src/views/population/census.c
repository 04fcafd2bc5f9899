#include "views/population/census.h"

#include "base/utf8.h"
#include "views/population/routing.h"

#include <stdlib.h>
#include <string.h>

void census_init(Census *census) {
    census->routing = routing_task_create();
}

void census_free(Census *census) {
    task_destroy(census->routing);
    st_history_free(&census->steered);
    st_history_free(&census->plain);
}

const st_history *census_run(const Census *census) {
    return census->steered.cities ? &census->steered : &census->plain;
}

const st_history *census_rival(const Census *census, const Scene *scene) {
    return census->first_event && scene->scenario->population.compare ? &census->plain : NULL;
}

static void open_season(Season *now, const st_realm *realm, const st_city *before, int32_t season) {
    season_zero(realm, now);
    if (season > 0) {
        memcpy(now->cities, before, realm->city_count * sizeof *before);
        now->ledger = st_realm_step(realm, season, now->cities, now->changes);
    }
}

static bool update_world(Census *census, const CityList *list) {
    if (census->world_key && memcmp(list, &census->source, sizeof *list) == 0) {
        return true;
    }
    World *world = &census->world;
    census->source = *list;
    census->world_key++;
    if (!world_build(list, world, &census->error)) {
        return false;
    }
    open_season(&census->now, &(st_realm){.cities = world->cities, .city_count = (size_t)world->city_count},
                world->cities, 1);
    if (!season_route(world, &census->now, &census->error)) {
        return false;
    }
    census->largest_first_flow = 0;
    for (int32_t i = 0; i < world->road_count; i++) {
        const int64_t people = census->first_flows[i] = llabs(census->now.people[i]);
        census->largest_first_flow =
            people > census->largest_first_flow ? people : census->largest_first_flow;
    }
    return true;
}

static bool update_plain(Census *census, const Scenario *scenario) {
    const uint64_t key = HASH(HASH(census->world_key, scenario->rules), scenario->population.seasons);
    if (key == census->plain_key) {
        return true;
    }
    census->plain_key = key;
    st_history_free(&census->plain);
    const st_realm realm = {scenario->rules, census->world.cities, (size_t)census->world.city_count, NULL, 0};
    return st_realm_run(&realm, scenario->population.seasons, &census->plain, &census->error);
}

static void widen_range(PopulationRange *range, int32_t population) {
    *range = (PopulationRange){min_int(range->least, population), max_int(range->most, population)};
}

// An event can set a population that no season ends with.
static void find_ranges(Census *census) {
    const st_history *run = census_run(census);
    for (int32_t city = 0; city < census->world.city_count; city++) {
        census->ranges[city] = (PopulationRange){INT32_MAX, 0};
        for (size_t i = 0; i < census->realm.event_count; i++) {
            const st_city_event *event = &census->events[i];
            if (event->figure == ST_CITY_POPULATION &&
                (event->city == city || event->city == ST_EVERY_CITY)) {
                widen_range(&census->ranges[city], event->value);
            }
        }
    }
    for (int32_t season = 0; season <= run->seasons; season++) {
        for (int32_t city = 0; city < census->world.city_count; city++) {
            widen_range(&census->ranges[city], history_city(run, season, city)->population);
        }
    }
}

static bool update_steered(Census *census, const Scenario *scenario) {
    const PopulationSection *section = &scenario->population;
    const uint64_t key =
        hash_bytes(census->plain_key, section->events, (size_t)section->event_count * sizeof(CityEvent));
    if (key == census->run_key) {
        return true;
    }
    census->run_key = key;
    census->realm = world_realm(&census->world, section, scenario->rules, census->events);
    int32_t first = section->seasons + 1;
    for (size_t i = 0; i < census->realm.event_count; i++) {
        first = min_int(first, census->events[i].season);
    }
    census->first_event = first <= section->seasons ? first : 0;
    st_history_free(&census->steered);
    if (census->first_event &&
        !st_realm_run(&census->realm, section->seasons, &census->steered, &census->error)) {
        return false;
    }
    find_ranges(census);
    return true;
}

static bool update_season(Census *census, const Scene *scene) {
    census->season = season_on_show(scene);
    census->progress = clamp(scene->time / SEASON_SECONDS - census->season + 1, 0, 1);
    const uint64_t key = HASH(census->run_key, census->season);
    if (key != census->season_key) {
        census->season_key = key;
        census->routed_key = 0;
        open_season(&census->now, &census->realm,
                    history_city(census_run(census), max_int(0, census->season - 1), 0), census->season);
    }
    return routing_update(census, scene);
}

void census_update(Census *census, const Scene *scene) {
    const Scenario *scenario = scene->scenario;
    census->failed = !update_world(census, &scenario->population.list) || !update_plain(census, scenario) ||
                     !update_steered(census, scenario) || !update_season(census, scene);
    if (census->failed) { // so that nothing half made is taken for up to date
        memset(&census->source, 0xFF, sizeof census->source);
    }
    census->selected = city_list_find(&census->world.list, scenario->population.selected);
}

int32_t census_change(const Census *census, int32_t city) {
    return census->now.cities[city].population - census->now.changes[city].start.population;
}

int32_t census_equilibrium(const Census *census, int32_t city) {
    return st_city_equilibrium(&census->now.changes[city].start, &census->now.ledger.start);
}

int32_t census_effect(const Census *census, int32_t city) {
    return census->now.cities[city].population -
           history_city(&census->plain, census->season, city)->population;
}

void census_select(const Census *census, Scene *scene, int32_t city) {
    TEXT_COPY(scene->scenario->population.selected,
              city == NO_CITY ? "" : census->world.list.cities[city].name);
}

int32_t season_on_show(const Scene *scene) {
    return (int32_t)clamp(ceil(scene->time / SEASON_SECONDS - 1e-6), 0, scene->scenario->population.seasons);
}

void seek_season(Scene *scene, int32_t season) {
    scene_seek(scene, clamp_int(season, 0, scene->scenario->population.seasons) * SEASON_SECONDS, false);
}

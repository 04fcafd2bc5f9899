#include "views/population/routing.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    uint64_t world_key, season_key;
    st_road roads[ST_MAX_ROADS];
    st_network network;
    st_city_change changes[ST_MAX_CITIES];
    int64_t people[ST_MAX_ROADS];
    int32_t unrouted[ST_MAX_CITIES];
    bool routed;
    st_error error;
} Routing;

static void route(void *job, const st_progress *progress) {
    Routing *routing = job;
    (void)progress;
    routing->routed = st_network_route(&routing->network, routing->changes, routing->people,
                                       routing->unrouted, &routing->error);
}

Task *routing_task_create(void) {
    return task_create(route, free);
}

static Routing *routing_create(const Census *census) {
    Routing *routing = allocate(1, sizeof *routing);
    routing->world_key = census->world_key;
    routing->season_key = census->season_key;
    routing->network = world_network(&census->world);
    routing->network.roads =
        memcpy(routing->roads, census->world.roads, routing->network.road_count * sizeof(st_road));
    memcpy(routing->changes, census->now.changes, routing->network.city_count * sizeof(st_city_change));
    return routing;
}

// A few dozen cities are routed within the moment that it is worth waiting.
static const Routing *latest(const Census *census, const Scene *scene) {
    return (census->world.city_count <= 100 ? scene_await : scene_glance)(scene, census->routing);
}

// A running job is left to finish, or else a scrub would never see any flows.
bool routing_update(Census *census, const Scene *scene) {
    const Routing *routing = latest(census, scene);
    if (!task_is_busy(census->routing) && task_is_stale(census->routing, census->season_key)) {
        task_start(census->routing, census->season_key, routing_create(census));
        routing = latest(census, scene);
    }
    if (!routing || routing->world_key != census->world_key || routing->season_key == census->routed_key) {
        return true;
    }
    if (!routing->routed) {
        census->error = routing->error;
        return false;
    }
    census->routed_key = routing->season_key;
    memcpy(census->now.people, routing->people, routing->network.road_count * sizeof(int64_t));
    memcpy(census->now.unrouted, routing->unrouted, routing->network.city_count * sizeof(int32_t));
    return true;
}

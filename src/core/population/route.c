// Minimum-cost flow by successive shortest paths. Each search starts at one city and stops at the
// first that still has room, so most of them stay in a small neighbourhood.
#include <sandtable/population.h>

#include <stdlib.h>
#include <string.h>

// Arc 2r runs along road r, and arc 2r+1 back.
typedef struct {
    int32_t head, next, length;
} Arc;

typedef struct {
    int64_t surplus;   // people still to send; below 0, room
    int64_t potential; // keeps every arc's reduced cost at 0 or more
    int64_t distance;
    int32_t first_arc, via;
    int32_t search; // the latest that saw this city
} Node;

typedef struct {
    int64_t distance;
    int32_t city;
} Lead;

typedef struct {
    Node *nodes;
    Arc *arcs;
    int64_t *people;
    Lead *heap, *settled; // the settled are also the queue of those whose roads are yet to be tried
    size_t heap_size, settled_count;
    int32_t search;
} Router;

static void push(Router *router, Lead lead) {
    size_t at = router->heap_size++;
    for (; at > 0 && lead.distance < router->heap[(at - 1) / 2].distance; at = (at - 1) / 2) {
        router->heap[at] = router->heap[(at - 1) / 2];
    }
    router->heap[at] = lead;
}

static Lead pop(Router *router) {
    Lead *heap = router->heap;
    const Lead first = heap[0], last = heap[--router->heap_size];
    size_t at = 0;
    for (size_t child = 1; child < router->heap_size; at = child, child = 2 * child + 1) {
        child += child + 1 < router->heap_size && heap[child + 1].distance < heap[child].distance;
        if (heap[child].distance >= last.distance) {
            break;
        }
        heap[at] = heap[child];
    }
    heap[at] = last;
    return first;
}

// The people coming the other way, whom it saves distance to turn back.
static int64_t oncoming(const Router *router, int32_t arc) {
    return arc & 1 ? router->people[arc / 2] : -router->people[arc / 2];
}

// Most cities are as near as the one they are reached from, and are settled without the heap.
// True if this is one of them, and has room.
static bool reach(Router *router, Lead lead, int32_t via, int64_t nearest) {
    Node *node = &router->nodes[lead.city];
    if (node->search == router->search && lead.distance >= node->distance) {
        return false;
    }
    node->search = router->search;
    node->distance = lead.distance;
    node->via = via;
    if (lead.distance > nearest) {
        push(router, lead);
        return false;
    }
    router->settled[router->settled_count++] = lead;
    return node->surplus < 0;
}

static bool settle_from_heap(Router *router) {
    while (router->heap_size > 0) {
        const Lead lead = pop(router);
        if (lead.distance == router->nodes[lead.city].distance) {
            router->settled[router->settled_count++] = lead;
            return true;
        }
    }
    return false;
}

// Dijkstra's search. Returns the nearest city with room, or -1.
static int32_t find_room(Router *router, int32_t source) {
    router->search++;
    router->heap_size = router->settled_count = 0;
    reach(router, (Lead){0, source}, -1, 0);
    for (size_t next = 0; next < router->settled_count || settle_from_heap(router); next++) {
        const Lead lead = router->settled[next];
        const Node *node = &router->nodes[lead.city];
        if (node->surplus < 0) {
            return lead.city;
        }
        for (int32_t at = node->first_arc; at >= 0; at = router->arcs[at].next) {
            const Arc *arc = &router->arcs[at];
            const int64_t cost = oncoming(router, at) > 0 ? -arc->length : arc->length;
            const int64_t distance =
                lead.distance + cost + node->potential - router->nodes[arc->head].potential;
            if (reach(router, (Lead){distance, arc->head}, at, lead.distance)) {
                return arc->head;
            }
        }
    }
    return -1;
}

static void send(Router *router, int32_t source, int32_t sink) {
    Node *nodes = router->nodes;
    int64_t amount =
        nodes[source].surplus < -nodes[sink].surplus ? nodes[source].surplus : -nodes[sink].surplus;
    for (int32_t arc = nodes[sink].via; arc >= 0; arc = nodes[router->arcs[arc ^ 1].head].via) {
        const int64_t against = oncoming(router, arc);
        amount = against > 0 && against < amount ? against : amount;
    }
    for (int32_t arc = nodes[sink].via; arc >= 0; arc = nodes[router->arcs[arc ^ 1].head].via) {
        router->people[arc / 2] += arc & 1 ? -amount : amount;
    }
    nodes[source].surplus -= amount;
    nodes[sink].surplus += amount;
    for (size_t i = 0; i < router->settled_count; i++) {
        nodes[router->settled[i].city].potential += router->settled[i].distance - nodes[sink].distance;
    }
}

static void lay_arcs(Router *router, const st_network *network) {
    for (int32_t arc = 0; arc < 2 * (int32_t)network->road_count; arc++) {
        const st_road *road = &network->roads[arc / 2];
        Node *tail = &router->nodes[arc & 1 ? road->to : road->from];
        router->arcs[arc] = (Arc){arc & 1 ? road->from : road->to, tail->first_arc, road->length};
        tail->first_arc = arc;
    }
}

// Searches start from the side that has fewer people, leavers or arrivals. Cities with room all keep
// a potential of 0, so the rounding is left wherever that saves the most distance.
static void route(Router *router, const st_network *network, const st_city_change *changes,
                  int32_t *unrouted) {
    int64_t balance = 0;
    for (size_t i = 0; i < network->city_count; i++) {
        balance += changes[i].migration;
    }
    const int64_t sign = balance >= 0 ? 1 : -1;
    for (size_t i = 0; i < network->city_count; i++) {
        router->nodes[i] = (Node){.surplus = -sign * changes[i].migration, .first_arc = -1};
    }
    lay_arcs(router, network);
    for (int32_t source = 0; source < (int32_t)network->city_count; source++) {
        int32_t sink = 0;
        while (router->nodes[source].surplus > 0 && (sink = find_room(router, source)) >= 0) {
            send(router, source, sink);
        }
    }
    for (size_t i = 0; i < network->road_count; i++) {
        router->people[i] *= sign;
    }
    for (size_t i = 0; unrouted && i < network->city_count; i++) {
        unrouted[i] = (int32_t)(-sign * router->nodes[i].surplus);
    }
}

static bool check_network(const st_network *network, st_error *error) {
    if (network->city_count > ST_MAX_CITIES || network->road_count > ST_MAX_ROADS) {
        return st_fail(error, "the limits are %d cities and %d roads", "上限为 %d 座城市、%d 条道路",
                       ST_MAX_CITIES, ST_MAX_ROADS);
    }
    for (size_t i = 0; i < network->road_count; i++) {
        const st_road *road = &network->roads[i];
        if ((size_t)road->from >= network->city_count || (size_t)road->to >= network->city_count ||
            road->length < 1) {
            return st_fail(error, "road %zu needs two cities and a length", "第 %zu 条道路缺少城市或长度",
                           i + 1);
        }
    }
    return true;
}

bool st_network_route(const st_network *network, const st_city_change *changes, int64_t *people,
                      int32_t *unrouted, st_error *error) {
    if (!check_network(network, error)) {
        return false;
    }
    const size_t cities = network->city_count + 1, arcs = 2 * network->road_count + 1;
    Router router = {.nodes = calloc(cities, sizeof(Node)),
                     .arcs = calloc(arcs, sizeof(Arc)),
                     .people = people,
                     .heap = calloc(arcs, sizeof(Lead)),
                     .settled = calloc(cities, sizeof(Lead))};
    const bool ready = router.nodes && router.arcs && router.heap && router.settled;
    if (ready) {
        memset(people, 0, network->road_count * sizeof *people);
        route(&router, network, changes, unrouted);
    }
    free(router.nodes);
    free(router.arcs);
    free(router.heap);
    free(router.settled);
    return ready || st_fail_memory(error);
}

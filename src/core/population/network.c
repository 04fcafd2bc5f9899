// Roads: their lengths, what they connect, and new ones for cities that have none.
#include <sandtable/population.h>

#include <math.h>
#include <stdlib.h>

enum { NEIGHBOURS = ST_JOINED_ROADS - 1, EARTH_RADIUS = 6371000 };

// On the unit sphere, where straight distances rank as the great circles do.
typedef struct {
    double x, y, z;
} Spot;

static Spot spot_of(st_place place) {
    const double degree = 0.017453292519943295, lon = place.lon * degree, lat = place.lat * degree;
    return (Spot){cos(lat) * cos(lon), cos(lat) * sin(lon), sin(lat)};
}

static double squared_gap(Spot a, Spot b) {
    return (a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y) + (a.z - b.z) * (a.z - b.z);
}

st_road st_road_between(const st_place *places, int32_t from, int32_t to) {
    const double chord = sqrt(squared_gap(spot_of(places[from]), spot_of(places[to])));
    return (st_road){from, to, (int32_t)fmax(1, round(2 * EARTH_RADIUS * asin(fmin(1, chord / 2))))};
}

static int32_t group_of(int32_t *groups, int32_t city) {
    while (groups[city] != city) {
        groups[city] = groups[groups[city]];
        city = groups[city];
    }
    return city;
}

void st_network_groups(const st_network *network, int32_t *groups) {
    for (size_t i = 0; i < network->city_count; i++) {
        groups[i] = (int32_t)i;
    }
    for (size_t i = 0; i < network->road_count; i++) {
        const int32_t a = group_of(groups, network->roads[i].from),
                      b = group_of(groups, network->roads[i].to);
        groups[a > b ? a : b] = a > b ? b : a;
    }
    for (size_t i = 0; i < network->city_count; i++) {
        groups[i] = group_of(groups, (int32_t)i);
    }
}

typedef struct {
    Spot spot;
    bool had_road, reached;
    int32_t nearest; // among the reached
    double gap;
} Site;

typedef struct {
    st_network *network;
    const st_place *places;
    Site *sites;
    int32_t count;
} Survey;

static void add_road(const Survey *survey, int32_t a, int32_t b) {
    st_network *network = survey->network;
    const int32_t from = a < b ? a : b, to = a < b ? b : a;
    for (size_t i = 0; i < network->road_count; i++) {
        if (network->roads[i].from == from && network->roads[i].to == to) {
            return;
        }
    }
    network->roads[network->road_count++] = st_road_between(survey->places, from, to);
}

static double gap_between(const Survey *survey, int32_t a, int32_t b) {
    return squared_gap(survey->sites[a].spot, survey->sites[b].spot);
}

// Nearest first. Returns how many there are.
static int nearest_cities(const Survey *survey, int32_t city, int32_t nearest[NEIGHBOURS + 1]) {
    int found = 0;
    for (int32_t other = 0; other < survey->count; other++) {
        if (other == city) {
            continue;
        }
        int at = found;
        for (; at > 0 && gap_between(survey, city, other) < gap_between(survey, city, nearest[at - 1]);
             at--) {
            nearest[at] = nearest[at - 1];
        }
        nearest[at] = other;
        found += found < NEIGHBOURS;
    }
    return found;
}

// Gabriel's rule: no road where a third city lies in the circle across it, so new roads do not cross.
static void join_to_neighbours(const Survey *survey, int32_t city) {
    int32_t nearest[NEIGHBOURS + 1];
    const int found = nearest_cities(survey, city, nearest);
    for (int i = 0; i < found; i++) {
        const double direct = gap_between(survey, city, nearest[i]);
        bool clear = true;
        for (int j = 0; j < i; j++) {
            clear =
                clear && gap_between(survey, city, nearest[j]) + gap_between(survey, nearest[j], nearest[i]) >
                             direct * 1.02;
        }
        if (clear) {
            add_road(survey, city, nearest[i]);
        }
    }
}

// Prim's tree, in which the cities of one group are no distance apart.
static void bridge_groups(const Survey *survey, const int32_t *groups) {
    Site *sites = survey->sites;
    for (int32_t latest = 0; latest >= 0;) {
        int32_t next = -1;
        sites[latest].reached = true;
        for (int32_t i = 0; i < survey->count; i++) {
            const double gap = groups[i] == groups[latest] ? -1 : gap_between(survey, i, latest);
            if (!sites[i].reached && gap < sites[i].gap) {
                sites[i].gap = gap;
                sites[i].nearest = latest;
            }
            if (!sites[i].reached && (next < 0 || sites[i].gap < sites[next].gap)) {
                next = i;
            }
        }
        if (next >= 0 && sites[next].gap >= 0) {
            add_road(survey, sites[next].nearest, next);
        }
        latest = next;
    }
}

static void join(const Survey *survey, int32_t *groups) {
    const st_network *network = survey->network;
    for (int32_t i = 0; i < survey->count; i++) {
        survey->sites[i] = (Site){.spot = spot_of(survey->places[i]), .gap = INFINITY};
    }
    for (size_t i = 0; i < network->road_count; i++) {
        survey->sites[network->roads[i].from].had_road = survey->sites[network->roads[i].to].had_road = true;
    }
    for (int32_t i = 0; i < survey->count; i++) {
        if (!survey->sites[i].had_road) {
            join_to_neighbours(survey, i);
        }
    }
    st_network_groups(network, groups);
    bridge_groups(survey, groups);
}

bool st_network_join(st_network *network, const st_place *places, st_error *error) {
    const Survey survey = {network, places, calloc(network->city_count + 1, sizeof(Site)),
                           (int32_t)network->city_count};
    int32_t *groups = calloc(network->city_count + 1, sizeof *groups);
    const bool ready = survey.sites && groups;
    if (ready) {
        join(&survey, groups);
    }
    free(survey.sites);
    free(groups);
    return ready || st_fail_memory(error);
}

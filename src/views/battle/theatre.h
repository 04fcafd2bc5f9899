// One frame of a replay on the lit screen, shared by the files that draw it.
// Places on the field are in units of a 400th of the screen's height: `out` from the middle toward
// a side's own edge, and `up` from the rail, which is also how far away a figure stands.
#ifndef VIEWS_BATTLE_THEATRE_H
#define VIEWS_BATTLE_THEATRE_H

#include "io/battle_words.h"
#include "ui/ui.h"
#include "views/battle/playbill.h"
#include "views/stage/easing.h"
#include "views/stage/puppet.h"
#include "views/stage/screen.h"

typedef enum {
    FIGURE_HERO,
    FIGURE_SOLDIER,
    FIGURE_ELEPHANT,
    FIGURE_HORSE,
    FIGURE_RAM,
    FIGURE_TOWER,
    FIGURE_CATAPULT,
    FIGURE_BOAT,
    FIGURE_GATEHOUSE,
    FIGURE_COUNT
} Figure;

// The puppets, in each side's colours, and what is kept as pixels.
typedef struct {
    Puppet *figures[2][FIGURE_COUNT];
    Layer hills, field, wall;
} Troupe;

bool troupe_load(Troupe *troupe, st_error *error);
void troupe_free(Troupe *troupe);

#define STAGE_INK 0x24130CFFU
#define STAGE_GOLD 0xEBA21EFFU
#define STAGE_CREAM 0xFFF6DCFFU
#define STAGE_FIRE 0xCF3F1CFFU

static inline Color livery(int side) {
    return side == 0 ? 0x1A5C96FFU : 0xC0200CFFU;
}

enum { LANES = 7, FILES = 9 };

// In Sanzhan each general's troops have a row of their own, this far up.
enum { GENERAL_FIRST_ROW = 26, GENERAL_ROW_DEPTH = 56 };

typedef struct {
    double out, up;
    Figure figure;
    int general;  // whose troops
    double doom;  // the lowest falls first
    double needs; // he stands while his general has more troops than this
} Post;

// From far to near.
typedef struct {
    Post at[LANES * FILES];
    int count;
} Ranks;

typedef struct {
    Ui *ui;
    Canvas *canvas;
    Troupe *troupe;
    const Match *match;
    const Playbill *playbill;
    Narrator narrator;
    Rect rect;
    double time;
    double unit, stretch; // pixels to a unit, upward and outward
    int landed;
    const st_battle_event *now;   // the last event to have landed
    const st_battle_event *scene; // what is being played, or NULL; of a blow and its answer, the blow
    Beat beat;
    int garrison; // a side, or ST_NOBODY
    Ranks ranks[2];
} Theatre;

Theatre theatre_at(Ui *ui, Rect rect, Troupe *troupe, const Match *match, const Playbill *playbill,
                   double time);

// `numbers` floats the damage of normal attacks.
void theatre_draw(Theatre *theatre, bool numbers);

static inline Point field_point(const Theatre *theatre, int side, double out, double up) {
    return (Point){rect_centre(theatre->rect).x + (side == 0 ? -out : out) * theatre->stretch,
                   screen_ground(theatre->rect) - up * theatre->unit};
}

// 0 to 1 up to the scene's impact, and 0 to 1 after it.
static inline double run_up(const Theatre *theatre) {
    return phase(theatre->time, theatre->beat.start, theatre->beat.impact);
}

static inline double aftermath(const Theatre *theatre) {
    return phase(theatre->time, theatre->beat.impact, theatre->beat.end);
}

// Comes to 1 at the impact, holds, and is 0 again by the scene's end.
static inline double thrust(const Theatre *theatre) {
    return ease_in(run_up(theatre)) * (1 - ease_in_out(phase(aftermath(theatre), 0.3, 1)));
}

static inline bool scene_is(const Theatre *theatre, st_battle_event_kind kind) {
    return theatre->scene && theatre->scene->kind == kind;
}

// §19 leaves a blocked tactic a tenth of its effect.
static inline bool scene_is_blocked(const Theatre *theatre) {
    return theatre->scene && theatre->scene->effect == 1;
}

// The kind of San9 tactic that the scene is, or that a Sanzhan attack looks like.
st_san9_tactic_kind scene_tactic(const Theatre *theatre);

// The scene is a blow or a tactic that is fought hand to hand.
bool scene_is_melee(const Theatre *theatre);

// How far into its victory (above 0) or its defeat (below 0) a side is, up to 1.
double side_fortune(const Theatre *theatre, int side);

// How far out a side still is, as it marches on.
double side_entrance(const Theatre *theatre, int side);

// ranks.c
void ranks_form(Theatre *theatre, int side);

// A mark stays where each soldier stood, so the formation and its losses can both be read.
void ranks_draw_marks(const Theatre *theatre, int side);

// The soldiers from `far` up to but not including `near`, so that others can stand among them.
void ranks_draw(const Theatre *theatre, int side, double far, double near);
void rider_draw(const Theatre *theatre, int side, Point feet, double scale, PoseId pose, double faded);

// The middle of the troops that an officer leads (any officer's, in San9), at chest height.
Point ranks_heart(const Theatre *theatre, int side, int officer);

// formations.c
// Lanes from far to near, each from the rear to the front: 'x' is a soldier and 'E' the engine.
typedef struct {
    const char *name;
    Figure engine; // FIGURE_SOLDIER for none
    const char *lanes[LANES];
} Plan;

const Plan *plan_of(const st_san9_formation *formation);

// officers.c
Point general_feet(const Theatre *theatre, int side, int officer);
void general_draw(const Theatre *theatre, int side, int officer);
void linked_officers_draw(const Theatre *theatre);
Point banner_top(const Theatre *theatre, int side, int officer);

// Where the name is written.
Rect banner_rect(const Theatre *theatre, int side, int officer);
void banners_draw(const Theatre *theatre, int side);

// wall.c
enum { WALL_HEIGHT = 118, WALL_FRONT = 62 };
void wall_draw_gatehouse(const Theatre *theatre);
void wall_draw(const Theatre *theatre);

// effects.c, stratagem_effects.c and scoreboard.c
void charge_draw(const Theatre *theatre);
void effects_draw(const Theatre *theatre);
void stratagem_effects_draw(const Theatre *theatre);
void confusion_draw(const Theatre *theatre, int side);
void scoreboard_draw(const Theatre *theatre, bool numbers);

#endif

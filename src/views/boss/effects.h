// An effect for each kind of skill, scaled by its weight.
#ifndef VIEWS_BOSS_EFFECTS_H
#define VIEWS_BOSS_EFFECTS_H

#include "views/boss/acting.h"

// What lasts is drawn behind the puppets, and what passes in front of them.
void effects_behind(Canvas *canvas, const Moment *moment);
void effects_in_front(Canvas *canvas, const Moment *moment);

#endif

// A classic boss text, dropped on the window or pasted into it.
#ifndef VIEWS_BOSS_INTAKE_H
#define VIEWS_BOSS_INTAKE_H

#include "views/view.h"

// Loads the first case.
Intake boss_take(void *self, Scene *scene, Delivery delivery, st_error *error);

#endif

// SDL's events as the interface's.
#ifndef APP_SDL_EVENTS_H
#define APP_SDL_EVENTS_H

#include "ui/event.h"

#include <SDL.h>

// `per_unit` is logical pixels to one of SDL's window units. The result's text points into `source`.
Event event_from_sdl(const SDL_Event *source, double per_unit, Point mouse);

#endif

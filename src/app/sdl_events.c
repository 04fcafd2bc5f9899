#include "app/sdl_events.h"

static unsigned mods_of(unsigned held) {
    return (held & KMOD_SHIFT ? MOD_SHIFT : 0U) | (held & (KMOD_CTRL | KMOD_GUI) ? MOD_CTRL : 0U) |
           (held & KMOD_LALT ? MOD_ALT : 0U);
}

static int key_of(SDL_Keycode code) {
    static const struct {
        SDL_Keycode code;
        int key;
    } named[] = {{SDLK_RETURN, KEY_ENTER},
                 {SDLK_KP_ENTER, KEY_ENTER},
                 {SDLK_ESCAPE, KEY_ESCAPE},
                 {SDLK_TAB, KEY_TAB},
                 {SDLK_BACKSPACE, KEY_BACKSPACE},
                 {SDLK_DELETE, KEY_DELETE},
                 {SDLK_LEFT, KEY_LEFT},
                 {SDLK_RIGHT, KEY_RIGHT},
                 {SDLK_UP, KEY_UP},
                 {SDLK_DOWN, KEY_DOWN},
                 {SDLK_HOME, KEY_HOME},
                 {SDLK_END, KEY_END},
                 {SDLK_PAGEUP, KEY_PAGE_UP},
                 {SDLK_PAGEDOWN, KEY_PAGE_DOWN},
                 {SDLK_F1, KEY_F1},
                 {SDLK_F5, KEY_F5},
                 {SDLK_F11, KEY_F11},
                 {SDLK_KP_PLUS, '='},
                 {SDLK_KP_MINUS, '-'}};
    for (size_t i = 0; i < COUNT_OF(named); i++) {
        if (named[i].code == code) {
            return named[i].key;
        }
    }
    return code >= ' ' && code < 0x7F ? code : 0;
}

static Event button_event(const SDL_MouseButtonEvent *button, double per_unit) {
    const bool down = button->state == SDL_PRESSED;
    const EventKind other = down && button->button == SDL_BUTTON_RIGHT ? EVENT_RIGHT_CLICK : EVENT_NONE;
    return (Event){.kind = button->button != SDL_BUTTON_LEFT ? other
                           : down                            ? EVENT_PRESS
                                                             : EVENT_RELEASE,
                   .at = {button->x * per_unit, button->y * per_unit},
                   .clicks = button->clicks,
                   .mods = mods_of(SDL_GetModState())};
}

Event event_from_sdl(const SDL_Event *source, double per_unit, Point mouse) {
    const unsigned mods = mods_of(SDL_GetModState());
    switch (source->type) {
    case SDL_MOUSEMOTION:
        return (Event){.kind = EVENT_MOVE,
                       .at = {source->motion.x * per_unit, source->motion.y * per_unit},
                       .mods = mods};
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        return button_event(&source->button, per_unit);
    case SDL_MOUSEWHEEL:
        return (Event){.kind = EVENT_WHEEL, .at = mouse, .wheel = source->wheel.preciseY, .mods = mods};
    case SDL_KEYDOWN: // the event's own modifiers: the keyboard may have moved on since
        return (Event){.kind = key_of(source->key.keysym.sym) ? EVENT_KEY : EVENT_NONE,
                       .key = key_of(source->key.keysym.sym),
                       .mods = mods_of(source->key.keysym.mod)};
    case SDL_TEXTINPUT:
        return (Event){.kind = EVENT_TEXT, .text = source->text.text};
    case SDL_TEXTEDITING:
        return (Event){.kind = EVENT_COMPOSE, .text = source->edit.text};
    case SDL_TEXTEDITING_EXT:
        return (Event){.kind = EVENT_COMPOSE, .text = source->editExt.text};
    case SDL_DROPFILE:
        return (Event){.kind = EVENT_DROP, .text = source->drop.file};
    case SDL_QUIT:
        return (Event){.kind = EVENT_QUIT};
    case SDL_WINDOWEVENT:
        return (Event){.kind = source->window.event == SDL_WINDOWEVENT_LEAVE && !SDL_GetMouseState(NULL, NULL)
                                   ? EVENT_MOVE
                                   : EVENT_NONE,
                       .at = {-1, -1}};
    default:
        return (Event){0};
    }
}

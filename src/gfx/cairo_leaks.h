// cairo 1.16 loses a few hundred bytes in two places, each marked where it is called. Leak checks pass over
// what such a call allocates, and nothing else.
#ifndef GFX_CAIRO_LEAKS_H
#define GFX_CAIRO_LEAKS_H

#if defined(__has_feature)
#if __has_feature(address_sanitizer)
#include <sanitizer/lsan_interface.h>
#define IGNORING_LEAKS(call) (__lsan_disable(), (call), __lsan_enable())
#endif
#endif
#ifndef IGNORING_LEAKS
#define IGNORING_LEAKS(call) (call)
#endif

#endif

// Copies of unsaved work, one for each running window, that outlive a crash.
#ifndef IO_RECOVERY_H
#define IO_RECOVERY_H

#include "base/platform.h"
#include "io/scenario/document.h"

// `origin` is the file that the work came from, or "".
bool recovery_write(const Document *document, const char *origin, st_error *error);
void recovery_remove(void);

// Finds a copy whose window is no longer running.
bool recovery_find(Path *copy);
Document *recovery_read(const char *copy, Path *origin, st_error *error);

#endif

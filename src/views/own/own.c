#include "views/own/own.h"

#include <stdlib.h>

Own *own_create(void) {
    return allocate(1, 1);
}

void own_destroy(Own *own) {
    free(own);
}

void own_update(Scene *scene) {
    (void)scene;
}

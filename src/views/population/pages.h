// The population view's pages other than the map, its panel and its inspector.
#ifndef VIEWS_POPULATION_PAGES_H
#define VIEWS_POPULATION_PAGES_H

#include "views/population/census.h"

// Of cities or of provinces, as the section says.
void table_page(const Census *census, Scene *scene, Rect content);
void ledger_page(const Census *census, Scene *scene, Rect content);
void draft_page(const Census *census, Scene *scene, Rect content);

void population_panel(const Census *census, Scene *scene);
void population_inspector(const Census *census, Scene *scene);

#endif

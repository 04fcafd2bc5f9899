// The headings and rows that the city, province and ledger tables share.
#ifndef VIEWS_POPULATION_LISTING_H
#define VIEWS_POPULATION_LISTING_H

#include "ui/widgets.h"

typedef struct {
    int columns;
    int text_columns; // the first ones, which are set to the left
    Rect rect;        // of the rows' text, across
} Listing;

// Cuts the headings off `area`, and begins the rows. `sorted` is a column or -1 for a table that does
// not sort. Returns the heading that was clicked, or -1.
int listing_begin(Ui *ui, Listing *listing, Rect *area, const char *const *headings, int sorted, bool rising);

// The next row. The current one is scrolled to whenever `index` is new for it. Sets `clicked`.
Rect listing_row(Ui *ui, int index, bool current, bool *clicked);
void listing_cell(Ui *ui, const Listing *listing, Rect row, int column, Color color, const char *text);
void listing_end(Ui *ui);

#endif

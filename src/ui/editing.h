// What keys and typed text do to the editor's text. Where the text lies on the screen is field.c's job.
#ifndef UI_EDITING_H
#define UI_EDITING_H

#include "ui/state.h"

void editor_load(Editor *editor, Id id, const char *text);
void editor_select_word(Editor *editor);

// Uses the pass's event if it is an edit or a move along the text. True if the text changed.
bool editor_handle(Ui *ui, size_t capacity);

static inline size_t selection_start(const Editor *editor) {
    return editor->caret < editor->anchor ? editor->caret : editor->anchor;
}

static inline size_t selection_end(const Editor *editor) {
    return editor->caret < editor->anchor ? editor->anchor : editor->caret;
}

#endif

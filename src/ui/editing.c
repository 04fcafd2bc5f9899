#include "ui/editing.h"

#include "base/utf8.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

void editor_load(Editor *editor, Id id, const char *text) {
    TEXT_COPY(editor->text, text);
    editor->id = id;
    editor->anchor = 0;
    editor->caret = strlen(editor->text);
    editor->composing[0] = '\0';
    editor->has_paragraphs = false;
    editor->scroll = (Point){0, 0};
    editor->source = hash_text(0, text);
}

static bool in_word(char byte) {
    return isalnum((unsigned char)byte) || byte == '_' || (unsigned char)byte >= 0x80;
}

static size_t step_left(const char *text, size_t at, bool by_word) {
    do {
        at = utf8_before(text, at);
    } while (by_word && at > 0 && in_word(text[at - 1]));
    return at;
}

static size_t step_right(const char *text, size_t at, bool by_word) {
    const char *next = text + at;
    do {
        utf8_next(&next);
    } while (by_word && in_word(*next));
    return (size_t)(next - text);
}

void editor_select_word(Editor *editor) {
    const size_t at = editor->caret;
    editor->anchor = at > 0 && in_word(editor->text[at - 1]) ? step_left(editor->text, at, true) : at;
    editor->caret = in_word(editor->text[at]) ? step_right(editor->text, at, true) : at;
}

static bool replace_selection(Ui *ui, const char *typed, size_t capacity) {
    Editor *editor = &ui->state->editor;
    const size_t start = selection_start(editor);
    const char *tail = ui_format(ui, "%s", editor->text + selection_end(editor));
    const size_t kept = start + strlen(tail);
    if (!text_copy(editor->text + start, capacity > kept ? capacity - kept : 1, typed)) {
        ui_notify(ui, say(ui, "This field holds at most %zu bytes", "此栏最多容纳 %zu 字节", capacity - 1));
    }
    for (editor->caret = start; editor->text[editor->caret]; editor->caret++) {
        const char byte = editor->text[editor->caret];
        if ((unsigned char)byte < ' ' && !(byte == '\n' && editor->has_paragraphs)) {
            editor->text[editor->caret] = ' ';
        }
    }
    editor->anchor = editor->caret;
    memcpy(editor->text + editor->caret, tail, strlen(tail) + 1);
    return true;
}

static bool paste(Ui *ui, size_t capacity) {
    char *text = ui->clipboard.read ? ui->clipboard.read(ui->clipboard.data) : NULL;
    if (!text) {
        return false;
    }
    for (size_t end = strlen(text); end > 0 && strchr("\r\n", text[end - 1]); end--) { // a cell's line end
        text[end - 1] = '\0';
    }
    replace_selection(ui, text, capacity);
    free(text);
    return true;
}

static bool use_clipboard(Ui *ui, size_t capacity) {
    const Editor *editor = &ui->state->editor;
    const bool cut = ui_take_key(ui, 'x', MOD_CTRL);
    if ((cut || ui_take_key(ui, 'c', MOD_CTRL)) && editor->caret != editor->anchor && ui->clipboard.write) {
        const size_t start = selection_start(editor);
        ui->clipboard.write(ui->clipboard.data, ui_format(ui, "%.*s", (int)(selection_end(editor) - start),
                                                          editor->text + start));
        return cut && replace_selection(ui, "", capacity);
    }
    return ui_take_key(ui, 'v', MOD_CTRL) && paste(ui, capacity);
}

static void move_caret(Ui *ui) {
    Editor *editor = &ui->state->editor;
    const unsigned mods = ui->event.mods;
    const bool collapses = editor->caret != editor->anchor && !(mods & MOD_SHIFT);
    if (ui_take_key(ui, KEY_LEFT, mods)) {
        editor->caret =
            collapses ? selection_start(editor) : step_left(editor->text, editor->caret, mods & MOD_CTRL);
    } else if (ui_take_key(ui, KEY_RIGHT, mods)) {
        editor->caret =
            collapses ? selection_end(editor) : step_right(editor->text, editor->caret, mods & MOD_CTRL);
    } else if (ui_take_key(ui, KEY_HOME, mods)) {
        editor->caret = 0;
    } else if (ui_take_key(ui, KEY_END, mods)) {
        editor->caret = strlen(editor->text);
    } else {
        return;
    }
    editor->anchor = mods & MOD_SHIFT ? editor->anchor : editor->caret;
}

static bool erase(Ui *ui, size_t capacity) {
    Editor *editor = &ui->state->editor;
    const unsigned mods = ui->event.mods;
    const bool backward = ui_take_key(ui, KEY_BACKSPACE, mods);
    if (!backward && !ui_take_key(ui, KEY_DELETE, mods)) {
        return false;
    }
    if (editor->caret == editor->anchor) {
        editor->caret = (backward ? step_left : step_right)(editor->text, editor->caret, mods & MOD_CTRL);
    }
    return replace_selection(ui, "", capacity);
}

bool editor_handle(Ui *ui, size_t capacity) {
    Editor *editor = &ui->state->editor;
    const Event event = ui->event;
    if (event.kind == EVENT_TEXT || event.kind == EVENT_COMPOSE) {
        TEXT_COPY(editor->composing, event.kind == EVENT_COMPOSE ? event.text : "");
        ui->event.kind = EVENT_NONE;
        return event.kind == EVENT_TEXT && replace_selection(ui, event.text, capacity);
    }
    if (event.kind == EVENT_KEY && editor->composing[0]) { // the keys are the input method's
        ui->event.kind = EVENT_NONE;
    }
    if (ui_take_key(ui, 'a', MOD_CTRL)) {
        editor->anchor = 0;
        editor->caret = strlen(editor->text);
    }
    if (editor->has_paragraphs && ui_take_key(ui, KEY_ENTER, 0)) {
        return replace_selection(ui, "\n", capacity);
    }
    move_caret(ui);
    return erase(ui, capacity) || use_clipboard(ui, capacity);
}

#include "gfx/fonts.h"

#include "base/utf8.h"
#include "io/file.h"

#include <cairo-ft.h>
#include <hb.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include FT_ADVANCES_H
#include FT_OUTLINE_H

enum { MAX_FACES = 10, GLYPH_SLOTS = 4096, MASK_SLOTS = 8192, MASK_BYTES = 6 << 20, SHIFTS = 4, ASCII = 128 };

typedef struct {
    FT_Face face;
    Path path;
    int index;
    cairo_font_face_t *vector;
} Face;

typedef struct {
    hb_font_t *shaper;
    int16_t pairs[ASCII][ASCII];
    bool known[ASCII][ASCII];
} Kerning;

typedef struct {
    uint64_t key;
    GlyphMask mask;
} MaskSlot;

struct Fonts {
    FT_Library library;
    Face faces[MAX_FACES];
    uint32_t face_count;
    Kerning kerning[BUNDLED_FACES];
    struct {
        uint32_t key;
        Glyph glyph;
    } glyphs[GLYPH_SLOTS];
    MaskSlot masks[MASK_SLOTS];
    size_t mask_count, bytes_used;
    uint8_t bytes[MASK_BYTES];
    bool lacking[0x1100]; // blocks of 256 characters for which the system has nothing
};

static bool add_face(Fonts *fonts, const char *path, int index) {
    Face *face = &fonts->faces[fonts->face_count];
    if (FT_New_Face(fonts->library, path, index, &face->face) != 0) {
        return false;
    }
    if (!FT_IS_SCALABLE(face->face)) {
        FT_Done_Face(face->face);
        return false;
    }
    TEXT_COPY(face->path.text, path);
    face->index = index;
    fonts->face_count++;
    return true;
}

static bool add_bundled(Fonts *fonts, const char *name, st_error *error) {
    Path path;
    return bundled_path(name, &path, error) &&
           (add_face(fonts, path.text, 0) ||
            st_fail(error, "the font %s is damaged", "字体 %s 已损坏", path.text));
}

Fonts *fonts_open(st_error *error) {
    Fonts *fonts = allocate(1, sizeof *fonts);
    if ((FT_Init_FreeType(&fonts->library) == 0 || st_fail_memory(error)) &&
        add_bundled(fonts, "fonts/NotoSansCJKsc-Regular.otf", error) &&
        add_bundled(fonts, "fonts/NotoSansCJKsc-Bold.otf", error)) {
        return fonts;
    }
    fonts_close(fonts);
    return NULL;
}

void fonts_close(Fonts *fonts) {
    if (!fonts) {
        return;
    }
    for (uint32_t i = 0; i < fonts->face_count; i++) {
        cairo_font_face_destroy(fonts->faces[i].vector);
    }
    for (int i = 0; i < BUNDLED_FACES; i++) {
        hb_font_destroy(fonts->kerning[i].shaper);
    }
    FT_Done_FreeType(fonts->library);
    free(fonts);
}

static bool add_system_face(Fonts *fonts, uint32_t code) {
    FcCharSet *wanted = FcCharSetCreate();
    FcCharSetAddChar(wanted, code);
    FcPattern *pattern = FcPatternBuild(NULL, FC_CHARSET, FcTypeCharSet, wanted, FC_OUTLINE, FcTypeBool,
                                        FcTrue, FC_LANG, FcTypeString, "zh-cn", (char *)NULL);
    FcConfigSubstitute(NULL, pattern, FcMatchPattern);
    FcDefaultSubstitute(pattern);
    FcResult result = FcResultNoMatch;
    FcPattern *match = FcFontMatch(NULL, pattern, &result);
    FcCharSet *has = NULL;
    FcChar8 *file = NULL;
    int index = 0;
    const bool added = match && FcPatternGetCharSet(match, FC_CHARSET, 0, &has) == FcResultMatch &&
                       FcCharSetHasChar(has, code) &&
                       FcPatternGetString(match, FC_FILE, 0, &file) == FcResultMatch &&
                       FcPatternGetInteger(match, FC_INDEX, 0, &index) == FcResultMatch &&
                       add_face(fonts, (const char *)file, index);
    if (match) {
        FcPatternDestroy(match);
    }
    FcPatternDestroy(pattern);
    FcCharSetDestroy(wanted);
    return added;
}

static uint32_t face_with(Fonts *fonts, uint32_t code, uint32_t bundled) {
    if (FT_Get_Char_Index(fonts->faces[bundled].face, code)) {
        return bundled;
    }
    for (uint32_t i = BUNDLED_FACES; i < fonts->face_count; i++) {
        if (FT_Get_Char_Index(fonts->faces[i].face, code)) {
            return i;
        }
    }
    if (fonts->face_count < MAX_FACES && !fonts->lacking[code >> 8U] && add_system_face(fonts, code)) {
        return fonts->face_count - 1;
    }
    fonts->lacking[code >> 8U] = true;
    return bundled;
}

Glyph fonts_glyph(Fonts *fonts, uint32_t code, bool bold) {
    code = code < ' ' ? ' ' : code;
    const uint32_t key = code * 2 + bold;
    const size_t slot = key % GLYPH_SLOTS;
    if (fonts->glyphs[slot].key != key) {
        Glyph glyph = {.face = face_with(fonts, code, bold)};
        FT_Face face = fonts->faces[glyph.face].face;
        FT_Fixed advance = 0;
        glyph.index = FT_Get_Char_Index(face, code);
        FT_Get_Advance(face, glyph.index, FT_LOAD_NO_SCALE, &advance);
        glyph.advance = (float)advance / (float)face->units_per_EM;
        fonts->glyphs[slot].key = key;
        fonts->glyphs[slot].glyph = glyph;
    }
    return fonts->glyphs[slot].glyph;
}

// The font keeps its kerning in GPOS, which FreeType does not read.
static int16_t shape_pair(Kerning *kerning, const char *path, uint32_t left, uint32_t right) {
    if (!kerning->shaper) {
        hb_blob_t *blob = hb_blob_create_from_file(path);
        hb_face_t *face = hb_face_create(blob, 0);
        kerning->shaper = hb_font_create(face);
        hb_font_set_scale(kerning->shaper, 1000, 1000);
        hb_face_destroy(face);
        hb_blob_destroy(blob);
    }
    hb_buffer_t *buffer = hb_buffer_create();
    hb_buffer_add_utf32(buffer, (const uint32_t[]){left, right}, 2, 0, 2);
    hb_buffer_set_direction(buffer, HB_DIRECTION_LTR);
    hb_buffer_set_script(buffer, HB_SCRIPT_LATIN);
    hb_shape(kerning->shaper, buffer, NULL, 0);
    hb_position_t change = 0;
    if (hb_buffer_get_length(buffer) == 2) {
        change =
            hb_buffer_get_glyph_positions(buffer, NULL)->x_advance -
            hb_font_get_glyph_h_advance(kerning->shaper, hb_buffer_get_glyph_infos(buffer, NULL)->codepoint);
    }
    hb_buffer_destroy(buffer);
    return (int16_t)change;
}

double fonts_kerning(Fonts *fonts, uint32_t left, uint32_t right, bool bold) {
    if (left <= ' ' || right <= ' ' || left >= ASCII || right >= ASCII) {
        return 0;
    }
    Kerning *kerning = &fonts->kerning[bold];
    if (!kerning->known[left][right]) {
        kerning->pairs[left][right] = shape_pair(kerning, fonts->faces[bold].path.text, left, right);
        kerning->known[left][right] = true;
    }
    return kerning->pairs[left][right] / 1000.0;
}

static const FT_GlyphSlotRec *render(FT_Face face, uint32_t index, long quarter_pixels, long shift,
                                     long swell) {
    if (FT_Set_Char_Size(face, 0, quarter_pixels * 16, 72, 72) != 0 ||
        FT_Load_Glyph(face, index, FT_LOAD_NO_HINTING | FT_LOAD_NO_BITMAP) != 0) {
        return NULL;
    }
    FT_Outline_Embolden(&face->glyph->outline, swell * 32);
    FT_Outline_Translate(&face->glyph->outline, shift * 64 / SHIFTS - swell * 16, -swell * 16);
    return FT_Render_Glyph(face->glyph, FT_RENDER_MODE_NORMAL) == 0 ? face->glyph : NULL;
}

static MaskSlot *slot_for(Fonts *fonts, uint64_t key) {
    size_t slot = ((key ^ key >> 32U) * 0x9E3779B97F4A7C15U >> 40U) % MASK_SLOTS;
    while (fonts->masks[slot].key && fonts->masks[slot].key != key) {
        slot = (slot + 1) % MASK_SLOTS;
    }
    return &fonts->masks[slot];
}

// A full cache starts afresh: refilling it costs a few milliseconds, once.
static GlyphMask keep_mask(Fonts *fonts, uint64_t key, const FT_GlyphSlotRec *rendered) {
    const FT_Bitmap *bitmap = &rendered->bitmap;
    const size_t size = (size_t)bitmap->width * bitmap->rows;
    if (size > MASK_BYTES) {
        return (GlyphMask){0};
    }
    if (fonts->mask_count > MASK_SLOTS * 3 / 4 || fonts->bytes_used + size > MASK_BYTES) {
        memset(fonts->masks, 0, sizeof fonts->masks);
        fonts->mask_count = fonts->bytes_used = 0;
    }
    uint8_t *coverage = fonts->bytes + fonts->bytes_used;
    for (unsigned row = 0; size > 0 && row < bitmap->rows; row++) {
        memcpy(coverage + (size_t)row * bitmap->width, bitmap->buffer + (ptrdiff_t)row * bitmap->pitch,
               bitmap->width);
    }
    fonts->bytes_used += size;
    fonts->mask_count++;
    MaskSlot *slot = slot_for(fonts, key);
    *slot = (MaskSlot){
        key, {coverage, rendered->bitmap_left, -rendered->bitmap_top, (int)bitmap->width, (int)bitmap->rows}};
    return slot->mask;
}

GlyphMask fonts_mask(Fonts *fonts, Glyph glyph, double pixel_size, double shift, double swell) {
    const long quarters = lround(clamp(pixel_size, 1, 2000) * 4);
    const long phase = (long)clamp(shift * SHIFTS, 0, SHIFTS - 1);
    const long swollen = lround(clamp(swell, 0, 60) * 4);
    const uint64_t key = (uint64_t)swollen << 56U | (uint64_t)quarters << 40U | (uint64_t)phase << 36U |
                         (uint64_t)glyph.face << 32U | glyph.index;
    const MaskSlot *slot = slot_for(fonts, key);
    if (slot->key) {
        return slot->mask;
    }
    const FT_GlyphSlotRec *rendered =
        render(fonts->faces[glyph.face].face, glyph.index, quarters, phase, swollen);
    return rendered ? keep_mask(fonts, key, rendered) : (GlyphMask){0};
}

cairo_font_face_t *fonts_vector_face(Fonts *fonts, uint32_t face) {
    Face *chosen = &fonts->faces[face];
    if (!chosen->vector) { // cairo opens the file itself, because it keeps faces after we have gone
        FcPattern *pattern =
            FcPatternBuild(NULL, FC_FILE, FcTypeString, chosen->path.text, FC_INDEX, FcTypeInteger,
                           chosen->index, FC_HINTING, FcTypeBool, FcFalse, (char *)NULL);
        chosen->vector = cairo_ft_font_face_create_for_pattern(pattern);
        FcPatternDestroy(pattern);
    }
    return chosen->vector;
}

// Numbers, axes, text and the rasteriser, against the faults that plotting tools are known for.
#include <sandtable/dice.h>

#include "support/check.h"

#include "base/utf8.h"
#include "ui/plot.h"

#include <float.h>

typedef struct {
    Ui *ui;
    Image image;
    Canvas *canvas;
} Easel;

static int set_up(void **state) {
    Easel *easel = *state = allocate(1, sizeof *easel);
    Fonts *fonts = fonts_open(NULL);
    easel->ui = ui_create(fonts);
    const bool made = image_create(&easel->image, 100, 100);
    easel->canvas = canvas_for_image(easel->image, fonts, 1);
    ui_begin(easel->ui, easel->canvas, (Rect){0, 0, 100, 100}, (Event){0});
    return fonts && made ? 0 : 1;
}

static int tear_down(void **state) {
    Easel *easel = *state;
    canvas_destroy(easel->canvas);
    image_free(&easel->image);
    fonts_close(easel->ui->fonts);
    ui_destroy(easel->ui);
    free(easel);
    return 0;
}

// In pixels' worth.
static double ink_in(const Easel *easel, int left, int top, int right, int bottom) {
    double ink = 0;
    canvas_finish(easel->canvas);
    for (int y = top; y < bottom; y++) {
        for (int x = left; x < right; x++) {
            ink += (easel->image.pixels[y * 100 + x] >> 24U) / 255.0;
        }
    }
    return ink;
}

#define assert_text(number, expected) assert_string_equal(((const NumberText[]){number})->text, expected)

TEST(numbers_print_in_full_and_never_overstate) {
    assert_text(number_plain(1e15), "1000000000000000");
    assert_text(number_plain(0.1 + 0.2), "0.3");
    assert_text(number_plain(0.00001234), "0.00001234");
    assert_text(number_fixed(-1234567.891, 2), "−1,234,567.89");
    assert_text(number_fixed(-0.001, 1), "0.0");
    assert_text(number_short(920.111), "920.1");
    assert_text(number_chance(0.9996), "99.96%");
    assert_text(number_chance(0.9999999), ">99.99%");
    assert_text(number_chance(1), "100%");
    assert_text(number_chance(1e-12), "<0.01%");
}

TEST(text_is_never_cut_inside_a_character) {
    char small[8];
    assert_false(TEXT_COPY(small, "三国志"));
    assert_string_equal(small, "三国");
    assert_true(TEXT_COPY(small, "a\xE4\xB8z"));
    assert_string_equal(small, "a??z");
    assert_false(utf8_valid("\xC0\x80") || utf8_valid("\xED\xA0\x80"));
}

TEST(ticks_are_round) {
    const Ticks ticks = axis_ticks((Axis){0, 30000}, 7);
    assert_int_equal(ticks.count, 7);
    assert_text(tick_text(&ticks, 1), "5,000");
    const Ticks decades = axis_ticks((Axis){0, 10000, .log = true}, 6);
    assert_int_equal(decades.count, 5);
    assert_near(decades.values[0], 1, 0);
    assert_int_equal(axis_ticks((Axis){1, 2, .whole = true}, 10).count, 2);
}

TEST(no_axis_hangs_or_overflows) {
    const double ends[] = {0, 5, 5 + 1e-15, -5, 1e-300, DBL_MAX, -DBL_MAX, INFINITY, NAN};
    for (size_t i = 0; i < COUNT_OF(ends) * COUNT_OF(ends) * 2; i++) {
        const Axis axis =
            axis_sane((Axis){ends[i / 2 % COUNT_OF(ends)], ends[i / 2 / COUNT_OF(ends)], i % 2 == 1});
        assert_true(isfinite(axis.min) && isfinite(axis.max) && axis.min < axis.max &&
                    (!axis.log || axis.min > 0));
        assert_in_range(axis_ticks(axis, 8).count, 1, 9);
    }
    for (int way = 0; way < 4; way++) {
        Axis axis = {1, 100, way >= 2};
        for (int step = 0; step < 3000; step++) {
            axis = way % 2 ? axis_window(axis, 0.25, 0.75) : axis_window(axis, -1, 2);
        }
        assert_true(isfinite(axis.max - axis.min) && axis.min < axis.max);
    }
}

static void steps_are_steps_and_gaps_are_gaps(void **state) {
    const Easel *easel = *state;
    const Plot plot = {.x = {0, 100}, .y = {0, 100}, .area = {0, 0, 100, 100}};
    const Point data[] = {{10, 10}, {40, 90}, {50, 90}, {60, NAN}, {70, INFINITY}, {80, 90}, {90, 90}};
    plot_line(easel->ui, &plot, data, COUNT_OF(data), (Pen){0x000000FF, 2}, true);
    assert_near(ink_in(easel, 12, 20, 38, 85), 0, 0); // where a slope would run
    assert_near(ink_in(easel, 15, 85, 35, 95), 40, 0.5);
    assert_near(ink_in(easel, 63, 0, 78, 100), 0, 0);
    assert_near(ink_in(easel, 82, 0, 88, 100), 12, 0.5);
}

static void thinning_keeps_a_spike(void **state) {
    const Easel *easel = *state;
    const Plot plot = {.x = {0, 100000}, .y = {0, 100}, .area = {0, 0, 100, 100}};
    Point *data = ui_scratch(easel->ui, 100000, sizeof *data);
    for (int i = 0; i < 100000; i++) {
        data[i] = (Point){i, i == 50321 ? 90 : 10};
    }
    plot_line(easel->ui, &plot, data, 100000, (Pen){0x000000FF, 2}, false);
    assert_true(ink_in(easel, 48, 10, 53, 20) > 15);
}

static void shapes_cover_their_area(void **state) {
    const Easel *easel = *state;
    canvas_disc(easel->canvas, (Point){25.3, 25.7}, 20, 0x000000FF);
    assert_near(ink_in(easel, 0, 0, 50, 50), PI * 400, 2);
    canvas_ring(easel->canvas, (Point){75, 25}, 20, 2, 0x000000FF);
    assert_near(ink_in(easel, 50, 0, 100, 50), 2 * PI * 20 * 2, 2);
    canvas_line(easel->canvas, (Point){-1e12, 75}, (Point){1e12, 75}, (Pen){0x000000FF, 4});
    assert_near(ink_in(easel, 0, 50, 100, 100), 400, 1);
}

static void polygons_cover_their_area(void **state) {
    const Easel *easel = *state;
    canvas_polygon(easel->canvas, (const Point[]){{3.25, 2.5}, {43.25, 2.5}, {10.7, 42.5}}, 3, 0x000000FF);
    assert_near(ink_in(easel, 0, 0, 50, 50), 40.0 * 40 / 2, 1);
    canvas_polygon(easel->canvas, (const Point[]){{-1e9, 60}, {1e9, 60}, {1e9, 70.5}, {-1e9, 70.5}}, 4,
                   0x000000FF);
    assert_near(ink_in(easel, 0, 50, 100, 100), 1050, 1);
    canvas_paths_begin(easel->canvas);
    cairo_rectangle(easel->canvas->cairo, 55, 5, 40, 40);
    cairo_new_sub_path(easel->canvas->cairo);
    cairo_arc_negative(easel->canvas->cairo, 75, 25, 10, 2 * PI, 0);
    canvas_fill_path(easel->canvas, (Paint){0x000000FF});
    canvas_paths_end(easel->canvas);
    assert_near(ink_in(easel, 50, 0, 100, 50), 1600 - PI * 100, 5); // the circle is drawn by its chords
}

static void gradients_fade_evenly(void **state) {
    const Easel *easel = *state;
    canvas_paths_begin(easel->canvas);
    cairo_rectangle(easel->canvas->cairo, 0, 0, 100, 20);
    canvas_fill_path(easel->canvas, (Paint){0x000000FF, 0, PAINT_LINEAR, {20, 0}, {60, 0}});
    cairo_rectangle(easel->canvas->cairo, 0, 20, 100, 80);
    canvas_fill_path(easel->canvas, (Paint){0x000000FF, 0, PAINT_RADIAL, {50, 60}, {50, 90}});
    canvas_paths_end(easel->canvas);
    assert_near(ink_in(easel, 0, 0, 100, 20), 20 * (20 + 40 / 2.0), 4);
    assert_near(ink_in(easel, 0, 20, 100, 100), PI * 30 * 30 / 3, 8); // a cone
}

static void a_turned_sprite_keeps_its_area_and_outlives_its_owner(void **state) {
    const Easel *easel = *state;
    Sprite *sprite = NULL;
    assert_true(sprite_renew(&sprite, 46, 26));
    Canvas *inner = canvas_for_image(sprite->image, NULL, 1);
    canvas_rect(inner, (Rect){3, 3, 40, 20}, 0x000000FF);
    canvas_destroy(inner);
    sprite_finish(sprite);
    raster_turned(&easel->canvas->raster, sprite, (Transform){1.2, 0.9, -0.9, 1.2, 35, 10}, 1, 0);
    assert_true(sprite_renew(&sprite, 46, 26));
    sprite_release(sprite);
    assert_near(ink_in(easel, 0, 0, 100, 100), 40 * 20 * 1.5 * 1.5, 6);
}

static void chinese_wraps_but_not_before_a_comma(void **state) {
    Fonts *fonts = ((Easel *)*state)->ui->fonts;
    const Type type = {10};
    assert_int_equal(text_line_length(fonts, type, "天下大势分久必合", 45), strlen("天下大势"));
    assert_int_equal(text_line_length(fonts, type, "天下大势，分久必合", 45), strlen("天下大"));
    assert_int_equal(text_line_length(fonts, type, "long divided must unite", 70), strlen("long divided "));
    assert_int_equal(text_line_length(fonts, type, "天下", 1), strlen("天"));
}

TEST(spread_labels_keep_their_order_and_their_gap) {
    st_rng rng = st_rng_make(1, 0);
    for (int trial = 0; trial < 200; trial++) {
        double wanted[6];
        double placed[6];
        for (int i = 0; i < 6; i++) {
            placed[i] = wanted[i] = 200 * st_rng_unit(&rng);
        }
        spread_labels(placed, 6, 20, 0, 200);
        for (int i = 0; i < 36; i++) {
            assert_true(placed[i / 6] >= 0 && placed[i / 6] <= 200 + 1e-9);
            assert_true(wanted[i / 6] >= wanted[i % 6] || placed[i % 6] - placed[i / 6] >= 20 - 1e-9);
        }
    }
}

#define AT_EASEL(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(numbers_print_in_full_and_never_overstate),
                                       cmocka_unit_test(text_is_never_cut_inside_a_character),
                                       cmocka_unit_test(ticks_are_round),
                                       cmocka_unit_test(no_axis_hangs_or_overflows),
                                       AT_EASEL(steps_are_steps_and_gaps_are_gaps),
                                       AT_EASEL(thinning_keeps_a_spike),
                                       AT_EASEL(shapes_cover_their_area),
                                       AT_EASEL(polygons_cover_their_area),
                                       AT_EASEL(gradients_fade_evenly),
                                       AT_EASEL(a_turned_sprite_keeps_its_area_and_outlives_its_owner),
                                       AT_EASEL(chinese_wraps_but_not_before_a_comma),
                                       cmocka_unit_test(spread_labels_keep_their_order_and_their_gap)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

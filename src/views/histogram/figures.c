// The table of the mean and the percentiles: exact, sampled and pinned.
#include "views/histogram/histogram.h"

static void figures_column(Ui *ui, Rect column, const char *title, const Figures *figures, bool bold) {
    const double values[] = {figures->mean,   figures->deviation, figures->p10,
                             figures->median, figures->p90,       figures->p99};
    const size_t rows = COUNT_OF(values) + 1;
    const double height = column.h / (double)rows;
    canvas_label(ui->canvas, cut_top(&column, height),
                 (Type){SIZE_CAPTION, ui->theme->muted, true, ALIGN_RIGHT, 0}, title);
    for (size_t i = 0; i < COUNT_OF(values); i++) {
        const bool has_tenths = i < 2 && fabs(values[i]) >= 100 && fabs(values[i]) < 1e5;
        const NumberText text = has_tenths ? number_fixed(values[i], 1) : number_short(values[i]);
        Type type = {SIZE_BODY, bold ? ui->theme->ink : ui->theme->secondary, bold, ALIGN_RIGHT, 0};
        type.size = text_width(ui->fonts, type, text.text) > column.w - 4 ? SIZE_CAPTION : SIZE_BODY;
        canvas_label(ui->canvas, cut_top(&column, height), type, text.text);
    }
}

void figures_table(Ui *ui, const Odds *odds, const Pile *pile, Rect rect) {
    const char *const names[] = {odds->hits > 1 ? say(ui, "%d hits", "%d 次之和", odds->hits)
                                                : tr(ui, "One hit", "单次"),
                                 tr(ui, "Mean", "均值"),
                                 tr(ui, "Std dev", "标准差"),
                                 "P10",
                                 tr(ui, "Median", "中位数"),
                                 "P90",
                                 "P99"};
    const size_t rows = COUNT_OF(names);
    rect.h = fmin(rect.h, 36.0 * (double)rows);
    Rect rest = rect;
    for (size_t i = 0; i < rows; i++) {
        const Rect row = cut_top(&rest, rect.h / (double)rows);
        canvas_label(ui->canvas, row,
                     (Type){.size = i ? SIZE_BODY : SIZE_CAPTION,
                            .color = i ? ui->theme->secondary : ui->theme->muted,
                            .bold = i == 0},
                     names[i]);
        canvas_hline(ui->canvas, row.x, rect_right(row), rect_bottom(row),
                     i ? ui->theme->grid : ui->theme->ink);
    }
    cut_left(&rect, 60);
    const bool is_pinned = side_is_shown(&odds->sides[SIDE_PINNED]);
    const int count = 1 + is_pinned + (odds->samples > 0);
    figures_column(ui, rect_column(rect, 0, count, 0),
                   odds_are_estimated(odds) ? tr(ui, "Estimate", "估计") : tr(ui, "Exact", "精确"),
                   &odds->sides[SIDE_NOW].figures, true);
    if (odds->samples > 0) {
        figures_column(ui, rect_column(rect, 1, count, 0), tr(ui, "Sampled", "抽样"), &pile->figures, false);
    }
    if (is_pinned) {
        figures_column(ui, rect_column(rect, count - 1, count, 0), tr(ui, "Baseline", "基线"),
                       &odds->sides[SIDE_PINNED].figures, false);
    }
}

/* What a sweep expects of the value after its last. */
#include "base/count.h"
#include "cli/screen/screen.h"
#include "compare/sweep/result.h"

#include <inttypes.h>
#include <math.h>

/* Two significant digits, which is all that an estimate has. */
static const char *about(sd_page *page, double number) {
    double unit = number < 100 ? 1 : pow(10, floor(log10(number)) - 1);
    return sd_page_format(page, "about %s", sd_count_text(sd_count_of((uint64_t)(round(number / unit) * unit))).text);
}

static const char *memory(sd_page *page, uint64_t bytes) {
    double megabytes = (double)bytes / (1 << 20), gigabytes = megabytes / 1024;
    return gigabytes < 1    ? sd_page_format(page, "%s MB", about(page, megabytes))
           : gigabytes < 10 ? sd_page_format(page, "about %.1f GB", gigabytes)
                            : sd_page_format(page, "%s GB", about(page, gigabytes));
}

static const char *amount(sd_page *page, const sd_law *law, uint64_t count) {
    return law->is_exact ? sd_page_format(page, "%s", sd_grouped(count).text) : about(page, (double)count);
}

static const char *basis(sd_page *page, const sd_law *law) {
    const char *detail = law->degree > 1 ? sd_page_format(page, " of degree %u", law->degree) : "";
    if (law->kind != SD_POLYNOMIAL)
        detail = law->is_exact ? sd_page_format(page, ", factor %.0f", law->factor)
                               : sd_page_format(page, ", last factor %.1f", law->factor);
    return sd_page_format(page, "%s%s: %s", sd_law_name(law), detail, law->is_exact ? "exact so far" : "an estimate");
}

void sd_show_forecast(sd_page *page, const sd_sweep *sweep) {
    const sd_forecast *forecast = &sweep->forecast;
    if (!forecast->states)
        return;
    const char *rows[][3] = {
        {"states", amount(page, &sweep->state_law, forecast->states), basis(page, &sweep->state_law)},
        {"transitions", amount(page, &sweep->transition_law, forecast->transitions),
         basis(page, &sweep->transition_law)},
        {"memory", memory(page, forecast->bytes), "for a sweep that goes on to it"},
    };
    size_t width = 0;
    for (size_t i = 0; i < SD_LENGTH(rows); i++)
        width = SD_MAX(width, sd_printed_width(rows[i][1]));
    sd_page_section(page, SD_BOLD, "Forecast:", "%s = %" PRId64 ", if the growth goes on like this", sweep->parameter,
                    sweep->to + 1);
    sd_terminal *out = sd_page_block(page);
    for (size_t i = 0; i < SD_LENGTH(rows); i++) {
        sd_print(out, SD_PLAIN, "    %-13s%*s%s", rows[i][0], (int)(width - sd_printed_width(rows[i][1])), "",
                 rows[i][1]);
        sd_print(out, SD_DIM, "  %s\n", rows[i][2]);
    }
    if (forecast->fits)
        return;
    sd_page_prose(page, SD_YELLOW, "That would not fit in the bound on memory (--max-memory).");
    if (forecast->engine == SD_ENGINE_EXPLICIT)
        sd_page_prose(page, SD_PLAIN, "`gen` and `check` need less, since they make no diff.");
    else
        sd_page_prose(page, SD_PLAIN, "Try `diff`, `gen` or `check` with --engine %s.",
                      sd_engine_name(forecast->engine));
}

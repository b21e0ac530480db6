/* Says how the options limit what the headline's verdict means. */
#include "cli/screen/screen.h"

/* "OLD", "NEW", "each side", or NULL. */
static const char *sides_with(bool old_has, bool new_has) {
    return old_has && new_has ? "each side" : old_has || new_has ? sd_side_title(old_has ? SD_OLD : SD_NEW) : NULL;
}

void sd_show_observed(sd_screen *screen) {
    const sd_comparison *c = screen->c;
    sd_page *page = &screen->page;
    if (c->observed.names.count)
        sd_page_prose(page, SD_DIM, "Observed: %s%s", sd_page_list(page, &c->observed.names),
                      c->observed.by_default ? ", since the labels tell no steps apart; --observe chooses others."
                                             : ".");
    if (!c->unobserved.count)
        return;
    const char *first = c->unobserved.at[0];
    sd_page_prose(page, SD_YELLOW, "The values of %s differ, which this answer does not cover; --observe %s does.",
                  sd_page_list(page, &c->unobserved),
                  c->unobserved.count > 1 ? "'*'" : sd_page_format(page, "%.*s", (int)strcspn(first, "["), first));
}

static void show_acceptance(sd_screen *screen) {
    const sd_diff *diff = screen->c->diff;
    const char *without = sides_with(!sd_acceptance(diff, SD_OLD), !sd_acceptance(diff, SD_NEW));
    if (without)
        sd_page_prose(&screen->page, SD_DIM, "Acceptance is not marked in %s, so every state there accepts.",
                      sd_compares_words(diff, &screen->c->options) ? without : "either side");
    else if (!sd_has_accepting_state(diff, SD_OLD) && !sd_has_accepting_state(diff, SD_NEW))
        sd_page_prose(&screen->page, SD_YELLOW, "No state accepts, so both languages are empty; try --equiv traces.");
}

static bool filters_labels(const sd_gen_options *gen) {
    return gen->hide.count || gen->visible.count || gen->drop.count;
}

void sd_show_caveats(sd_screen *screen) {
    const sd_comparison *c = screen->c;
    const sd_gen_options *gen = c->options.gen;
    const char *reduced = sides_with(gen[SD_OLD].por, gen[SD_NEW].por);
    const char *abstracted = sides_with(gen[SD_OLD].cutoff, gen[SD_NEW].cutoff);
    sd_show_observed(screen);
    if (c->options.equivalence == SD_EQUIV_LANGUAGE)
        show_acceptance(screen);
    else if (c->equivalent == SD_YES && c->options.equivalence != SD_EQUIV_STRONG)
        sd_page_prose(&screen->page, SD_DIM, "This equivalence is blind to divergence: endless tau steps do not show.");
    if (c->included == SD_YES && c->options.by == SD_BY_TRACES && c->only[sd_included_side(&c->options)].deadlocks)
        sd_page_prose(&screen->page, SD_YELLOW, "Traces do not show that a side gets stuck; --by failures does.");
    if (c->included == SD_YES && c->options.by == SD_BY_FAILURES)
        sd_page_prose(&screen->page, SD_DIM, "Failures do not show endless tau steps; --by divergences does.");
    if (c->included == SD_YES && c->options.by == SD_BY_DIVERGENCES && c->only[sd_included_side(&c->options)].witness)
        sd_page_prose(&screen->page, SD_YELLOW, "%s can diverge, and after that everything is allowed.",
                      screen->side[!sd_included_side(&c->options)]);
    if (c->checks.count && (filters_labels(&gen[SD_OLD]) || filters_labels(&gen[SD_NEW])))
        sd_page_prose(&screen->page, SD_YELLOW, "The properties do not see the labels that were hidden or dropped.");
    if (reduced)
        sd_page_prose(&screen->page, SD_DIM, "With --por, %s may lack traces that its model has.", reduced);
    if (abstracted)
        sd_page_prose(&screen->page, SD_DIM, "With --cutoff, %s may have traces that its model lacks.", abstracted);
}

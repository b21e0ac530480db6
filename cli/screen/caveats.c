/* Says how the options limit what the headline's verdict means. */
#include "cli/screen/screen.h"

/* "OLD", "NEW", "each side", or NULL. */
static const char *sides_with(bool old_has, bool new_has) {
    return old_has && new_has ? "each side" : old_has || new_has ? sd_side_title(old_has ? SD_OLD : SD_NEW) : NULL;
}

void sd_show_caveats(sd_screen *screen) {
    const sd_comparison *c = screen->c;
    const sd_gen_options *gen = c->options.gen;
    const char *reduced = sides_with(gen[SD_OLD].por, gen[SD_NEW].por);
    const char *abstracted = sides_with(gen[SD_OLD].cutoff, gen[SD_NEW].cutoff);
    if (c->equivalent == SD_YES && c->options.equivalence != SD_EQUIV_STRONG)
        sd_page_prose(&screen->page, SD_DIM, "This equivalence is blind to divergence: endless tau steps do not show.");
    if (reduced)
        sd_page_prose(&screen->page, SD_DIM, "With --por, %s may lack traces that its model has.", reduced);
    if (abstracted)
        sd_page_prose(&screen->page, SD_DIM, "With --cutoff, %s may have traces that its model lacks.", abstracted);
}

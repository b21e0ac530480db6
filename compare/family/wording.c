#include "compare/family/wording.h"

#include "compare/comparison.h"

static sd_status make_titles(sd_arena *arena, sd_family *family) {
    sd_names titles = {0};
    for (size_t m = 0; m < family->members.count; m++)
        SD_TRY(SD_PUSH(arena, titles, family->members.at[m].name));
    SD_TRY(sd_shorten_paths(arena, &titles));
    for (size_t m = 0; m < titles.count; m++)
        family->members.at[m].title = titles.at[m];
    return SD_OK;
}

static size_t count_unsettled(const sd_family *family) {
    size_t count = 0;
    for (size_t a = 0; a < family->classes.count; a++)
        for (size_t b = a + 1; b < family->classes.count; b++)
            count += family->differs[a * family->members.count + b] == SD_UNKNOWN;
    return count;
}

sd_status sd_word_family(sd_arena *arena, sd_family *family) {
    enum { LETTERS = 26 };
    size_t classes = family->classes.count, members = family->members.count, unsettled = count_unsettled(family);
    const char *adjective = sd_equivalence_adjective(family->equivalence);
    for (size_t c = 0; c < classes; c++) {
        char *name = family->classes.at[c].name;
        if (c >= LETTERS)
            *name++ = (char)('A' + c / LETTERS - 1);
        *name = (char)('A' + c % LETTERS);
    }
    SD_TRY(make_titles(arena, family));
    if (classes == 1)
        return sd_format(arena, &family->headline, "All %zu inputs are %s.", members, adjective);
    if (unsettled)
        return sd_format(
            arena, &family->headline,
            "The %zu inputs fall into at most %zu classes; those in one are %s. A bound left %s pair%s unsettled.",
            members, classes, adjective, sd_grouped(unsettled).text, sd_plural(unsettled));
    if (classes == members)
        return sd_format(arena, &family->headline, "No two of the %zu inputs are %s.", members, adjective);
    return sd_format(arena, &family->headline, "The %zu inputs fall into %zu classes; those in one are %s.", members,
                     classes, adjective);
}

static size_t count_in(const sd_member_set *set, const sd_ids *members) {
    size_t count = 0;
    for (size_t i = 0; i < members->count; i++)
        count += sd_has_member(set, members->at[i]);
    return count;
}

void sd_add_who(sd_text *text, const sd_family *family, const sd_member_set *set) {
    size_t start = text->length, all = 0;
    for (const sd_class *c = family->classes.at; c < family->classes.at + family->classes.count; c++) {
        size_t count = count_in(set, &c->members);
        all += count;
        if (count == c->members.count)
            sd_text_printf(text, "%s%s", text->length > start ? " " : "", c->name);
        for (size_t i = 0; count < c->members.count && i < c->members.count; i++)
            if (sd_has_member(set, c->members.at[i]))
                sd_text_printf(text, "%s%s", text->length > start ? " " : "",
                               family->members.at[c->members.at[i]].title);
    }
    if (all == family->members.count) {
        sd_text_cut(text, start);
        sd_text_add(text, "all");
    }
}

bool sd_add_like_answerers(sd_text *text, const sd_family *family, const sd_test *test, uint32_t class) {
    for (uint32_t other = 0; other < family->classes.count; other++) {
        if (!sd_same_text(test->answers[other], test->answers[class]))
            continue;
        if (other < class)
            return false;
        sd_text_printf(text, "%s%s", other > class ? " " : "", family->classes.at[other].name);
    }
    return true;
}

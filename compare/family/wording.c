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

static void add_classes(sd_text *text, const sd_family *family) {
    size_t classes = family->classes.count, members = family->members.count, unsettled = count_unsettled(family);
    const char *adjective = sd_equivalence_adjective(family->equivalence);
    if (unsettled)
        sd_text_printf(
            text,
            "The %zu inputs fall into at most %zu classes; those in one are %s. A bound left %s pair%s unsettled.",
            members, classes, adjective, sd_grouped(unsettled).text, sd_plural(unsettled));
    else if (members == 2)
        sd_text_printf(text, "The two inputs are %s%s.", classes == 1 ? "" : "not ", adjective);
    else if (classes == 1)
        sd_text_printf(text, "All %zu inputs are %s.", members, adjective);
    else if (classes == members)
        sd_text_printf(text, "No two of the %zu inputs are %s.", members, adjective);
    else
        sd_text_printf(text, "The %zu inputs fall into %zu classes; those in one are %s.", members, classes, adjective);
}

static void add_omissions(sd_text *text, const sd_family *family) {
    enum { NAME_BYTES = 60 };
    const sd_member *members = family->members.at;
    if (family->uncompared)
        sd_text_printf(text, " Only the default process of each was compared, and not %s; --process chooses.",
                       sd_clip(family->uncompared, NAME_BYTES).text);
    if (family->unobserved)
        sd_text_printf(text, " Variables that not all have, such as %s, were not observed.",
                       sd_clip(family->unobserved, NAME_BYTES).text);
    if (family->unread[0] != family->unread[1])
        sd_text_printf(text, " But %s and %s differ in something that was not read; their diff says what.",
                       members[family->unread[0]].title, members[family->unread[1]].title);
}

sd_status sd_word_family(sd_arena *arena, const sd_gen_options *options, sd_family *family) {
    enum { LETTERS = 26 };
    sd_text headline = {.arena = arena};
    for (size_t c = 0; c < family->classes.count; c++) {
        char *name = family->classes.at[c].name;
        if (c >= LETTERS)
            *name++ = (char)('A' + c / LETTERS - 1);
        *name = (char)('A' + c % LETTERS);
    }
    SD_TRY(make_titles(arena, family));
    add_classes(&headline, family);
    add_omissions(&headline, family);
    sd_add_reductions_headline(&headline, options);
    return sd_text_finish(&headline, &family->headline);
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

bool sd_answers_first(const sd_test *test, uint32_t class) {
    for (uint32_t earlier = 0; earlier < class; earlier++)
        if (sd_same_text(test->answers[earlier], test->answers[class]))
            return false;
    return true;
}

const char *sd_answer_text(const sd_test *test, uint32_t class) {
    return test->answers[class] ? test->answers[class] : "(beyond a bound)";
}

void sd_add_like_answerers(sd_text *text, const sd_family *family, const sd_test *test, uint32_t class) {
    size_t start = text->length;
    for (uint32_t other = 0; other < family->classes.count; other++)
        if (sd_same_text(test->answers[other], test->answers[class]))
            sd_text_printf(text, "%s%s", text->length > start ? " " : "", family->classes.at[other].name);
}

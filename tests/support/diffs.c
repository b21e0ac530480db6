#include "tests/support/diffs.h"

#include "base/text.h"
#include "gen/generate.h"
#include "lang/open.h"
#include "model/input.h"

const sd_lts *lts_from(const char *name, const char *text, const sd_gen_options *options) {
    sd_source *source;
    sd_input input;
    sd_size size;
    const sd_lts *lts;
    assert_ok(SD_NEW(arena, source, 1));
    *source = (sd_source){name, text, strlen(text)};
    assert_ok(sd_input_from(arena, source, NULL, &input, err));
    assert_ok(sd_input_lts(arena, &input, options ? options : &(sd_gen_options){.threads = 1}, &size, &lts, err));
    return lts;
}

const sd_diff *diff_of(const sd_lts *old_lts, const sd_lts *new_lts, const sd_diff_options *options) {
    const sd_diff *diff;
    assert_ok(sd_diff_new(arena, old_lts, new_lts, options ? options : &(sd_diff_options){.threads = 1}, &diff, err));
    return diff;
}

static const char *finished(const sd_text *text) {
    const char *string;
    assert_ok(sd_text_finish(text, &string));
    return string;
}

const char *edited(const char *text, const char *replacements) {
    for (const char *from = replacements; *from;) {
        const char *arrow = strstr(from, "=>"), *end = strstr(arrow, ";;");
        while (end && end[2] == ';')
            end++;
        const char *wanted = sd_copy_text(arena, from, (size_t)(arrow - from));
        ck_assert_msg(strstr(text, wanted), "no '%s' to replace", wanted);
        sd_text result = {.arena = arena};
        for (const char *at; (at = strstr(text, wanted)); text = at + strlen(wanted)) {
            sd_text_append(&result, text, (size_t)(at - text));
            sd_text_append(&result, arrow + 2, end ? (size_t)(end - arrow - 2) : strlen(arrow + 2));
        }
        sd_text_add(&result, text);
        text = finished(&result);
        from = end ? end + 2 : "";
    }
    return text;
}

sd_names names_of(const char *words) {
    sd_names names = {0};
    for (size_t length; (length = strcspn(words, " ")); words += length + (words[length] != 0))
        assert_ok(SD_PUSH(arena, names, sd_copy_text(arena, words, length)));
    return names;
}

const char *counts_of(const sd_diff *diff) {
    sd_text text = {.arena = arena};
    for (int change = 0; change < SD_CHANGE_COUNT; change++)
        sd_text_printf(&text, "%s%zu", change ? "/" : "", (size_t)diff->state_counts[change]);
    for (int change = 0; change < SD_CHANGE_COUNT; change++)
        sd_text_printf(&text, "%s%zu", change ? "/" : " ", (size_t)diff->edge_counts[change]);
    return finished(&text);
}

const char *renames_of(const sd_diff *diff) {
    sd_text text = {.arena = arena};
    for (size_t i = 0; i < diff->renames.count; i++) {
        const sd_rename *rename = &diff->renames.at[i];
        sd_text_printf(&text, "%s%s %s=%s", i ? ", " : "", rename->kind, rename->name[SD_OLD], rename->name[SD_NEW]);
    }
    return finished(&text);
}

const char *edits_of(const sd_diff *diff) {
    sd_text text = {.arena = arena};
    for (size_t i = 0; i < diff->edits.count; i++) {
        const sd_edit *edit = &diff->edits.at[i];
        if (i)
            sd_text_add(&text, edit->group == edit[-1].group ? " + " : " | ");
        sd_text_printf(&text, "%u>%u %s", edit->span[SD_OLD].line, edit->span[SD_NEW].line, edit->what);
    }
    return finished(&text);
}

const char *blame_of(const sd_diff *diff) {
    sd_text text = {.arena = arena};
    for (size_t i = 0; i < diff->blame.count; i++) {
        const sd_blame *blame = &diff->blame.at[i];
        sd_text_printf(&text, "%s%c", i ? ", " : "", blame->side == SD_OLD ? '-' : '+');
        if (blame->span.source)
            sd_text_printf(&text, "%u", blame->span.line);
        else
            sd_text_add(&text, blame->rule);
        sd_text_printf(&text, "%s x%zu", blame->edited ? "*" : "", (size_t)blame->transitions.value);
    }
    return finished(&text);
}

void assert_only_renamed(const sd_diff *diff, const char *renames) {
    const sd_lts *lts = diff->lts[SD_OLD];
    ck_assert_str_eq(renames_of(diff), renames);
    ck_assert_str_eq(edits_of(diff), "");
    ck_assert_str_eq(blame_of(diff), "");
    ck_assert(diff->state_counts[SD_SAME] == lts->state_count && diff->anchored == lts->state_count);
    ck_assert_uint_eq(diff->edge_counts[SD_SAME] + diff->renamed, lts->edge_count);
    ck_assert(!diff->only_labels[SD_OLD].count && !diff->only_labels[SD_NEW].count);
    ck_assert_int_eq(diff->different, diff->renamed ? SD_YES : SD_NO);
}

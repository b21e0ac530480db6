/* The two texts are compared word by word, so that no layout, comment or rename hides the change. */
#include "cli/screen/edit_lines.h"

#include "base/hash.h"

#include <ctype.h>

enum {
    MARGIN = 7,        /* the sign and the line number */
    MOST_CONTEXT = 40, /* words on each side of a change */
    LEAST_CONTEXT = 2,
    MOST_CELLS = 1 << 20, /* of the table that aligns two texts */
};

/* A name, a number, an operator, or any other character that is no blank. */
typedef struct {
    const char *text;
    size_t length;
    uint64_t key;  /* equal for words that are equal but for a rename */
    uint32_t line; /* in the source */
    bool in_comment, changed;
} word;

typedef struct {
    word *at;
    size_t count;
} words;

/* ---- What changed ---- */

static size_t word_length(const char *text) {
    size_t length = 0;
    while (sd_is_word_byte(text[length]))
        length++;
    length = length ? length : strspn(text, "<>=!&|+-");
    return SD_MAX(length, 1);
}

/* A local name stands in the text without its process. */
static const char *unqualified(const char *name) {
    return strrchr(name, '.') ? strrchr(name, '.') + 1 : name;
}

static uint64_t key_of(const sd_diff *diff, const char *text, size_t length) {
    for (const sd_rename *r = diff->renames.at; r < diff->renames.at + diff->renames.count; r++) {
        const char *name = unqualified(r->name[SD_OLD]);
        if (strlen(name) == length && strncmp(name, text, length) == 0)
            return sd_hash_text(unqualified(r->name[SD_NEW]));
    }
    return sd_hash_bytes(text, length);
}

static sd_status split(sd_arena *arena, const sd_diff *diff, const char *text, uint32_t line, words *out) {
    SD_VEC(word) all = {0};
    const char *comment_end = text;
    for (size_t length; text && *text; text += length) {
        length = word_length(text);
        if (text >= comment_end && *text == '/')
            comment_end = text[1] == '/' ? strchrnul(text, '\n') : sd_after_blanks(text);
        line += *text == '\n';
        if (!isspace((unsigned char)*text))
            SD_TRY(
                SD_PUSH(arena, all, (word){text, length, key_of(diff, text, length), line, text < comment_end, false}));
    }
    *out = (words){all.at, all.count};
    return SD_OK;
}

/* Where words were only inserted, the other side marks the word that follows the place, or else its last. */
static void mark(words side, size_t index) {
    word *marked = &side.at[SD_MIN(index, side.count - 1)];
    marked->changed = !marked->in_comment;
}

/* Marks the words that are not in a longest common subsequence. If the texts differ in too long a stretch, it marks
 * where that starts. */
static sd_status mark_changes(words a, words b) {
    SD_SCRATCH(scratch);
    size_t start = 0, n = a.count, m = b.count;
    for (; n && m && a.at[start].key == b.at[start].key; n--, m--)
        start++;
    for (; n && m && a.at[start + n - 1].key == b.at[start + m - 1].key; n--)
        m--;
    if ((n + 1) * (m + 1) > MOST_CELLS) {
        mark(a, start);
        mark(b, start);
        return SD_OK;
    }
    uint32_t *common; /* at i * row + j: the length of that subsequence from word i and word j of the stretch on */
    size_t row = m + 1;
    SD_TRY(SD_NEW(&scratch, common, (n + 1) * row));
    for (size_t i = n; i-- > 0;)
        for (size_t j = m; j-- > 0;)
            common[i * row + j] = a.at[start + i].key == b.at[start + j].key
                                      ? common[(i + 1) * row + j + 1] + 1
                                      : SD_MAX(common[(i + 1) * row + j], common[i * row + j + 1]);
    for (size_t i = 0, j = 0; i < n || j < m;) {
        bool same = i < n && j < m && a.at[start + i].key == b.at[start + j].key;
        bool removed = !same && i < n && common[(i + 1) * row + j] == common[i * row + j];
        if (!same) {
            mark(a, start + i);
            mark(b, start + j);
        }
        i += same || removed;
        j += !removed;
    }
    return SD_OK;
}

/* A construct that only one side has starts at its column. */
static void mark_column(words side, const char *text, uint32_t column) {
    size_t i = 0;
    while (i + 1 < side.count && side.at[i + 1].line == side.at->line &&
           sd_utf8_count(text, (size_t)(side.at[i + 1].text - text)) < column)
        i++;
    mark(side, i);
}

static sd_status find_changes(sd_arena *arena, const sd_diff *diff, const sd_edit *edit, words out[SD_SIDES]) {
    for (uint32_t side = 0; side < SD_SIDES; side++)
        SD_TRY(split(arena, diff, edit->text[side], edit->span[side].line, &out[side]));
    for (uint32_t side = 0; side < SD_SIDES; side++)
        if (out[side].count && !out[!side].count)
            mark_column(out[side], edit->text[side], edit->span[side].column);
    return out[SD_OLD].count && out[SD_NEW].count ? mark_changes(out[SD_OLD], out[SD_NEW]) : SD_OK;
}

/* ---- Lines ---- */

static size_t first_changed(words line, size_t from) {
    while (from < line.count && !line.at[from].changed)
        from++;
    return from;
}

/* The words from the line of the first change on. */
static words from_first_change(words all) {
    size_t first = first_changed(all, 0);
    if (first == all.count)
        return all;
    while (first && all.at[first - 1].line == all.at[first].line)
        first--;
    return (words){all.at + first, all.count - first};
}

static words take_line(words *rest) {
    words line = {rest->at, 1};
    while (line.count < rest->count && rest->at[line.count].line == line.at->line)
        line.count++;
    *rest = (words){rest->at + line.count, rest->count - line.count};
    return line;
}

static void add_words(sd_text *text, const word *first, const word *last) {
    sd_text_append(text, first->text, (size_t)(last->text - first->text) + last->length);
}

/* The changed words with `context` words around each, and "..." for the others. */
static const char *excerpt(sd_page *page, words line, size_t context) {
    sd_text text = {.arena = page->arena};
    size_t end = 0;
    for (size_t next = first_changed(line, 0); next < line.count;) {
        size_t start = next - SD_MIN(next, context);
        for (end = next + 1; next < line.count && next <= end + context; next = first_changed(line, next + 1))
            end = SD_MIN(next + context + 1, line.count);
        sd_text_add(&text, !start ? "" : text.length ? " ... " : "... ");
        add_words(&text, &line.at[start], &line.at[end - 1]);
    }
    sd_text_add(&text, end < line.count ? " ..." : "");
    return sd_page_text(page, &text);
}

static const char *line_text(sd_page *page, words line, size_t context) {
    sd_text text = {.arena = page->arena};
    add_words(&text, line.at, &line.at[line.count - 1]);
    const char *whole = sd_page_text(page, &text);
    bool fits = MARGIN + sd_printed_width(whole) <= sd_page_width(page);
    return fits || first_changed(line, 0) == line.count ? whole : excerpt(page, line, context);
}

/* The most context, up to `context`, with which the changes of these lines fit. */
static size_t fitting_context(sd_page *page, words rest, uint32_t most, size_t context) {
    for (uint32_t i = 0; i < most && rest.count; i++) {
        words line = take_line(&rest);
        while (context > LEAST_CONTEXT && first_changed(line, 0) < line.count &&
               MARGIN + sd_printed_width(line_text(page, line, context)) > sd_page_width(page))
            context--;
    }
    return context;
}

bool sd_edit_line_fits(const sd_page *page, const char *text) {
    text += strspn(text, " \t");
    return MARGIN + sd_utf8_count(text, strcspn(text, "\n")) <= sd_page_width(page);
}

void sd_show_edit_lines(sd_screen *screen, const sd_edit *edit, uint32_t most) {
    SD_SCRATCH(scratch);
    sd_terminal *out = sd_page_block(&screen->page);
    sd_page page = {.arena = &scratch, .out = out};
    words rest[SD_SIDES];
    size_t context = MOST_CONTEXT; /* the same on both sides, so that they line up */
    if (find_changes(&scratch, screen->c->diff, edit, rest) != SD_OK) {
        out->failed = true;
        return;
    }
    for (uint32_t side = 0; side < SD_SIDES; side++) {
        rest[side] = from_first_change(rest[side]);
        context = fitting_context(&page, rest[side], most, context);
    }
    for (uint32_t side = 0; side < SD_SIDES; side++) {
        for (uint32_t i = 0; i < most && rest[side].count; i++) {
            words line = take_line(&rest[side]);
            sd_print_sign(out, side);
            sd_print(out, SD_DIM, "%4u  ", line.at->line);
            sd_print_cut(out, sd_side_style(side), sd_page_width(&page),
                         sd_page_format(&page, "%s%s", line_text(&page, line, context),
                                        i + 1 == most && rest[side].count ? " ..." : ""));
            sd_print(out, SD_PLAIN, "\n");
        }
    }
}

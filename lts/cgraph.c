#include "lts/cgraph.h"

#include "base/intern.h"
#include "base/memory.h"
#include "base/text.h"

#include <ctype.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

/* `{a b} -> {c d}` makes many edges of little text; SPARE_EDGES more than there are bytes are allowed. */
enum { SPARE_EDGES = 100000, MOST_NESTING = 100, LONGEST_WORD = 4 << 20 };
/* A unit of work is a byte read, and a node or an edge made counts as OBJECT_WORK, and one more for each attribute. */
enum { WORK_BETWEEN_MEMORY_CHECKS = 1 << 18, OBJECT_WORK = 32 };

#define DIGITS "0123456789"

static pthread_mutex_t library = PTHREAD_MUTEX_INITIALIZER;

static void unlock(void *mutex) {
    pthread_mutex_unlock(mutex);
}

static sd_status lock(sd_arena *arena) {
    pthread_mutex_lock(&library);
    return sd_defer(arena, unlock, &library);
}

static void close_graph(void *graph) {
    agclose(graph);
}

sd_status sd_cgraph_new(sd_arena *arena, const char *name, Agraph_t **out) {
    SD_TRY(lock(arena));
    *out = agopen((char *)name, Agdirected, NULL);
    return *out ? sd_defer(arena, close_graph, *out) : SD_NO_MEMORY;
}

/* ---- Before parsing ---- */

#define fail_at(source, where, err, ...) \
    sd_fail_at(err, SD_BAD_INPUT, sd_source_span(source, (size_t)((where) - (source)->text)), __VA_ARGS__)

static bool starts_comment(const char *at) {
    return *at == '#' || (*at == '/' && (at[1] == '/' || at[1] == '*'));
}

/* Each of these returns what follows the thing that starts at `at`, or NULL if it never ends. */

static const char *after_comment(const char *at) {
    if (*at == '#' || at[1] == '/')
        return strchrnul(at, '\n');
    const char *end = strstr(at + 2, "*/");
    return end ? end + 2 : NULL;
}

static const char *after_string(const char *at) {
    for (at++; *at && *at != '"'; at++)
        at += *at == '\\' && at[1];
    return *at ? at + 1 : NULL;
}

static const char *after_html(const char *at) {
    for (size_t depth = 0; *at; at++) {
        depth += *at == '<';
        if (*at == '>' && !--depth)
            return at + 1;
    }
    return NULL;
}

static const char *after_word(const char *at) {
    do
        at++;
    while (sd_is_word_byte(at[-1]) && sd_is_word_byte(*at));
    return at;
}

static bool starts_number(const char *at) {
    return isdigit((unsigned char)at[*at == '.']);
}

static const char *after_number(const char *at) {
    at += strspn(at, DIGITS);
    return *at == '.' ? at + 1 + strspn(at + 1, DIGITS) : at;
}

static const char *skip_space(const char *at) {
    while (at && (isspace((unsigned char)*at) || starts_comment(at)))
        at = starts_comment(at) ? after_comment(at) : at + 1;
    return at ? at : "";
}

static bool is_word(const char *at, const char *word) {
    return strncasecmp(at, word, strlen(word)) == 0 && !sd_is_word_byte(at[strlen(word)]);
}

static const char *keyword_at(const char *at) {
    if (is_word(at, "strict"))
        at = skip_space(after_word(at));
    return is_word(at, "digraph") || is_word(at, "graph") ? at : NULL;
}

const char *sd_dot_keyword(const sd_source *source) {
    return keyword_at(skip_space(source->text));
}

static sd_status check_token(const sd_source *source, const char *at, const char **next, sd_error *err) {
    bool comment = starts_comment(at), number = starts_number(at);
    *next = (comment      ? after_comment
             : *at == '"' ? after_string
             : *at == '<' ? after_html
             : number     ? after_number
                          : after_word)(at);
    const char *what = comment ? "comment" : *at == '"' ? "string" : *at == '<' ? "HTML string" : "word";
    if (!*next)
        return fail_at(source, at, err, "this %s is never closed", what);
    if (*next - at > LONGEST_WORD)
        return fail_at(source, at, err, "this %s is longer than the limit of %s bytes", what,
                       sd_grouped(LONGEST_WORD).text);
    if (number && (sd_is_word_byte(**next) || **next == '.')) /* cgraph would split it in two */
        return fail_at(source, at, err, "'%.*s' starts as a number but is none: put it in quotes",
                       (int)SD_MIN(after_word(*next) - at, 40), at);
    if (*at == '@') /* cgraph takes it for the end of the text */
        return fail_at(source, at, err, "syntax error near '@'");
    return SD_OK;
}

/* Finds where the graph ends, and counts the names of attributes. Refuses a text that cgraph would misread, take very
 * long to parse, or that would leave its scanner in a wrong state for the next text. */
static sd_status check_tokens(const sd_source *source, const char **end, uint32_t *attributes, sd_error *err) {
    SD_SCRATCH(scratch);
    sd_interner names = {.arena = &scratch};
    int depth = 0;
    *end = NULL;
    for (const char *at = source->text, *next; *at; at = next) {
        SD_TRY(check_token(source, at, &next, err));
        if (!isspace((unsigned char)*at) && !starts_comment(at) && *skip_space(next) == '=')
            SD_TRY(sd_intern(&names, at, (size_t)(next - at), &(uint32_t){0}));
        if (*end && !isspace((unsigned char)*at) && !starts_comment(at))
            return keyword_at(at) ? fail_at(source, at, err, "a second graph starts here, but a file may hold only one")
                                  : fail_at(source, at, err, "the graph has ended, but the file goes on");
        depth += (*at == '{') - (*at == '}');
        if (depth > MOST_NESTING)
            return fail_at(source, at, err, "subgraphs are nested deeper than the limit of %d", MOST_NESTING);
        if (*at == '}' && !depth)
            *end = next;
    }
    *end = *end ? *end : source->text + source->length;
    *attributes = sd_interner_count(&names);
    return SD_OK;
}

/* ---- Parsing ---- */

/* The graph keeps pointers to the disciplines. */
typedef struct {
    Agdisc_t discipline;
    Agiodisc_t io;
    Agiddisc_t ids;
    const sd_observer *observer;
    uint64_t nodes, objects;
    uint32_t attributes;
    const char *at, *end, *line;
    size_t edges_left, work; /* since the last check of memory */
    const char *refusal;
} parser;

/* The parser of the thread that has the lock. An id discipline gets only cgraph's own state, so it looks here. */
static parser *parsing;

/* cgraph crashes or exits when its memory runs out, so it is stopped well before. An attribute that is first named
 * late gives every object a cell at once. */
static void count_work(parser *p, size_t work) {
    if ((p->work += work) < WORK_BETWEEN_MEMORY_CHECKS)
        return;
    p->work = 0;
    sd_progress(p->observer, "reading", p->nodes);
    uint64_t used = sd_memory_used(), limit = sd_memory_limit();
    if (used > limit / 4 * 3 || used + p->objects * p->attributes * sizeof(char *) > limit / 8 * 7)
        p->refusal = "the graph is too large for the memory available";
}

/* Gives cgraph one line at a time, so that an error lies in the last line given. */
static int read_line(void *context, char *buffer, int size) {
    parser *p = context;
    size_t most = p->refusal ? 0 : SD_MIN((size_t)(p->end - p->at), (size_t)size);
    const char *newline = memchr(p->at, '\n', most);
    size_t length = newline ? (size_t)(newline + 1 - p->at) : most;
    memcpy(buffer, p->at, length);
    if (length)
        p->line = p->at;
    p->at += length;
    count_work(p, length);
    return (int)length;
}

/* Gives a new object its id as cgraph does, but counts it, and refuses edges past the limits. */
static long map_id(void *state, int kind, char *name, IDTYPE *id, int create) {
    parser *p = parsing;
    if (create && kind == AGEDGE && !p->refusal && !p->edges_left--)
        p->refusal = "edges between subgraphs multiply into too many";
    if (create && kind == AGEDGE && p->refusal)
        return false;
    if (create) {
        p->nodes += kind == AGNODE;
        p->objects++;
        count_work(p, OBJECT_WORK + p->attributes);
    }
    return AgIdDisc.map(state, kind, name, id, create);
}

/* The word that cgraph's last message quotes. */
static sd_clipping offending_word(void) {
    char *message = aglasterr();
    char *start = message ? strchr(message, '\'') : NULL, *end = start ? strrchr(start + 1, '\'') : NULL;
    if (end)
        *end = '\0';
    sd_clipping word = sd_clip(end ? start + 1 : "", 40);
    free(message);
    return word;
}

static sd_status refuse_syntax(const sd_source *source, const parser *p, sd_error *err) {
    sd_span line = sd_source_span(source, (size_t)(p->line - source->text));
    line.column = 0;
    if (p->refusal)
        return sd_fail_at(err, SD_BAD_INPUT, line, "%s", p->refusal);
    const sd_clipping offending = offending_word();
    const char *word = offending.text;
    if (!*word && p->at == p->end)
        return sd_fail_at(err, SD_BAD_INPUT, line, "the graph does not end here, but the file does: is it cut off?");
    const char *found = memmem(p->line, (size_t)(p->at - p->line), word, strlen(word));
    if (*word && found && !memmem(found + 1, (size_t)(p->at - found - 1), word, strlen(word))) /* only one fits */
        line = sd_source_span(source, (size_t)(found - source->text));
    sd_error_at(err, line, "syntax error near '%s'", word);
    if (!strchr("{}[];,=\"-", *word))
        sd_error_note(err, "in DOT, a name or value needs quotes unless it is a number or a plain identifier");
    return SD_BAD_INPUT;
}

static sd_status parse(sd_arena *arena, const sd_source *source, parser *p, Agraph_t **out, sd_error *err) {
    parsing = p;
    agreseterrors();
    *out = agread(p, &p->discipline);
    if (*out)
        SD_TRY(sd_defer(arena, close_graph, *out));
    return !*out || agerrors() || p->refusal ? refuse_syntax(source, p, err) : SD_OK;
}

sd_status sd_cgraph_parse(sd_arena *arena, const sd_source *source, const sd_observer *observer, Agraph_t **out,
                          sd_error *err) {
    const char *keyword = sd_dot_keyword(source);
    if (!keyword)
        return fail_at(source, source->text + strspn(source->text, " \t\n"), err, "expected 'digraph'");
    if (is_word(keyword, "graph"))
        return fail_at(source, keyword, err, "this graph is undirected, and an LTS needs a 'digraph'");
    parser *p;
    SD_TRY(SD_NEW(arena, p, 1));
    *p = (parser){.discipline = AgDefaultDisc,
                  .io = AgIoDisc,
                  .ids = AgIdDisc,
                  .observer = observer,
                  .at = keyword,
                  .line = keyword,
                  .edges_left = source->length + SPARE_EDGES};
    SD_TRY(check_tokens(source, &p->end, &p->attributes, err));
    p->discipline.io = &p->io;
    p->discipline.id = &p->ids;
    p->io.afread = read_line;
    p->ids.map = map_id;
    SD_TRY(lock(arena));
    agerrlevel_t printed = agseterr(AGMAX);
    sd_status status = parse(arena, source, p, out, err);
    agseterr(printed);
    return status;
}

#include "lts/cgraph.h"

#include "base/memory.h"
#include "base/text.h"

#include <ctype.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

/* `{a b} -> {c d}` makes many edges of little text; SPARE_EDGES more than there are bytes are allowed. */
enum { SPARE_EDGES = 100000, MOST_NESTING = 100, LONGEST_WORD = 4 << 20, BYTES_BETWEEN_MEMORY_CHECKS = 1 << 16 };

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

static bool in_word(char c) {
    return isalnum((unsigned char)c) || c == '_' || c & 0x80;
}

static const char *after_word(const char *at) {
    do
        at++;
    while (in_word(at[-1]) && in_word(*at));
    return at;
}

static const char *skip_space(const char *at) {
    while (at && (isspace((unsigned char)*at) || starts_comment(at)))
        at = starts_comment(at) ? after_comment(at) : at + 1;
    return at ? at : "";
}

static bool is_word(const char *at, const char *word) {
    return strncasecmp(at, word, strlen(word)) == 0 && !in_word(at[strlen(word)]);
}

const char *sd_dot_keyword(const sd_source *source) {
    const char *at = skip_space(source->text);
    if (is_word(at, "strict"))
        at = skip_space(after_word(at));
    return is_word(at, "digraph") || is_word(at, "graph") ? at : NULL;
}

/* Refuses a text that cgraph would take very long to parse, or that would leave its global scanner in a wrong state
 * for the next text. */
static sd_status check_tokens(const sd_source *source, sd_error *err) {
    int depth = 0;
    for (const char *at = source->text, *next; *at; at = next) {
        bool comment = starts_comment(at);
        next = (comment ? after_comment : *at == '"' ? after_string : *at == '<' ? after_html : after_word)(at);
        const char *what = comment ? "comment" : *at == '"' ? "string" : *at == '<' ? "HTML string" : "word";
        if (!next)
            return fail_at(source, at, err, "this %s is never closed", what);
        if (next - at > LONGEST_WORD)
            return fail_at(source, at, err, "this %s is longer than the limit of %s bytes", what,
                           sd_grouped(LONGEST_WORD).text);
        if (*at == '@') /* cgraph takes it for the end of the text */
            return fail_at(source, at, err, "syntax error near '@'");
        depth += (*at == '{') - (*at == '}');
        if (depth > MOST_NESTING)
            return fail_at(source, at, err, "subgraphs are nested deeper than the limit of %d", MOST_NESTING);
    }
    return SD_OK;
}

/* ---- Parsing ---- */

typedef struct {
    Agdisc_t discipline; /* first, since cgraph hands it back */
    Agiodisc_t io;
    Agiddisc_t ids;
    const sd_observer *observer;
    Agraph_t *graph;
    uint64_t nodes;
    const char *at, *end, *line, *next_memory_check;
    size_t edges_left;
    IDTYPE next_anonymous;
    const char *refusal;
} parser;

/* Gives cgraph one line at a time, so that an error lies in the last line given. */
static int read_line(void *context, char *buffer, int size) {
    parser *p = context;
    if (p->at >= p->next_memory_check) { /* cgraph would crash if its memory ran out */
        p->next_memory_check = p->at + SD_MIN(p->end - p->at, BYTES_BETWEEN_MEMORY_CHECKS);
        sd_progress(p->observer, "reading", p->nodes);
        if (sd_memory_used() > sd_memory_limit() / 4 * 3)
            p->refusal = "the graph is too large for the memory available";
    }
    size_t most = p->refusal ? 0 : SD_MIN((size_t)(p->end - p->at), (size_t)size);
    const char *newline = memchr(p->at, '\n', most);
    size_t length = newline ? (size_t)(newline + 1 - p->at) : most;
    memcpy(buffer, p->at, length);
    if (length)
        p->line = p->at;
    p->at += length;
    return (int)length;
}

/* An id discipline that counts nodes and refuses edges past the limit. The ids are those of cgraph's own discipline:
 * the address of a name, or an odd number. */
static void *open_ids(Agraph_t *graph, Agdisc_t *discipline) {
    ((parser *)discipline)->graph = graph;
    return discipline;
}

static long map_id(void *context, int kind, char *name, IDTYPE *id, int create) {
    parser *p = context;
    if (kind == AGEDGE && create && !p->edges_left) {
        p->refusal = "edges between subgraphs multiply into too many";
        return false;
    }
    p->edges_left -= kind == AGEDGE && create;
    p->nodes += kind == AGNODE && create;
    if (name)
        return AgIdDisc.map(p->graph, kind, name, id, create);
    *id = p->next_anonymous += 2;
    return true;
}

static void free_id(void *context, int kind, IDTYPE id) {
    AgIdDisc.free(((parser *)context)->graph, kind, id);
}

/* Whether cgraph has had a message since the last call. Gives the word that the message quotes, and the first number
 * after that word, which in a warning is the line. */
static bool take_message(sd_clipping *word, uint32_t *line) {
    char *message = aglasterr();
    bool has_message = message && *message;
    char *start = has_message ? strchr(message, '\'') : NULL, *end = start ? strrchr(start + 1, '\'') : NULL;
    const char *number = end ? strpbrk(end, "0123456789") : NULL;
    *line = number ? (uint32_t)strtoul(number, NULL, 10) : 1;
    if (end)
        *end = '\0';
    *word = sd_clip(end ? start + 1 : "", 40);
    free(message);
    agerr(AGWARN, "%s", "");
    return has_message;
}

static sd_status refuse_syntax(const sd_source *source, const parser *p, const char *word, sd_error *err) {
    sd_span line = sd_source_span(source, (size_t)(p->line - source->text));
    line.column = 0;
    if (p->refusal)
        return sd_fail_at(err, SD_BAD_INPUT, line, "%s", p->refusal);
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
    sd_clipping word;
    uint32_t line;
    take_message(&word, &line);
    agreseterrors();
    agreadline((int)sd_source_span(source, (size_t)(p->at - source->text)).line);
    *out = agread(p, &p->discipline);
    sd_status kept = *out ? sd_defer(arena, close_graph, *out) : SD_OK;
    /* Reading on to the end also empties the scanner. */
    const char *second = NULL;
    Agdisc_t plain = {&AgMemDisc, &AgIdDisc, &p->io};
    for (Agraph_t *more; *out && (more = agread(p, &plain)); agclose(more)) {
        second = second ? second : p->line;
        p->end = p->at;
    }
    SD_TRY(kept);
    bool has_message = take_message(&word, &line);
    if (second)
        return fail_at(source, second, err, "a second graph ends here, but a file may hold only one");
    if (!*out || agerrors() || p->refusal)
        return refuse_syntax(source, p, word.text, err);
    if (has_message)
        return sd_fail_at(err, SD_BAD_INPUT, ((sd_span){source, line, 0, line}),
                          "'%s' starts as a number but is none: put it in quotes", word.text);
    return SD_OK;
}

sd_status sd_cgraph_parse(sd_arena *arena, const sd_source *source, const sd_observer *observer, Agraph_t **out,
                          sd_error *err) {
    const char *keyword = sd_dot_keyword(source);
    if (!keyword)
        return fail_at(source, source->text + strspn(source->text, " \t\n"), err, "expected 'digraph'");
    if (is_word(keyword, "graph"))
        return fail_at(source, keyword, err, "this graph is undirected, and an LTS needs a 'digraph'");
    SD_TRY(check_tokens(source, err));
    parser *p;
    SD_TRY(SD_NEW(arena, p, 1));
    *p = (parser){.discipline = {&AgMemDisc, &p->ids, &p->io},
                  .io = AgIoDisc,
                  .ids = AgIdDisc,
                  .observer = observer,
                  .at = keyword,
                  .line = keyword,
                  .next_memory_check = keyword,
                  .end = source->text + source->length,
                  .edges_left = source->length + SPARE_EDGES,
                  .next_anonymous = 1};
    p->io.afread = read_line;
    p->ids.open = open_ids;
    p->ids.map = map_id;
    p->ids.free = free_id;
    SD_TRY(lock(arena));
    agerrlevel_t printed = agseterr(AGMAX);
    sd_status status = parse(arena, source, p, out, err);
    agseterr(printed);
    return status;
}

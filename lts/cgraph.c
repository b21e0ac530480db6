#include "lts/cgraph.h"

#include "base/memory.h"
#include "base/text.h"

#include <ctype.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

/* `{a b} -> {c d}` makes many edges of little text; SPARE_EDGES more than there are bytes are allowed. */
enum { SPARE_EDGES = 100000, MOST_NESTING = 100, LONGEST_WORD = 4 << 20, BYTES_BETWEEN_LOOKS = 1 << 16 };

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

/* Refuses what cgraph would take very long over, and what would leave its scanner astray for the next text. */
static sd_status screen(const sd_source *source, sd_error *err) {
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
    const char *at, *end, *line, *next_look;
    size_t edges_left;
    IDTYPE next_anonymous;
    const char *trouble;
} feed;

/* A line at a time, so that the last one given is the one with the error. */
static int give_text(void *context, char *buffer, int size) {
    feed *f = context;
    if (f->at >= f->next_look) { /* cgraph would crash if its memory ran out */
        f->next_look = f->at + SD_MIN(f->end - f->at, BYTES_BETWEEN_LOOKS);
        sd_progress(f->observer, "reading", f->nodes);
        if (sd_memory_used() > sd_memory_limit() / 4 * 3)
            f->trouble = "the graph is too large for the memory available";
    }
    size_t most = f->trouble ? 0 : SD_MIN((size_t)(f->end - f->at), (size_t)size);
    const char *newline = memchr(f->at, '\n', most);
    size_t length = newline ? (size_t)(newline + 1 - f->at) : most;
    memcpy(buffer, f->at, length);
    if (length)
        f->line = f->at;
    f->at += length;
    return (int)length;
}

/* Ids as cgraph's own discipline gives them, a name's address or an odd number, but none for an edge too many. */
static void *open_ids(Agraph_t *graph, Agdisc_t *discipline) {
    ((feed *)discipline)->graph = graph;
    return discipline;
}

static long map_id(void *context, int kind, char *name, IDTYPE *id, int create) {
    feed *f = context;
    if (kind == AGEDGE && create && !f->edges_left) {
        f->trouble = "edges between subgraphs multiply into too many";
        return false;
    }
    f->edges_left -= kind == AGEDGE && create;
    f->nodes += kind == AGNODE && create;
    if (name)
        return AgIdDisc.map(f->graph, kind, name, id, create);
    *id = f->next_anonymous += 2;
    return true;
}

static void free_id(void *context, int kind, IDTYPE id) {
    AgIdDisc.free(((feed *)context)->graph, kind, id);
}

/* What cgraph complained of since the last call: the word that it quotes, and the line that it names. */
static bool take_complaint(sd_clipping *word, uint32_t *line) {
    char *message = aglasterr();
    bool complained = message && *message;
    char *start = complained ? strchr(message, '\'') : NULL, *end = start ? strrchr(start + 1, '\'') : NULL;
    const char *number = complained ? strstr(message, "in line ") : NULL;
    *line = number ? (uint32_t)strtoul(number + strlen("in line "), NULL, 10) : 1;
    if (end)
        *end = '\0';
    *word = sd_clip(end ? start + 1 : "", 40);
    free(message);
    agerr(AGWARN, "%s", "");
    return complained;
}

static sd_status refuse_syntax(const sd_source *source, const feed *f, const char *word, sd_error *err) {
    sd_span line = sd_source_span(source, (size_t)(f->line - source->text));
    line.column = 0;
    if (f->trouble)
        return sd_fail_at(err, SD_BAD_INPUT, line, "%s", f->trouble);
    if (!*word && f->at == f->end)
        return sd_fail_at(err, SD_BAD_INPUT, line, "the graph does not end here, but the file does: is it cut off?");
    const char *found = memmem(f->line, (size_t)(f->at - f->line), word, strlen(word));
    if (*word && found && !memmem(found + 1, (size_t)(f->at - found - 1), word, strlen(word))) /* only one fits */
        line = sd_source_span(source, (size_t)(found - source->text));
    sd_error_at(err, line, "syntax error near '%s'", word);
    if (!strchr("{}[];,=\"-", *word))
        sd_error_note(err, "in DOT, a name or value needs quotes unless it is a number or a plain identifier");
    return SD_BAD_INPUT;
}

static sd_status parse(sd_arena *arena, const sd_source *source, feed *f, Agraph_t **out, sd_error *err) {
    sd_clipping word;
    uint32_t line;
    take_complaint(&word, &line);
    agreseterrors();
    agreadline((int)sd_source_span(source, (size_t)(f->at - source->text)).line);
    *out = agread(f, &f->discipline);
    sd_status kept = *out ? sd_defer(arena, close_graph, *out) : SD_OK;
    /* Reading on to the end also empties the scanner. */
    const char *second = NULL;
    Agdisc_t plain = {&AgMemDisc, &AgIdDisc, &f->io};
    for (Agraph_t *more; *out && (more = agread(f, &plain)); agclose(more)) {
        second = second ? second : f->line;
        f->end = f->at;
    }
    SD_TRY(kept);
    bool complained = take_complaint(&word, &line);
    if (second)
        return fail_at(source, second, err, "a second graph ends here, but a file may hold only one");
    if (!*out || agerrors() || f->trouble)
        return refuse_syntax(source, f, word.text, err);
    if (complained)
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
    SD_TRY(screen(source, err));
    feed *f;
    SD_TRY(SD_NEW(arena, f, 1));
    *f = (feed){.discipline = {&AgMemDisc, &f->ids, &f->io},
                .io = AgIoDisc,
                .ids = AgIdDisc,
                .observer = observer,
                .at = keyword,
                .line = keyword,
                .next_look = keyword,
                .end = source->text + source->length,
                .edges_left = source->length + SPARE_EDGES,
                .next_anonymous = 1};
    f->io.afread = give_text;
    f->ids.open = open_ids;
    f->ids.map = map_id;
    f->ids.free = free_id;
    SD_TRY(lock(arena));
    agerrlevel_t printed = agseterr(AGMAX);
    sd_status status = parse(arena, source, f, out, err);
    agseterr(printed);
    return status;
}

/* C's preprocessing tokens. They are not Promela's: `1..N` is one of them, and `!!` is two. */
#ifndef SD_LANG_PROMELA_TEXT_SCAN_H
#define SD_LANG_PROMELA_TEXT_SCAN_H

#include "base/intern.h"
#include "base/source.h"

/* PP_QUOTED is a string or a character constant. One that is never closed takes the rest of its line. */
typedef enum { PP_END, PP_NAME, PP_NUMBER, PP_QUOTED, PP_SYMBOL } pp_kind;

typedef struct {
    const char *text;
    sd_span span, written; /* as in pml_provenance */
    uint32_t macro;        /* likewise */
    uint32_t line;         /* on which it is printed: all that a call gives is on the line of the macro's name */
    pp_kind kind;
    bool starts_line;    /* not counting the line ends inside comments and after backslashes */
    bool after_blank;    /* or after a comment, or a line end */
    bool after_boundary; /* a macro's expansion or an argument starts or ends just before it */
    bool is_final;       /* it named a macro inside that macro's own expansion, so it is never replaced */
} pp_token;

typedef SD_VEC(pp_token) pp_tokens;

/* The tokens from `next` up to, but without, `end`. */
typedef struct {
    const pp_token *next, *end;
} pp_range;

static inline pp_range pp_range_of(const pp_tokens *tokens) {
    return tokens->count ? (pp_range){tokens->at, tokens->at + tokens->count} : (pp_range){0};
}

/* Whether it is this symbol or name. */
bool sd_pp_is(const pp_token *token, const char *text);
/* Passes the next token if there is one, and it is `text`. */
bool sd_pp_accept(pp_range *range, const char *text);

/* The bytes of the token that starts `text`, which is no blank and no comment. */
size_t sd_pp_token_size(const char *text, pp_kind *kind);
/* The bytes from an opening quote to its closing one, or 0 if the line has none. */
size_t sd_pp_quoted_size(const char *text);

/* Splits a source, and stops early once it has more than `most` tokens. Their texts go in `texts`. */
sd_status sd_pp_scan(sd_arena *arena, sd_interner *texts, const sd_source *source, size_t most, pp_tokens *out,
                     sd_error *err);

#endif

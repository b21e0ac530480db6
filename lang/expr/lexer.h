/* Tokens with their positions, and a cursor over them. A source is split at once, so that looking ahead is free. */
#ifndef SD_LANG_EXPR_LEXER_H
#define SD_LANG_EXPR_LEXER_H

#include "base/observer.h"
#include "base/source.h"

/* Of brackets, operators and whatever else a parser recurses on. */
enum { SD_MAX_NESTING = 1000 };
enum { SD_MAX_NAME_LENGTH = 1000 };

typedef enum { SD_TOKEN_END, SD_TOKEN_NAME, SD_TOKEN_NUMBER, SD_TOKEN_STRING, SD_TOKEN_SYMBOL } sd_token_kind;

typedef struct {
    sd_token_kind kind; /* a keyword is a name */
    const char *text;   /* a string's is without its quotes; equal texts of one source have one address */
    int64_t number;     /* at most 2^31, so that the least int can be written */
    sd_span span;
} sd_token;

typedef struct {
    const sd_token *next; /* save and restore it to look ahead; the last token is SD_TOKEN_END */
    sd_error *err;
    uint32_t nesting;
} sd_tokens;

/* What differs between languages. */
typedef struct {
    const char *const *symbols; /* it ends in NULL, and the longest that fits is taken */
    bool has_single_quotes;     /* a string may also be in those */
    bool skips_stray;           /* a character that is neither ASCII nor a letter counts as a blank, with a warning */
    bool skips_letters;         /* so does a letter that is not ASCII */
    const sd_observer *observer;
} sd_lexicon;

/* Skips blanks and both kinds of C comment. Numbers are decimal integers, so `a.1.2` and `1..3` split at their dots. */
sd_status sd_lex(sd_arena *arena, const sd_source *source, const sd_lexicon *lexicon, sd_tokens *out, sd_error *err);
/* Says that no token starts with the character at `at`. */
void sd_error_character(sd_error *err, sd_span span, const char *at);

/* For telling a text's language without splitting it: the bytes of the name or number that starts it, and whether that
 * is `word`. */
size_t sd_word_size(const char *text);
bool sd_is_word(const char *text, const char *word);

/* Whether it is this symbol or name. */
bool sd_token_is(const sd_token *token, const char *text);
/* From the start of one token to the line of another. */
sd_span sd_token_span(const sd_token *first, const sd_token *last);

/* Passes the next token if it is `text`. */
bool sd_accept(sd_tokens *tokens, const char *text);
sd_status sd_expect(sd_tokens *tokens, const char *text);
/* `what` completes "expected ...": "a channel's name". */
sd_status sd_expect_name(sd_tokens *tokens, const char *what, const sd_token **out);
/* Fails with "expected WHAT, found ..." at the next token. */
#define sd_unexpected(tokens, what) (sd_error_unexpected(tokens, what), SD_BAD_INPUT)
void sd_error_unexpected(const sd_tokens *tokens, const char *what);

/* Call before recursing, and lower `nesting` afterwards. Fails past SD_MAX_NESTING. */
sd_status sd_nest(sd_tokens *tokens);

#endif

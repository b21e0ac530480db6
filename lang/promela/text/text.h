/* A model's text after preprocessing: its tokens, where the user wrote each, and its macros. */
#ifndef SD_LANG_PROMELA_TEXT_TEXT_H
#define SD_LANG_PROMELA_TEXT_TEXT_H

#include "lang/expr/lexer.h"

/* The limit on tokens counts those of a file each time that it is included, and all that macros copy. Calls in macros'
 * arguments, and the brackets of an #if, nest up to SD_MAX_NESTING. */
enum { PML_MAX_INCLUDE_DEPTH = 200, PML_MAX_TOKENS = 2000000 };

/* One #define, or a -D that the text does not define. */
typedef struct {
    const char *name;
    sd_span span; /* of the whole directive; no source if only -D gives it */
    bool is_function;
    sd_names parameters;
    const char *body; /* its tokens with one blank between them; after -D, the value that outranks it */
} pml_macro;

/* What a token has beyond an sd_token. Its own span is where it stands outside all macro bodies: for a token of a body,
 * that is the outermost call; a token of an argument keeps its own place. */
typedef struct {
    bool after_newline, after_blank; /* in the text that a C preprocessor would print */
    sd_span written;                 /* where its characters are, which may be in a macro's body */
    uint32_t macro;                  /* the outermost macro whose call gave it, arguments included; or SD_NONE */
    const char *parameter;           /* of an inline, whose argument it starts; "" if it goes on with one; or NULL */
} pml_provenance;

typedef struct {
    /* The last is SD_TOKEN_END. A character constant is a number. The symbols of several characters are
     * `::` `->` `..` `++` `--` `==` `!=` `<=` `>=` `<<` `>>` `&&` `||` `!!` `??` `<->` `/\` `\/`. So `[]`, `<>` and
     * `?[` are two tokens each. A string's text keeps its backslashes. A number above 2^31 is cut to 32 bits, as in
     * Spin, and so may be negative. */
    SD_VEC(sd_token) tokens;
    SD_VEC(pml_provenance) provenance; /* by token */
} pml_tokens;

typedef struct {
    pml_tokens expanded;
    SD_VEC(const sd_source *) sources; /* the model first, then what it includes */
    SD_VEC(pml_macro) macros;          /* those of -D, then the others in the order of their definitions */
    struct pml_definitions *in_force;  /* at the end of the text */
} pml_text;

#endif

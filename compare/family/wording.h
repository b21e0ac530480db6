/* A family in words. */
#ifndef SD_COMPARE_FAMILY_WORDING_H
#define SD_COMPARE_FAMILY_WORDING_H

#include "compare/family/result.h"

/* Fills in the members' titles, the classes' names and the headline. */
sd_status sd_word_family(sd_arena *arena, const sd_gen_options *options, sd_family *family);

/* Adds "all", or the names of the classes that are wholly in the set and the titles of its other members. */
void sd_add_who(sd_text *text, const sd_family *family, const sd_member_set *set);
/* Whether no earlier class answers a test as this one does. */
bool sd_answers_first(const sd_test *test, uint32_t class);
/* What the class answers, or that a bound hides it. */
const char *sd_answer_text(const sd_test *test, uint32_t class);
/* Adds the names of the classes that answer a test as this one does. */
void sd_add_like_answerers(sd_text *text, const sd_family *family, const sd_test *test, uint32_t class);

#endif

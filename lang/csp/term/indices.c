/* The values that the indices of an indexed operator, or of an event in a set, run through. */
#include "lang/csp/term/term.h"

enum { MAX_CHOICES = 1 << 20 };

typedef struct {
    int32_t low;
    uint32_t count, at;
} index_range;

static sd_status measure_index(csp_terms *terms, const csp_index *index, const sd_any *values, index_range *out) {
    *out = (index_range){.count = (uint32_t)index->values.count};
    if (!index->is_range)
        return SD_OK;
    int32_t high;
    SD_TRY(sd_csp_constant(terms, index->values.at[0], values, SD_TYPE_INT, &out->low));
    SD_TRY(sd_csp_constant(terms, index->values.at[1], values, SD_TYPE_INT, &high));
    if (out->low > high)
        return sd_fail_at(terms->factory.err, SD_BAD_INPUT, index->name->span, "the range of '%s' is empty: %d..%d",
                          index->name->text, out->low, high);
    out->count = (uint32_t)SD_MIN((int64_t)high - out->low + 1, INT32_MAX);
    return SD_OK;
}

static sd_status set_index(csp_terms *terms, const csp_index *index, index_range range, sd_any *values) {
    if (index->is_range)
        return sd_any_int(terms->factory.pool, (int32_t)(range.low + (int64_t)range.at), &values[index->parameter]);
    return sd_csp_constant(terms, index->values.at[range.at], values, SD_TYPE_ANY, &values[index->parameter]);
}

sd_status sd_csp_each_index(csp_terms *terms, const csp_node *node, sd_any *values, sd_status (*visit)(void *context),
                            void *context) {
    SD_SCRATCH(scratch);
    size_t count = node->indices.count;
    index_range *ranges;
    uint64_t total = 1, most = node->children.count ? CSP_MAX_OPERANDS : MAX_CHOICES;
    SD_TRY(SD_NEW(&scratch, ranges, count));
    for (size_t i = 0; i < count; i++) {
        SD_TRY(measure_index(terms, &node->indices.at[i], values, &ranges[i]));
        if ((total *= ranges[i].count) > most)
            return sd_fail_at(terms->factory.err, SD_BAD_INPUT, node->indices.at[i].name->span,
                              "indices may take at most %s values together", sd_grouped(most).text);
    }
    while (total--) {
        for (size_t i = 0; i < count; i++)
            SD_TRY(set_index(terms, &node->indices.at[i], ranges[i], values));
        SD_TRY(visit(context));
        for (size_t i = count; i-- && ++ranges[i].at == ranges[i].count;)
            ranges[i].at = 0;
    }
    return SD_OK;
}

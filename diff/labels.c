/* Numbers labels and events by their texts. */
#include "diff/labels.h"

#include "base/intern.h"

sd_label_parts sd_labels_split(const sd_labels *labels, const sd_alphabet *alphabet, uint32_t side, uint32_t label) {
    sd_lts respelt = *labels->lts[side];
    respelt.labels = alphabet->text[side];
    return sd_label_split(&respelt, label);
}

/* Fills in an alphabet whose texts are set. The sides may split a text differently, so a code has the event of its
 * first label. */
static sd_status number(sd_arena *arena, const sd_labels *labels, sd_alphabet *alphabet) {
    SD_SCRATCH(scratch);
    sd_interner texts = {.arena = &scratch}, events = {.arena = &scratch};
    uint32_t *event_of_code;
    size_t most = (size_t)labels->lts[SD_OLD]->label_count + labels->lts[SD_NEW]->label_count;
    SD_TRY(sd_new_nones(&scratch, most, &event_of_code));
    for (uint32_t side = 0; side < SD_SIDES; side++) {
        uint32_t count = labels->lts[side]->label_count;
        SD_TRY(SD_NEW(arena, alphabet->code[side], count));
        SD_TRY(SD_NEW(arena, alphabet->event[side], count));
        SD_TRY(SD_NEW(arena, alphabet->uses[side], most));
        for (uint32_t l = 0; l < count; l++) {
            const char *text = alphabet->text[side][l];
            uint32_t code;
            SD_TRY(sd_intern_text(&texts, text, &code));
            if (event_of_code[code] == SD_NONE) {
                size_t length = sd_labels_split(labels, alphabet, side, l).event_length;
                SD_TRY(sd_intern(&events, text, length, &event_of_code[code]));
            }
            alphabet->code[side][l] = code;
            alphabet->event[side][l] = event_of_code[code];
            alphabet->uses[side][code] += labels->uses[side][l];
        }
    }
    alphabet->code_count = sd_interner_count(&texts);
    alphabet->event_count = sd_interner_count(&events);
    return SD_OK;
}

sd_status sd_labels_new(sd_arena *arena, const sd_lts *const lts[SD_SIDES], sd_overrides *overrides, sd_labels *out) {
    *out = (sd_labels){.lts = lts};
    for (uint32_t side = 0; side < SD_SIDES; side++) {
        SD_TRY(SD_NEW(arena, out->uses[side], lts[side]->label_count));
        for (uint32_t e = 0; e < lts[side]->edge_count; e++)
            out->uses[side][lts[side]->edges[e].label]++;
    }
    for (uint32_t side = 0; side < SD_SIDES; side++) {
        const char **texts;
        SD_TRY(SD_NEW(arena, texts, lts[side]->label_count));
        for (uint32_t l = 0; l < lts[side]->label_count; l++)
            SD_TRY(sd_overrides_apply(arena, overrides, side, lts[side]->labels[l], &texts[l]));
        out->stated.text[side] = texts;
    }
    SD_TRY(number(arena, out, &out->stated));
    out->renamed = out->stated;
    return SD_OK;
}

sd_status sd_labels_respell(sd_arena *arena, sd_labels *labels, const char **spelling) {
    /* A label that both sides have is never respelt. Otherwise the matcher's bound would not hold for `same`
     * transitions. */
    for (uint32_t l = 0; l < labels->lts[SD_OLD]->label_count; l++)
        if (!spelling[l] || !sd_alphabet_lacks(&labels->stated, SD_OLD, l))
            spelling[l] = labels->stated.text[SD_OLD][l];
    labels->renamed = (sd_alphabet){.text = {spelling, labels->stated.text[SD_NEW]}};
    return number(arena, labels, &labels->renamed);
}

uint64_t sd_labels_bound(const sd_labels *labels) {
    uint64_t bound = 0;
    for (uint32_t code = 0; code < labels->stated.code_count; code++)
        bound += SD_MIN(labels->stated.uses[SD_OLD][code], labels->stated.uses[SD_NEW][code]);
    return bound;
}

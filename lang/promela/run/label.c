/* A label is what other processes could notice of a move: who makes it, its messages in order, and each global that it
 * assigned, with its last value. It is interned as a list of numbers, and becomes text only when it is shown. */
#include "lang/promela/run/stepper.h"

/* The items of that list, and what follows each. */
enum {
    ITEM_PROCESS, /* an instance; the items up to the next process are its own */
    ITEM_SEND,    /* a channel, and the fields */
    ITEM_RECEIVE,
    ITEM_FAILURE,
    ITEM_STORE, /* a slot, and its value; by slot */
};

/* ---- As numbers ---- */

static sd_status add_words(pml_stepper *s, const int32_t *words, size_t count) {
    SD_TRY(SD_RESERVE(s->arena, s->words, count));
    memcpy(s->words.at + s->words.count, words, count * sizeof *words);
    s->words.count += count;
    return SD_OK;
}

static int by_slot(const void *a, const void *b) {
    return sd_order_of((uint32_t)((const int32_t *)a)[1], (uint32_t)((const int32_t *)b)[1]);
}

static sd_status add_stores(pml_stepper *s, size_t first_write, size_t end_write) {
    size_t first = s->words.count;
    s->stamp++;
    for (size_t w = end_write; w-- > first_write;) {
        sd_write write = s->log.writes.at[w];
        if (write.slot == PML_PROCESS_COUNT_SLOT || write.slot >= s->model->buffers.slot ||
            s->seen[write.slot] == s->stamp)
            continue;
        s->seen[write.slot] = s->stamp;
        SD_TRY(add_words(s, (int32_t[]){ITEM_STORE, (int32_t)write.slot, write.value}, 3));
    }
    if (s->words.count - first > 3)
        qsort(s->words.at + first, (s->words.count - first) / 3, 3 * sizeof *s->words.at, by_slot);
    return SD_OK;
}

static sd_status add_event(pml_stepper *s, const pml_taken *step, bool *has_failed) {
    if (step->fails && !*has_failed)
        SD_TRY(add_words(s, (int32_t[]){ITEM_FAILURE}, 1));
    *has_failed |= step->fails;
    if (!step->channel)
        return SD_OK;
    SD_TRY(add_words(s, (int32_t[]){step->turn.node->kind == PML_SEND ? ITEM_SEND : ITEM_RECEIVE, step->channel}, 2));
    return add_words(s, s->values.at + step->first_value, s->model->channels.at[step->channel].type->fields.count);
}

sd_status sd_pml_label_of_trail(pml_stepper *s, uint32_t *out) {
    const pml_taken *step = s->trail.at, *end = step + s->trail.count;
    s->words.count = 0;
    while (step < end) {
        const pml_taken *first = step;
        bool has_failed = false;
        SD_TRY(add_words(s, (int32_t[]){ITEM_PROCESS, (int32_t)first->turn.instance->number}, 2));
        for (; step < end && step->turn.instance == first->turn.instance; step++)
            SD_TRY(add_event(s, step, &has_failed));
        SD_TRY(add_stores(s, first->first_write, step < end ? step->first_write : s->log.writes.count));
    }
    *out = SD_LABEL_TAU;
    return s->words.count == 2 ? SD_OK : sd_pool_add(s->model->labels, 0, s->words.at, (uint32_t)s->words.count, out);
}

/* ---- As text ---- */

static const int32_t *print_message(const pml_model *m, sd_text *out, const int32_t *item) {
    const pml_channel *channel = &m->channels.at[item[1]];
    sd_pml_add_cell_name(out, channel->of);
    for (size_t i = 0; i < channel->type->fields.count; i++) {
        sd_text_add(out, i ? "," : *item == ITEM_SEND ? "!" : "?");
        sd_pml_add_value(m, out, channel->type->fields.at[i], item[2 + i]);
    }
    return item + 2 + channel->type->fields.count;
}

/* By name, so that the order of the declarations does not count. */
static const int32_t *print_stores(const pml_model *m, sd_text *out, const int32_t *item, const int32_t *end) {
    SD_SCRATCH(scratch);
    sd_names stores = {0};
    for (; item < end && *item == ITEM_STORE; item += 3) {
        sd_text store = {.arena = &scratch};
        sd_pml_add_variable_name(&store, m->slots.at[item[1]]);
        sd_text_append(&store, "", 1); /* it sorts by the name alone */
        sd_pml_add_value(m, &store, pml_last_of(m->slots.at[item[1]].leaf)->scalar, item[2]);
        out->failed |= store.failed || SD_PUSH(&scratch, stores, store.at) != SD_OK;
    }
    sd_names_sort(&stores);
    for (size_t i = 0; i < stores.count; i++)
        sd_text_printf(out, "%s%s=%s", i ? ";" : "", stores.at[i], stores.at[i] + strlen(stores.at[i]) + 1);
    return item;
}

static void print_label(const pml_model *m, sd_text *out, const sd_tuple *label) {
    const char *separator = "";
    for (const int32_t *item = label->items, *end = item + label->count; item < end;) {
        if (*item == ITEM_PROCESS) {
            sd_text_printf(out, "%s%s", item > label->items ? "|" : "", m->instances.at[item[1]].name);
            item += 2;
            separator = ":";
            continue;
        }
        sd_text_printf(out, "%s%s", separator, *item == ITEM_FAILURE ? "assert" : "");
        separator = ";";
        item = *item == ITEM_FAILURE ? item + 1
               : *item == ITEM_STORE ? print_stores(m, out, item, end)
                                     : print_message(m, out, item);
    }
}

static sd_status find_text(const pml_model *m, uint32_t label, const char **out) {
    pml_label_texts *known = m->label_texts;
    while (known->texts.count <= label)
        SD_TRY(SD_PUSH(&known->arena, known->texts, NULL));
    if (!known->texts.at[label]) {
        sd_text text = {.arena = &known->arena};
        print_label(m, &text, sd_pool_at(m->labels, label));
        SD_TRY(sd_text_finish(&text, &known->texts.at[label]));
    }
    *out = known->texts.at[label];
    return SD_OK;
}

const char *sd_pml_label(const sd_model *model, uint32_t label) {
    const pml_model *m = (const pml_model *)model;
    const char *text = SD_TAU;
    if (label == SD_LABEL_TAU)
        return text;
    pthread_mutex_lock(&m->label_texts->lock);
    sd_status status = find_text(m, label, &text);
    pthread_mutex_unlock(&m->label_texts->lock);
    return status == SD_OK ? text : NULL;
}

static void release(void *resource) {
    pml_label_texts *texts = resource;
    pthread_mutex_destroy(&texts->lock);
    sd_arena_free(&texts->arena);
}

sd_status sd_pml_start_labels(sd_arena *arena, pml_model *m) {
    uint32_t tau;
    SD_TRY(SD_NEW(arena, m->label_texts, 1));
    *m->label_texts = (pml_label_texts){.lock = PTHREAD_MUTEX_INITIALIZER};
    SD_TRY(sd_defer(arena, release, m->label_texts));
    SD_TRY(sd_pool_new(arena, &m->origins));
    SD_TRY(sd_pool_new(arena, &m->labels));
    return sd_pool_add(m->labels, 0, &(int32_t){0}, 0, &tau);
}

/* Finding a channel by its number, and the functions that expressions call. */
#include "lang/promela/run/model.h"

/* The arguments of those functions. */
enum { NUMBER, BUFFER, ANY_MESSAGE, FIRST_PATTERN };

SD_PRINTF(3) static sd_status fail_about(const pml_channel *channel, sd_error *err, const char *format, ...) {
    SD_SCRATCH(scratch);
    sd_text text = {.arena = &scratch};
    const char *message;
    va_list arguments;
    sd_pml_add_cell_name(&text, channel->of);
    va_start(arguments, format);
    sd_text_vprintf(&text, format, arguments);
    va_end(arguments);
    SD_TRY(sd_text_finish(&text, &message));
    return sd_fail(err, SD_RUN_ERROR, NULL, "the channel %s", message);
}

sd_status sd_pml_find_channel(const pml_model *m, int32_t number, int32_t buffer, const pml_channel **out,
                              sd_error *err) {
    if (number <= 0 || (size_t)number >= m->channels.count)
        return sd_fail(err, SD_RUN_ERROR, NULL, "this variable holds no channel");
    *out = &m->channels.at[number];
    return buffer != PML_NO_BUFFER ? SD_OK : fail_about(*out, err, " is gone with its process");
}

sd_status sd_pml_check_fields(const pml_channel *channel, size_t count, sd_error *err) {
    size_t fields = channel->type->fields.count;
    return count == fields
               ? SD_OK
               : fail_about(channel, err, " has %zu field%s, and not %zu", fields, sd_plural(fields), count);
}

static sd_status look_at(const sd_call *call, const pml_channel **channel, const sd_tuple **messages) {
    const pml_model *m = ((const pml_native *)call->native)->model;
    *messages = sd_pool_at(m->messages, (uint32_t)call->arguments[BUFFER]);
    return sd_pml_find_channel(m, call->arguments[NUMBER], call->arguments[BUFFER], channel, call->err);
}

static sd_status length(sd_call *call) {
    const pml_channel *channel;
    const sd_tuple *messages;
    SD_TRY(look_at(call, &channel, &messages));
    call->result = (int32_t)messages->tag;
    return SD_OK;
}

/* A rendezvous channel is never full. */
static sd_status is_full(sd_call *call) {
    const pml_channel *channel;
    const sd_tuple *messages;
    SD_TRY(look_at(call, &channel, &messages));
    call->result = messages->tag && messages->tag == channel->type->capacity;
    return SD_OK;
}

/* A poll may name fewer fields than a message has. */
static sd_status poll(sd_call *call) {
    const pml_channel *channel;
    const sd_tuple *messages;
    SD_TRY(look_at(call, &channel, &messages));
    const int32_t *pattern = call->arguments + FIRST_PATTERN;
    size_t count = (call->count - FIRST_PATTERN) / 2, width = channel->type->fields.count;
    if (!channel->type->capacity)
        return fail_about(channel, call->err, " is a rendezvous, and cannot be polled");
    if (count > width)
        return sd_pml_check_fields(channel, count, call->err);
    for (size_t i = 0; i < messages->tag && (!i || call->arguments[ANY_MESSAGE]) && !call->result; i++) {
        call->result = true;
        for (size_t f = 0; f < count; f++)
            call->result &= !pattern[2 * f] || pattern[2 * f + 1] == messages->items[i * width + f];
    }
    return SD_OK;
}

static sd_status front_fits(sd_call *call) {
    SD_TRY(poll(call));
    call->result |= call->arguments[BUFFER] == PML_EMPTY_BUFFER;
    return SD_OK;
}

static sd_status check_index(sd_call *call) {
    int32_t index = call->result = call->arguments[0], length = call->arguments[1];
    if (index >= 0 && index < length)
        return SD_OK;
    return sd_fail(call->err, SD_RUN_ERROR, NULL, "index %d is out of range: the array has %d cell%s", index, length,
                   sd_plural((uint64_t)length));
}

sd_status sd_pml_start_channels(sd_arena *arena, pml_model *m) {
    uint32_t none, empty;
    m->length = (pml_native){{"len", length, false}, m};
    m->is_full = (pml_native){{"full", is_full, false}, m};
    m->poll = (pml_native){{"poll", poll, false}, m};
    m->front_fits = (pml_native){{"front", front_fits, false}, m};
    m->check_index = (pml_native){{"index", check_index, false}, m};
    SD_TRY(sd_pool_new(arena, &m->messages));
    SD_TRY(sd_pool_add(m->messages, 0, &(int32_t){0}, 1, &none));
    SD_TRY(sd_pool_add(m->messages, 0, &(int32_t){0}, 0, &empty));
    assert(none == PML_NO_BUFFER && empty == PML_EMPTY_BUFFER);
    return SD_OK;
}

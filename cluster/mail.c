#include "cluster/mail.h"

/* A message should be long enough to be worth its latency, and the mail of a few ranks should fit in their caches. */
enum { STATES_PER_MESSAGE = 512, FEWEST_STATES = 1 << 15, MOST_WORDS = 1 << 23, LATEST = 1 << 16 };
enum { ANY_TERMINATES = 1 };

sd_status sd_mail_start(sd_arena *arena, sd_ranks *ranks, sd_mail *out) {
    *out = (sd_mail){arena, ranks, .received.arena = arena};
    SD_TRY(SD_NEW(arena, out->latest, LATEST));
    return sd_traffic_new(arena, ranks, &out->traffic);
}

bool sd_mail_is_full(const sd_mail *mail) {
    return mail->addresses.count >= SD_MAX(FEWEST_STATES, (size_t)STATES_PER_MESSAGE * mail->ranks->count) ||
           mail->packed.count >= MOST_WORDS;
}

sd_status sd_mail_add(sd_mail *mail, const sd_worker *worker, const uint64_t *source) {
    size_t words = worker->packer.words.count, count = mail->addresses.count;
    const sd_move *move = worker->moves.moves.at, *end = move + worker->moves.moves.count;
    SD_TRY(SD_RESERVE(mail->arena, mail->addresses, worker->moves.moves.count));
    SD_TRY(SD_RESERVE(mail->arena, mail->packed, worker->moves.moves.count * words));
    for (uint64_t sum; move < end; move++) {
        uint64_t *packed = mail->packed.at + count * words;
        if (!sd_pack_target(worker, move, source, words, packed, &sum))
            return SD_UNSEEN;
        sd_address address = {sd_hash_of_sum(sum), sd_owner_of(mail->ranks, sum), move->terminates};
        uint32_t *latest = &mail->latest[address.hash % LATEST];
        if (*latest < count && mail->addresses.at[*latest].hash == address.hash &&
            mail->addresses.at[*latest].terminates == move->terminates &&
            sd_packer_same(&worker->packer, mail->packed.at + *latest * words, packed))
            continue;
        mail->any_terminates |= move->terminates;
        *latest = (uint32_t)count;
        mail->addresses.at[count++] = address;
    }
    mail->addresses.count = count;
    mail->packed.count = count * words;
    return SD_OK;
}

static sd_status make_room(sd_mail *mail, size_t words) {
    size_t sent = mail->addresses.count, received = mail->traffic.total_received;
    mail->received.ids.count = mail->received.packed.count = mail->terminates.count = 0;
    SD_TRY(SD_RESERVE(mail->arena, mail->places, sent));
    SD_TRY(SD_RESERVE(mail->arena, mail->sorted, sent * words));
    SD_TRY(SD_RESERVE(mail->arena, mail->received.ids, received));
    SD_TRY(SD_RESERVE(mail->arena, mail->received.packed, received * words));
    return SD_RESERVE(mail->arena, mail->terminates, received);
}

/* Says where each state goes when they are sorted by their owners. */
static void find_places(sd_mail *mail) {
    sd_traffic *t = &mail->traffic;
    for (size_t i = 0; i < mail->addresses.count; i++)
        mail->places.at[i] = (uint32_t)t->first_sent[mail->addresses.at[i].owner]++;
    for (uint32_t rank = 0; rank < mail->ranks->count; rank++)
        t->first_sent[rank] -= t->sent[rank];
}

static void send_sorted(sd_mail *mail, void *received, size_t size) {
    sd_ranks_exchange(&mail->traffic, mail->sorted.at, received, size);
    mail->bytes += (mail->addresses.count - (size_t)mail->traffic.sent[mail->ranks->own]) * size;
}

static void send_all(sd_mail *mail, size_t words, bool any_terminates) {
    size_t count = mail->addresses.count, received = mail->traffic.total_received;
    const uint32_t *places = mail->places.at;
    for (size_t i = 0; i < count; i++)
        for (size_t w = 0; w < words; w++)
            mail->sorted.at[places[i] * words + w] = mail->packed.at[i * words + w];
    send_sorted(mail, mail->received.packed.at, words * sizeof(uint64_t));
    for (size_t i = 0; i < count; i++)
        ((uint32_t *)mail->sorted.at)[places[i]] = mail->addresses.at[i].hash;
    send_sorted(mail, mail->received.ids.at, sizeof(uint32_t));
    mail->received.packed.count = received * words;
    mail->received.ids.count = received;
    if (!any_terminates)
        return;
    for (size_t i = 0; i < count; i++)
        ((bool *)mail->sorted.at)[places[i]] = mail->addresses.at[i].terminates;
    send_sorted(mail, mail->terminates.at, sizeof(bool));
    mail->terminates.count = received;
}

sd_status sd_mail_exchange(sd_mail *mail, size_t words, sd_status status, const sd_error *err, uint64_t *flags) {
    assert(!(*flags & ANY_TERMINATES));
    memset(mail->traffic.sent, 0, mail->ranks->count * sizeof *mail->traffic.sent);
    for (size_t i = 0; i < mail->addresses.count; i++)
        mail->traffic.sent[mail->addresses.at[i].owner]++;
    bool fits = sd_traffic_plan(mail->ranks, &mail->traffic);
    if (status == SD_OK)
        status = fits ? make_room(mail, words) : SD_NO_MEMORY;
    *flags |= mail->any_terminates ? ANY_TERMINATES : 0;
    SD_TRY(sd_ranks_agree(mail->ranks, status, err, flags));
    find_places(mail);
    send_all(mail, words, *flags & ANY_TERMINATES);
    mail->addresses.count = mail->packed.count = 0;
    mail->any_terminates = false;
    return SD_OK;
}

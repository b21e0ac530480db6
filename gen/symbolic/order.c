#include "gen/symbolic/order.h"

enum { ROUNDS = 200 };

typedef struct {
    double centre;
    uint32_t slot, degree;
} place;

static int place_order(const void *a, const void *b) {
    const place *x = a, *y = b;
    return x->centre != y->centre ? (x->centre > y->centre) - (x->centre < y->centre) : sd_order_of(x->slot, y->slot);
}

/* FORCE (Aloul, Markov and Sakallah): each slot moves to the mean of the centres of its groups. It starts from the
 * order of declaration, and the first slot ends up lowest; docs/engines.md compares that with other orders. */
sd_status sd_order_slots(sd_arena *arena, sd_dd_store *d, uint32_t slot_count, const sd_group *groups,
                         size_t group_count, uint32_t **out) {
    place *places;
    uint32_t *positions;
    SD_TRY(SD_NEW(arena, *out, slot_count));
    SD_TRY(SD_NEW(arena, places, slot_count));
    SD_TRY(SD_NEW(arena, positions, slot_count));
    for (uint32_t slot = 0; slot < slot_count; slot++)
        positions[slot] = slot;
    for (int round = 0; round < ROUNDS && d->status == SD_OK; round++) {
        for (uint32_t slot = 0; slot < slot_count; slot++)
            places[slot] = (place){positions[slot], slot, 1};
        for (const sd_group *g = groups; g != groups + group_count; g++) {
            double sum = 0;
            uint32_t count = g->reads.count + g->writes.count;
            for (uint32_t i = 0; i < count; i++)
                sum += positions[i < g->reads.count ? g->reads.at[i] : g->writes.at[i - g->reads.count]];
            for (uint32_t i = 0; i < count; i++) {
                place *p = &places[i < g->reads.count ? g->reads.at[i] : g->writes.at[i - g->reads.count]];
                p->centre += sum / count;
                p->degree++;
            }
            sd_dd_spend(d, count / 4);
        }
        for (uint32_t slot = 0; slot < slot_count; slot++)
            places[slot].centre /= places[slot].degree;
        qsort(places, slot_count, sizeof *places, place_order);
        for (uint32_t p = 0; p < slot_count; p++)
            positions[(*out)[slot_count - 1 - p] = places[p].slot] = p;
    }
    return d->status;
}

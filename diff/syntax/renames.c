/* A declaration counts as renamed to another if the other takes its position in most of the constructs that mention
 * either. Each pair of constructs votes. */
#include "diff/syntax/renames.h"

/* A vote weighs double where nothing else differs, and a rename needs more than half of the weight there can be. */
enum { WEAK = 1, STRONG = 2 };

/* The lists of a construct's mentions, which are compared one by one. */
enum { OWNER, LINKS, TEXT, WRITTEN, LISTS };

typedef struct {
    sd_arena *arena;
    sd_versions *versions;
    uint32_t *mentions[SD_SIDES];      /* by declaration */
    uint64_t *neighbourhood[SD_SIDES]; /* by construct: a key of it and its children, with wildcard names */
    sd_ids unpaired[SD_SIDES];         /* of the list at hand */
    sd_interner candidates;            /* pairs of declarations */
    sd_ids votes;                      /* by candidate */
} voting;

static bool is_unpaired(const sd_versions *v, uint32_t side, uint32_t declaration) {
    return declaration != SD_NONE && v->pairs.partner[side][declaration] == SD_NONE &&
           !v->side[side].nodes[declaration].renamed_by_user;
}

/* The declarations without a partner in one of a construct's lists. */
static sd_status list_unpaired(voting *self, uint32_t side, uint32_t i, int list) {
    const sd_outline *o = &self->versions->side[side];
    const sd_outline_node *node = &o->nodes[i];
    sd_lexeme owner = {.declaration = node->is->role == SD_ROLE_RULE ? node->is->owner : SD_NONE};
    sd_lexemes tokens = (sd_lexemes[LISTS]){{&owner, 1}, node->links, node->text, node->written}[list];
    self->unpaired[side].count = 0;
    for (uint32_t t = 0; t < tokens.count; t++) {
        uint32_t declaration = tokens.at[t].declaration;
        if (is_unpaired(self->versions, side, declaration) &&
            (list == WRITTEN) == (o->nodes[declaration].is->role == SD_ROLE_CONSTANT))
            SD_TRY(SD_PUSH(self->arena, self->unpaired[side], declaration));
    }
    return SD_OK;
}

static sd_status prepare(voting *self, uint32_t side) {
    const sd_outline *o = &self->versions->side[side];
    SD_TRY(SD_NEW(self->arena, self->mentions[side], o->count));
    SD_TRY(SD_NEW(self->arena, self->neighbourhood[side], o->count));
    for (uint32_t i = 0; i < o->count; i++) {
        const sd_outline_node *node = &o->nodes[i];
        /* What is written stays as it was when a constant is renamed and given another value. */
        uint64_t key = sd_node_key(self->versions, side, node, node->written, SD_WILDCARD_NAMES);
        self->neighbourhood[side][i] += key;
        if (node->parent != SD_NONE && o->nodes[node->parent].is->role == SD_ROLE_RULE)
            self->neighbourhood[side][node->parent] += sd_mix(key);
        /* A macro without a partner may lack one only because of this rename, so its mentions do not count. */
        bool counts = node->is->role == SD_ROLE_RULE || self->versions->pairs.partner[side][i] != SD_NONE;
        for (int list = 0; counts && list < LISTS; list++) {
            SD_TRY(list_unpaired(self, side, i, list));
            for (size_t k = 0; k < self->unpaired[side].count; k++)
                self->mentions[side][self->unpaired[side].at[k]]++;
        }
    }
    return SD_OK;
}

static sd_status vote(voting *self, uint32_t i, uint32_t j) {
    uint32_t weight = self->neighbourhood[SD_OLD][i] == self->neighbourhood[SD_NEW][j] ? STRONG : WEAK;
    for (int list = 0; list < LISTS; list++) {
        SD_TRY(list_unpaired(self, SD_OLD, i, list));
        SD_TRY(list_unpaired(self, SD_NEW, j, list));
        for (size_t k = 0;
             self->unpaired[SD_OLD].count == self->unpaired[SD_NEW].count && k < self->unpaired[SD_OLD].count; k++) {
            uint32_t candidate[SD_SIDES] = {self->unpaired[SD_OLD].at[k], self->unpaired[SD_NEW].at[k]}, id;
            SD_TRY(sd_intern(&self->candidates, candidate, sizeof candidate, &id));
            if (id == self->votes.count)
                SD_TRY(SD_PUSH(self->arena, self->votes, 0));
            self->votes.at[id] += weight;
        }
    }
    return SD_OK;
}

/* Equal for declarations of one role in one scope. One in an unpaired process has no key yet: if the process turns out
 * to be renamed, its declarations are first paired by name. */
static uint64_t scope_key(const sd_versions *v, uint32_t side, uint32_t declaration) {
    const sd_construct *c = v->side[side].nodes[declaration].is;
    uint32_t scope = sd_versions_pair(v, side, c->owner);
    return c->owner != SD_NONE && scope == SD_NONE ? SD_NO_KEY : sd_hash_next(c->role, scope);
}

static bool wins(const voting *self, uint32_t id) {
    const uint32_t *candidate = sd_interned(&self->candidates, id);
    uint64_t scope = scope_key(self->versions, SD_OLD, candidate[SD_OLD]);
    uint32_t mentions = SD_MAX(self->mentions[SD_OLD][candidate[SD_OLD]], self->mentions[SD_NEW][candidate[SD_NEW]]);
    return scope != SD_NO_KEY && scope == scope_key(self->versions, SD_NEW, candidate[SD_NEW]) &&
           2 * (uint64_t)self->votes.at[id] > (uint64_t)STRONG * mentions;
}

/* Where nothing mentions a declaration, there is only its own text to go by. */
static uint64_t unused_key(const void *context, uint32_t side, uint32_t i) {
    const voting *self = context;
    const sd_outline_node *node = &self->versions->side[side].nodes[i];
    if (!sd_is_declaration(node) || node->renamed_by_user || self->mentions[side][i] ||
        !scope_key(self->versions, side, i))
        return SD_NO_KEY;
    return sd_hash_next(scope_key(self->versions, side, i),
                        sd_node_key(self->versions, side, node, node->text, SD_EXACT_NAMES));
}

static uint32_t count_pairs(const sd_pairing *pairs) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < pairs->count[SD_OLD]; i++)
        count += pairs->partner[SD_OLD][i] != SD_NONE;
    return count;
}

sd_status sd_match_renamed(sd_versions *versions, bool *found) {
    SD_SCRATCH(scratch);
    voting self = {.arena = &scratch, .versions = versions, .candidates = {.arena = &scratch}};
    for (uint32_t side = 0; side < SD_SIDES; side++)
        SD_TRY(prepare(&self, side));
    for (uint32_t i = 0; i < versions->side[SD_OLD].count; i++)
        if (versions->pairs.partner[SD_OLD][i] != SD_NONE)
            SD_TRY(vote(&self, i, versions->pairs.partner[SD_OLD][i]));
    sd_ids winners = {0};
    uint32_t before = count_pairs(&versions->pairs);
    for (uint32_t id = 0; id < self.votes.count; id++)
        if (wins(&self, id))
            SD_TRY(SD_PUSH(&scratch, winners, id));
    for (size_t i = 0; i < winners.count; i++) {
        const uint32_t *candidate = sd_interned(&self.candidates, winners.at[i]);
        sd_pair_up(&versions->pairs, SD_OLD, candidate[SD_OLD], candidate[SD_NEW]);
    }
    if (!winners.count)
        SD_TRY(sd_pair_by_key(&versions->pairs, unused_key, &self, SD_IF_AS_MANY));
    *found = count_pairs(&versions->pairs) > before;
    return SD_OK;
}

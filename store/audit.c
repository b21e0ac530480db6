#include "store/audit.h"

#include "compare/audit/audit.h"

static json_t *deferrals_json(const sd_audit *audit) {
    json_t *array = json_array();
    for (size_t i = 0; i < audit->deferrals.count; i++) {
        const sd_deferral *deferral = &audit->deferrals.at[i];
        array = sd_json_push(array, SD_OBJECT({"event", sd_json_text(deferral->event)},
                                              {"in_favour_of", sd_json_text(deferral->in_favour_of)},
                                              {"transitions", sd_json_count(deferral->transitions)}));
    }
    return array;
}

/* null unless the reduced LTS is a subgraph, since only then is it known which states correspond. */
static json_t *embedded_count(const sd_audit *audit, uint64_t count) {
    return audit->subgraph == SD_YES ? sd_json_count(count) : json_null();
}

json_t *sd_json_audit(const sd_comparison *c) {
    const sd_audit *audit = c->audit;
    json_t *preserve = json_array(), *kept = json_object();
    for (sd_preserved what = 0; what < SD_KEEP_COUNT; what++) {
        if (audit->asked[what])
            preserve = sd_json_push(preserve, json_string(sd_preserved_names[what]));
        kept = sd_json_set(kept, sd_preserved_names[what], sd_json_answer(audit->kept[what]));
    }
    return SD_OBJECT(
        {"sound", sd_json_answer(audit->sound)}, {"reduction", sd_json_text(audit->reduction)}, {"preserve", preserve},
        {"kept", kept}, {"subgraph", sd_json_answer(audit->subgraph)},
        {"deadlocks_lost", embedded_count(audit, c->only[SD_OLD].deadlocks)},
        {"deadlocks_added", embedded_count(audit, c->only[SD_NEW].deadlocks)},
        {"states_lost", embedded_count(audit, audit->states_lost)}, {"labels_lost", sd_json_names(&audit->labels_lost)},
        {"label_steps", sd_json_path(audit->label_trace, c->diff->lts[SD_OLD])},
        {"state_steps", sd_json_path(audit->state_trace, c->diff->lts[SD_OLD])},
        {"invented_steps", sd_json_path(audit->invented, c->diff->lts[SD_NEW])}, {"deferred", deferrals_json(audit)});
}

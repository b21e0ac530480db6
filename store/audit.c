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

static json_t *culprit_json(const sd_culprit *culprit, const sd_lts *full) {
    if (!culprit)
        return json_null();
    const sd_trace *cycle = culprit->cycle;
    const sd_step *dropped = &culprit->trace.steps[culprit->step];
    return SD_OBJECT(
        {"state", sd_json_state(culprit->state, full)}, {"kept", sd_json_names(&culprit->kept)},
        {"dropped", sd_json_text(dropped->label)}, {"fault", json_string(sd_preserved_names[culprit->fault])},
        {"property", sd_json_text(culprit->check ? culprit->check->result[SD_OLD]->property.text : NULL)},
        {"steps", sd_json_path(&culprit->trace, full)}, {"step", sd_json_count(culprit->step)},
        {"cycle",
         cycle ? SD_OBJECT({"steps", sd_json_path(cycle, full)}, {"loop", sd_json_count(cycle->loop)}) : json_null()});
}

static json_t *verdicts_json(const sd_comparison *c) {
    json_t *array = json_array();
    for (const sd_verdict_pair *pair = c->checks.at; pair < c->checks.at + c->checks.count; pair++)
        array = sd_json_push(
            array,
            SD_OBJECT({"property", sd_json_text(pair->shown->property.text)},
                      {"kept", sd_json_answer(sd_keeps_verdict(pair))},
                      {"unreduced", sd_json_text(pair->result[SD_NEW] ? pair->result[SD_NEW]->unreduced : NULL)}));
    return array;
}

static json_t *unchecked_json(const sd_audit *audit) {
    json_t *array = json_array();
    if (!audit->abstraction && audit->subgraph == SD_UNKNOWN)
        array = sd_json_push(array, json_string("subgraph"));
    for (sd_preserved what = 0; what < SD_KEEP_COUNT; what++)
        if (audit->kept[what] == SD_UNKNOWN)
            array = sd_json_push(array, json_string(sd_preserved_names[what]));
    return array;
}

json_t *sd_json_audit(const sd_comparison *c) {
    const sd_audit *audit = c->audit;
    json_t *preserve = json_array(), *kept = json_object();
    for (sd_preserved what = 0; what < SD_KEEP_COUNT; what++) {
        if (audit->asked[what])
            preserve = sd_json_push(preserve, json_string(sd_preserved_names[what]));
        if (what != SD_KEEP_VERDICTS || audit->asked[what])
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
        {"invented_steps", sd_json_path(audit->invented, c->diff->lts[SD_NEW])}, {"deferred", deferrals_json(audit)},
        {"culprit", culprit_json(audit->culprit, c->diff->lts[SD_OLD])}, {"verdicts", verdicts_json(c)},
        {"unchecked", unchecked_json(audit)});
}

#include "store/scope.h"

static json_t *unread_json(const sd_scope *scope) {
    json_t *all = json_array();
    for (size_t i = 0; i < scope->unread.count; i++) {
        const sd_unread *unread = &scope->unread.at[i];
        all = sd_json_push(all,
                           SD_OBJECT({"attribute", sd_json_text(unread->attribute)}, {"of", sd_json_text(unread->of)},
                                     {sd_side_name(SD_OLD), sd_json_text(unread->value[SD_OLD])},
                                     {sd_side_name(SD_NEW), sd_json_text(unread->value[SD_NEW])}));
    }
    return all;
}

json_t *sd_json_scope(const sd_scope *scope) {
    json_t *processes = json_array();
    for (const sd_process_pair *p = scope->processes.at; p < scope->processes.at + scope->processes.count; p++)
        if (sd_process_name(p))
            processes = sd_json_push(processes, SD_OBJECT({"process", sd_json_text(sd_process_name(p))},
                                                          {sd_side_name(SD_OLD), sd_json_text(p->name[SD_OLD])},
                                                          {sd_side_name(SD_NEW), sd_json_text(p->name[SD_NEW])},
                                                          {"different", sd_json_answer(p->different)}));
    return SD_OBJECT({"process", sd_json_text(sd_process_name(&scope->processes.at[scope->shown]))},
                     {"processes", processes}, {"uncompared", sd_json_names(&scope->uncompared)},
                     {"unread", unread_json(scope)},
                     {"unchecked", SD_OBJECT({"restated", sd_json_count(sd_unchecked_restated(scope))},
                                             {"dropped", sd_json_count(scope->unchecked[SD_ONLY_OLD])},
                                             {"added", sd_json_count(scope->unchecked[SD_ONLY_NEW])})});
}

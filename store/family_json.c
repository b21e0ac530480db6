#include "compare/comparison.h"
#include "store/family.h"

static json_t *ids_json(const uint32_t *ids, size_t count) {
    json_t *array = json_array();
    for (size_t i = 0; i < count; i++)
        array = sd_json_push(array, sd_json_count(ids[i]));
    return array;
}

static json_t *member_json(const sd_family *family, const sd_member *member) {
    return SD_OBJECT({"name", sd_json_text(member->name)}, {"title", sd_json_text(member->title)},
                     {"process", sd_json_text(member->lts->process)},
                     {"class", sd_json_text(family->classes.at[member->class].name)},
                     {"states", sd_json_count(member->lts->state_count)},
                     {"transitions", sd_json_count(member->lts->edge_count)},
                     {"complete", json_boolean(member->lts->complete)});
}

static json_t *distances_json(const sd_family *family, const sd_member *member) {
    json_t *row = json_array();
    for (size_t m = 0; m < family->members.count; m++)
        row = sd_json_push(row, json_real(sd_class_distance(family, member->class, family->members.at[m].class)));
    return row;
}

static json_t *tree_json(const sd_family *family, uint32_t node) {
    const sd_tree_join *join = sd_join_at(family, node);
    if (!join)
        return SD_OBJECT({"class", sd_json_count(node)});
    json_t *children = sd_json_push(json_array(), tree_json(family, join->child[0]));
    return SD_OBJECT({"distance", json_real(join->distance)},
                     {"children", sd_json_push(children, tree_json(family, join->child[1]))});
}

static json_t *tests_json(const sd_family *family) {
    json_t *tests = json_array();
    for (const sd_test *test = family->tests.at; test != family->tests.at + family->tests.count; test++)
        tests = sd_json_push(
            tests, SD_OBJECT({"steps", sd_json_names(&test->steps)},
                             {"answers", sd_json_names(&(sd_names){test->answers, .count = family->classes.count})}));
    return tests;
}

static json_t *pairs_json(const sd_family *family, bool only_unsettled) {
    json_t *pairs = json_array();
    for (const uint32_t *pair = family->untold.at; pair != family->untold.at + family->untold.count; pair += 2)
        if (!only_unsettled || family->differs[pair[0] * family->members.count + pair[1]] == SD_UNKNOWN)
            pairs = sd_json_push(pairs, ids_json(pair, 2));
    return pairs;
}

json_t *sd_json_family(const sd_family *family) {
    json_t *members = json_array(), *distances = json_array(), *classes = json_array();
    for (const sd_member *m = family->members.at; m < family->members.at + family->members.count; m++) {
        members = sd_json_push(members, member_json(family, m));
        distances = sd_json_push(distances, distances_json(family, m));
    }
    for (const sd_class *c = family->classes.at; c < family->classes.at + family->classes.count; c++)
        classes = sd_json_push(classes, ids_json(c->members.at, c->members.count));
    const sd_merged *merged = &family->merged;
    return SD_OBJECT({"headline", sd_json_text(family->headline)}, {"passes", sd_json_answer(family->passes)},
                     {"equivalence", json_string(sd_equivalence_name(family->equivalence))},
                     {"observed", sd_json_names(&family->observed)}, {"members", members}, {"classes", classes},
                     {"distances", distances}, {"tree", tree_json(family, sd_tree_root(family))},
                     {"mealy", json_boolean(family->tests_are_inputs)}, {"tests", tests_json(family)},
                     {"untold", pairs_json(family, false)}, {"unsettled", pairs_json(family, true)},
                     {"merged", SD_OBJECT({"states", sd_json_count(merged->lts->state_count)},
                                          {"transitions", sd_json_count(merged->lts->edge_count)},
                                          {"common", sd_json_count(merged->common)},
                                          {"disputed", sd_json_count(merged->disputed)})});
}

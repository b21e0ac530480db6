/* specdiff family: the classes as a tree, their distances, and who answers what. */
#include "compare/family/family.h"
#include "cli/screen/screen.h"
#include "compare/family/tree.h"
#include "compare/family/wording.h"
#include "compare/replay/findings.h"
#include "store/family.h"

enum { MOST_STEPS = 12, WHO_WIDTH = 12 };

static void show_class(sd_page *page, const sd_family *family, const sd_class *class) {
    sd_terminal *out = page->out;
    sd_text titles = {.arena = page->arena};
    for (size_t i = 0; i < class->members.count; i++) {
        const sd_member *member = &family->members.at[class->members.at[i]];
        sd_text_printf(&titles, "%s%s (%s%s)", i ? ", " : "", member->title,
                       sd_page_count(page, member->lts->state_count, "state"), member->lts->complete ? "" : " so far");
    }
    sd_print(out, SD_BOLD, "%s  ", class->name);
    sd_print_wrapped(out, SD_PLAIN, out->column, sd_page_width(page), sd_page_text(page, &titles));
    sd_print(out, SD_PLAIN, "\n");
}

/* The node's own line is begun. `margin` begins the lines under it. */
static void show_tree(sd_page *page, const sd_family *family, uint32_t node, const char *margin) {
    const sd_tree_join *join = sd_join_at(family, node);
    if (!join) {
        show_class(page, family, &family->classes.at[node]);
        return;
    }
    sd_print(page->out, SD_DIM, "%.2f\n", join->distance);
    for (int last = 0; last < 2; last++) {
        sd_print(page->out, SD_DIM, "%s%s ", margin, last ? "\\-" : "|-");
        show_tree(page, family, join->child[last], sd_page_format(page, "%s%s  ", margin, last ? " " : "|"));
    }
}

static void show_distances(sd_page *page, const sd_family *family) {
    sd_ids order = {0};
    page->out->failed |= sd_classes_in_order(page->arena, family, &order) != SD_OK;
    if (order.count < 3 || 6 + 5 * order.count > sd_page_width(page))
        return;
    sd_page_section(page, SD_BOLD, "Distances:", "the share of states and transitions that a diff does not match");
    sd_terminal *out = sd_page_block(page);
    sd_print(out, SD_PLAIN, "      ");
    for (size_t column = 0; column + 1 < order.count; column++)
        sd_print(out, SD_BOLD, "%5s", family->classes.at[order.at[column]].name);
    for (size_t row = 1; row < order.count; row++) {
        sd_print(out, SD_BOLD, "\n    %-2s", family->classes.at[order.at[row]].name);
        for (size_t column = 0; column < row; column++)
            sd_print(out, SD_PLAIN, "%5.2f", sd_class_distance(family, order.at[row], order.at[column]));
    }
    sd_print(out, SD_PLAIN, "\n");
}

static const char *steps_of(sd_page *page, const sd_names *steps) {
    sd_text text = {.arena = page->arena};
    for (size_t i = 0; i < steps->count; i++)
        if (i < MOST_STEPS / 2 || steps->count - i <= MOST_STEPS / 2)
            sd_text_printf(&text, "%s%s", i ? ", " : "", steps->at[i]);
        else if (i == MOST_STEPS / 2)
            sd_text_printf(&text, ", (%s)", sd_page_count(page, steps->count - MOST_STEPS, "more step"));
    return steps->count ? sd_page_text(page, &text) : "(no steps)";
}

static void show_test(sd_page *page, const sd_family *family, const sd_test *test) {
    sd_terminal *out = sd_page_block(page);
    sd_print(out, SD_BOLD, "  %3td  ", test - family->tests.at + 1);
    size_t indent = out->column;
    sd_print_wrapped(out, SD_PLAIN, indent, sd_page_width(page), steps_of(page, &test->steps));
    sd_print(out, SD_PLAIN, "\n");
    for (uint32_t class = 0; class < family->classes.count; class ++) {
        if (!sd_answers_first(test, class))
            continue;
        sd_text who = {.arena = page->arena};
        sd_add_like_answerers(&who, family, test, class);
        sd_print(out, SD_CYAN, "%*s%s ", (int)indent + 2, "", sd_page_text(page, &who));
        sd_print_pad(out, indent + 2 + SD_MIN(2 * family->classes.count, WHO_WIDTH));
        sd_print_cut(out, SD_PLAIN, sd_page_width(page), sd_answer_text(test, class));
        sd_print(out, SD_PLAIN, "\n");
    }
}

static void show_tests(sd_page *page, const sd_family *family) {
    sd_names untold = {0};
    if (family->tests.count)
        sd_page_section(page, SD_BOLD, "Tests:", "%s, and what each class %s",
                        family->tests_are_inputs ? "inputs that tell the classes apart"
                                                 : "traces that tell the classes apart",
                        family->tests_are_inputs ? "answers to the last" : "does");
    for (size_t t = 0; t < family->tests.count; t++)
        show_test(page, family, &family->tests.at[t]);
    for (const uint32_t *pair = family->untold.at; pair != family->untold.at + family->untold.count; pair += 2)
        page->out->failed |= sd_names_printf(page->arena, &untold, "%s from %s", family->classes.at[pair[0]].name,
                                             family->classes.at[pair[1]].name) != SD_OK;
    if (untold.count)
        sd_page_section(page, SD_YELLOW, "No test tells", "%s; `specdiff diff` of the two says more.",
                        sd_page_list(page, &untold));
}

static void show(sd_cli *cli, const sd_family *family) {
    sd_page page = sd_cli_page(cli);
    const sd_merged *merged = &family->merged;
    sd_page_entry(&page, SD_BOLD, family->headline, "%s", "");
    if (family->observed.count)
        sd_page_prose(&page, SD_DIM, "Observed: %s.", sd_page_list(&page, &family->observed));
    sd_print(sd_page_table(&page), SD_PLAIN, "    ");
    show_tree(&page, family, sd_tree_root(family), "    ");
    show_distances(&page, family);
    show_tests(&page, family);
    sd_page_section(
        &page, SD_BOLD, "Merged:", "%s and %s, of which all have %s and %s disputed",
        sd_page_count(&page, merged->lts->state_count, "state"),
        sd_page_count(&page, merged->lts->edge_count, "transition"), sd_grouped(merged->common).text,
        sd_page_format(&page, "%s %s", sd_grouped(merged->disputed).text, merged->disputed == 1 ? "is" : "are"));
    sd_show_more(&page, &cli->request);
    sd_page_end(&page);
}

sd_status sd_run_family(sd_cli *cli, sd_error *err) {
    const sd_request *request = &cli->request;
    sd_input *inputs;
    sd_family family;
    json_t *json;
    SD_TRY(sd_cli_many_inputs(cli, 0, &inputs, err));
    SD_TRY(sd_family_new(cli->arena, inputs, (uint32_t)request->arguments.count, &request->compare, &family, err));
    SD_TRY(cli->trace_outputs.count ? sd_traces_of_family(cli->arena, &family, &cli->traces) : SD_OK);
    if (cli->outputs.count) {
        SD_TRY(sd_cli_open_database(cli, err));
        SD_TRY(sd_store_family(cli->database, &family, request->typed, err));
    }
    SD_TRY(sd_cli_finish_outputs(cli, err));
    cli->exit_code = sd_exit_code(family.passes);
    if (!request->json) {
        show(cli, &family);
        return SD_OK;
    }
    SD_TRY(sd_json_keep(cli->arena, sd_json_family(&family), &json));
    return sd_cli_print_json(cli, json);
}

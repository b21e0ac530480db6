#include "cli/options.h"

#include "compare/family/result.h"

#define AT(field) .offset = offsetof(sd_request, field)
#define GEN(field) .offset = offsetof(sd_gen_options, field)
#define PROPERTY(kind) SD_PROPERTY, AT(compare.checking.asked), .first = (kind)
#define PICTURES ".svg .png .pdf .dot .gv"

enum {
    MODELS = SD_FOR_MODELS | SD_FOR_JSON,
    COMPARISONS = MODELS | SD_FOR_OUTPUT | SD_FOR_COMPARING | SD_FOR_MATCHING | SD_FOR_PROPERTIES,
};

// clang-format off
const sd_command sd_commands[] = {
    {"diff", "OLD NEW", "compare two versions: the edit, the line to blame, a trace", 2, 2,
     COMPARISONS | SD_FOR_SIDES | SD_FOR_BEHAVIOUR | SD_FOR_DIFF | SD_FOR_ENGINES,
     ".db .html .trace " PICTURES, sd_run_diff,
     {"diff HEAD~1:model.csp model.csp --check -o report.html",
      "diff spec.aut impl.csp --hide 'ack*' --equiv weak"}},
    {"audit", "MODEL | FULL REDUCED", "see what a reduction left out, and whether that was safe", 1, 2,
     COMPARISONS | SD_FOR_AUDIT, ".db .html " PICTURES, sd_run_audit,
     {"audit model.dve --por=stubborn", "audit model.csp --cutoff 2",
      "audit full.aut reduced.aut --preserve deadlocks,labels"}},
    {"sweep", "MODEL --vary NAME=A..B", "diff each value of a constant against the next", 1, 1,
     COMPARISONS | SD_FOR_SWEEP, ".db .html " PICTURES, sd_run_sweep,
     {"sweep model.csp --vary N=2..6 -o run.db", "sweep model.csp --vary cutoff=1..20 -o growth.html"}},
    {"log", "PATH [RANGE]", "say what each commit in git did to a model's behaviour", 1, 2,
     COMPARISONS | SD_FOR_BEHAVIOUR | SD_FOR_ENGINES, ".db .html " PICTURES, sd_run_log,
     {"log lock.dve --never 'A.cs && B.cs'", "log model.pml v1.0..HEAD --check -o history.html"}},
    {"family", "INPUT...", "sort many inputs into classes, and tell those apart", 2, SD_MAX_MEMBERS,
     MODELS | SD_FOR_OUTPUT | SD_FOR_FAMILY, ".db .html .trace " PICTURES, sd_run_family,
     {"family servers/*.dot -o family.html -o tests.trace", "family a.csp b.csp c.aut --equiv weak"}},
    {"replay", "TRACE INPUT...", "follow a trace on each input, and say why one stops", 2, 1 + SD_MAX_MEMBERS,
     MODELS, NULL, sd_run_replay,
     {"replay race.trace HEAD~1:lock.dve lock.dve", "replay inputs.trace servers/*.dot"}},
    {"query", "DB [NAME | --sql TEXT]", "ask a stored diff a named query, or SQL", 0, 2,
     SD_FOR_DATABASES | SD_FOR_JSON | SD_FOR_QUERY, NULL, sd_run_query,
     {"query run.db", "query run.db path --param state=42",
      "query run.db --sql 'SELECT * FROM edits' --format csv"}},
    {"viz", "DB -o FILE", "draw a stored diff, or make its report", 1, 1,
     SD_FOR_DATABASES | SD_FOR_OUTPUT | SD_FOR_VIZ, ".html " PICTURES, sd_run_viz,
     {"viz run.db -o report.html", "viz run.db --view fragments --hide-matched -o changes.svg",
      "viz run.db --query states --param 'where=x > 1' -o found.png"}},
    {"gen", "MODEL", "explore a model, or convert an LTS file; without -o only count", 1, 1,
     MODELS | SD_FOR_OUTPUT | SD_FOR_ENGINES | SD_FOR_GEN, ".aut .fsm .dot .gv", sd_run_gen,
     {"gen model.csp -D N=4", "gen model.dve --por -o reduced.aut"}},
    {"check", "MODEL [PROPERTY]", "check a property, or all the model's own assertions", 1, 1,
     MODELS | SD_FOR_OUTPUT | SD_FOR_PROPERTIES | SD_FOR_CHECK | SD_FOR_ENGINES, ".trace " PICTURES, sd_run_check,
     {"check model.dve --never 'P.CS && Q.CS' -o trace.svg",
      "check model.pml --ltl '[] (P@wait -> <> P@cs)' --fair weak"}},
    {"stats", "MODEL [OTHER]", "show the shape of a state space, or of two side by side", 1, 2,
     MODELS | SD_FOR_SIDES, NULL, sd_run_stats,
     {"stats model.dve", "stats model.dve model.dve --new-por"}},
    {"hardness", "MODEL PROPERTY", "estimate how hard an error is to find", 1, 1,
     MODELS | SD_FOR_PROPERTIES | SD_FOR_HARDNESS, NULL, sd_run_hardness,
     {"hardness model.csp --deadlock --trials 1000"}},
    {"help", "[COMMAND|models|matching|man|bash|zsh]",
     "explain a command; print the man page or a completion script", 0, 1, 0, NULL, NULL,
     {"help diff", "help models"}},
    {0},
};

const sd_option sd_options[] = {
    {"output", "FILE", "write this too; the extension picks the format", SD_FOR_OUTPUT, SD_LIST, AT(outputs), 'o'},
    {"append", NULL, "add to the database instead of replacing it", SD_FOR_COMPARING, SD_FLAG, AT(append)},
    {"json", NULL, "print the result as JSON", SD_FOR_JSON, SD_FLAG, AT(json)},
    {"format", "text|markdown|json", "markdown suits a pull request", SD_FOR_COMPARING | SD_FOR_FAMILY, SD_CHOICE, AT(format)},

    {"witnesses", "N", "up to N traces, one for each kind of disagreement",
     SD_FOR_BEHAVIOUR, SD_POSITIVE, AT(compare.witnesses)},
    {"equiv", "strong|branching|weak|traces|language", "ask if they are equivalent",
     SD_FOR_BEHAVIOUR | SD_FOR_FAMILY, SD_CHOICE, AT(compare.equivalence), .first = SD_EQUIV_STRONG},
    {"includes", "old|new", "ask if that side has every trace of the other",
     SD_FOR_BEHAVIOUR, SD_CHOICE, AT(compare.includes), .first = SD_INCLUDES_OLD},
    {"by", "traces|failures|divergences", "what --includes compares", SD_FOR_BEHAVIOUR, SD_CHOICE, AT(compare.by)},
    {"check", NULL, "check the assertions; exit 1 if a valid one broke",
     SD_FOR_COMPARING, PROPERTY(SD_ASK_ALL_ASSERTIONS)},
    {"strict", NULL, "also if one is dropped, restated, or new and invalid", SD_FOR_DIFF, SD_FLAG, AT(compare.strict)},
    {"allow-missing", NULL, "take an input that does not exist for /dev/null",
     SD_FOR_DIFF, SD_FLAG, AT(allow_missing)},
    {"preserve", "LIST", "of deadlocks (the default), labels, states, traces, verdicts", SD_FOR_AUDIT, SD_STRING, AT(preserve)},
    {"vary", "NAME=A..B", "a constant, or cutoff, and its range", SD_FOR_SWEEP, SD_STRING, AT(vary)},
    {"rename", "OLD=NEW", "a label, variable or process was renamed",
     SD_FOR_MATCHING, SD_LIST, AT(compare.diff.renames)},
    {"ignore", "GLOB", "leave these variables out of the matching", SD_FOR_MATCHING, SD_LIST, AT(compare.diff.ignore)},
    {"match", "auto|structure|ids", "by state contents, by structure, or by number",
     SD_FOR_MATCHING, SD_CHOICE, AT(compare.diff.match)},

    {"deadlock", NULL, "no deadlock can be reached", SD_FOR_PROPERTIES, PROPERTY(SD_ASK_DEADLOCK)},
    {"asserts", NULL, "no assert statement fails (Promela)", SD_FOR_PROPERTIES, PROPERTY(SD_ASK_ASSERTS)},
    {"acceptance", NULL, "no cycle passes an accept label (Promela)", SD_FOR_PROPERTIES, PROPERTY(SD_ASK_ACCEPTANCE)},
    {"progress", NULL, "every cycle passes a progress label (Promela)", SD_FOR_PROPERTIES, PROPERTY(SD_ASK_PROGRESS)},
    {"never", "EXPR", "no state satisfies this", SD_FOR_PROPERTIES, PROPERTY(SD_ASK_NEVER)},
    {"reach", "EXPR", "some state satisfies this", SD_FOR_PROPERTIES, PROPERTY(SD_ASK_REACH)},
    {"ltl", "FORMULA", "this formula or property pattern holds on all runs", SD_FOR_PROPERTIES, PROPERTY(SD_ASK_LTL)},
    {"assertion", "N|NAME", "that assertion of the model holds", SD_FOR_PROPERTIES, PROPERTY(SD_ASK_ASSERTION)},
    {"fair", "weak|strong", "count only the runs that are fair to each process",
     SD_FOR_PROPERTIES, SD_CHOICE, AT(compare.checking.fair), .first = SD_FAIR_WEAK},
    {"search", "bfs|dfs|rdfs|walk|enhanced-walk|bitstate|structural|directed|upor|portfolio",
     "bfs: a shortest trace", SD_FOR_CHECK, SD_CHOICE, AT(compare.checking.search)},
    {"portfolio", "LIST", "the searches that run at once, such as rdfs,rdfs,bfs",
     SD_FOR_CHECK, SD_STRING, AT(compare.checking.portfolio)},
    {"budget", "N", "the steps after which a search or a proof gives up",
     SD_FOR_CHECK | SD_FOR_HARDNESS, SD_POSITIVE, AT(compare.checking.budget)},
    {"trials", "N", "the searches behind each estimate", SD_FOR_HARDNESS, SD_POSITIVE, AT(trials)},

    {"diff", "ID", "which diff of the database; the default is the last", SD_FOR_DATABASES, SD_POSITIVE, AT(viz.diff)},
    {"query", "NAME", "draw the states that this named query returns", SD_FOR_VIZ, SD_STRING, AT(query)},
    {"sql", "TEXT", "run this statement, which can only read", SD_FOR_DATABASES, SD_STRING, AT(sql)},
    {"param", "NAME=VALUE", "give the query's :NAME a value", SD_FOR_DATABASES, SD_LIST, AT(parameters)},
    {"format", "table|csv|json", "how to print the rows", SD_FOR_QUERY, SD_CHOICE, AT(rows)},
    {"print", NULL, "print the named query's SQL, to copy and change", SD_FOR_QUERY, SD_FLAG, AT(print)},
    {"schema", NULL, "list the views, their columns and the model's variables", SD_FOR_QUERY, SD_FLAG, AT(schema)},
    {"view", "finding|normal|fragments|syntax|witness|chart", "what to draw", SD_FOR_VIZ, SD_CHOICE, AT(viz.view)},
    {"hide-matched", NULL, "leave out what matched", SD_FOR_VIZ, SD_FLAG, AT(viz.hide_matched)},
    {"fragment", "ID", "draw one fragment", SD_FOR_VIZ, SD_POSITIVE, AT(viz.fragment)},
    {"around", "ID", "draw the neighbourhood of a state", SD_FOR_VIZ, SD_POSITIVE, AT(viz.around)},
    {"radius", "N", "how many steps that reaches", SD_FOR_VIZ, SD_POSITIVE, AT(viz.radius)},
    {"witness", "N", "draw the Nth witness as a path", SD_FOR_VIZ, SD_POSITIVE, AT(viz.witness)},
    {"max-nodes", "N", "draw no more states than this", SD_FOR_VIZ, SD_POSITIVE, AT(viz.max_nodes)},

    {"profile", NULL, "also show the time, and the bytes that a state takes", SD_FOR_GEN, SD_FLAG, AT(profile)},
    {"engine", "auto|explicit|stream|symbolic|inequalities|flow", "auto picks one",
     SD_FOR_ENGINES, SD_CHOICE, AT(compare.gen[SD_OLD].engine)},
    {"define", "NAME=VALUE", "override a constant", SD_FOR_MODELS, SD_LIST, GEN(defines), 'D'},
    {"process", "CALL", "the CSP# process to explore, such as 'P(1)'", SD_FOR_MODELS, SD_STRING, GEN(process)},
    {"config", "FILE", "TLA+: TLC's configuration, if not the .cfg beside it", SD_FOR_MODELS, SD_STRING, GEN(config)},
    {"por", "local|stubborn|sleep", "partial-order reduction; alone, stubborn",
     SD_FOR_MODELS, SD_CHOICE, GEN(por), .first = SD_POR_LOCAL, .bare = "stubborn"},
    {"cutoff", "N", "count more than N like processes as many", SD_FOR_MODELS, SD_POSITIVE, GEN(cutoff)},
    {"no-counters", NULL, "keep like processes apart", SD_FOR_MODELS, SD_FLAG, GEN(no_counters)},
    {"reduce-variables", NULL, "Promela: drop unread variables, and zero dead ones",
     SD_FOR_MODELS, SD_FLAG, GEN(reduce_variables)},
    {"hide", "GLOB", "make these labels tau", SD_FOR_MODELS, SD_LIST, GEN(hide)},
    {"visible", "GLOB", "make all other labels tau", SD_FOR_MODELS, SD_LIST, GEN(visible)},
    {"drop", "GLOB", "delete the transitions with these labels", SD_FOR_MODELS, SD_LIST, GEN(drop)},
    {"observe", "GLOB", "count these variables' values as behaviour", SD_FOR_MODELS, SD_LIST, GEN(observe)},
    {"max-states", "N", "stop at this many states", SD_FOR_MODELS, SD_POSITIVE, GEN(max_states)},
    {"max-depth", "N", "expand no state this many steps from the start", SD_FOR_MODELS, SD_POSITIVE, GEN(max_depth)},
    {"max-memory", "SIZE", "such as 4G; the default is most of what there is",
     SD_FOR_MODELS, SD_BYTES, GEN(max_memory)},
    {"threads", "N", "the default is one for each processor", SD_FOR_MODELS, SD_POSITIVE, GEN(threads)},
    {"native", "auto|never|always", "when to compile the model; auto, once that pays",
     SD_FOR_MODELS, SD_CHOICE, GEN(native)},
    {"seed", "N", "for every random choice", SD_FOR_MODELS, SD_NUMBER, GEN(seed)},

    {"color", "auto|always|never", "auto respects NO_COLOR", SD_FOR_ALL, SD_CHOICE, AT(colouring)},
    {"quiet", NULL, "show no warnings and no progress", SD_FOR_ALL, SD_FLAG, AT(quiet), 'q'},
    {"help", NULL, "explain the command", SD_FOR_ALL, SD_FLAG, AT(help), 'h'},
    {0},
};
// clang-format on

sd_status sd_find_command(const char *name, const sd_command **out, sd_error *err) {
    sd_suggestion suggestion = {.typed = name};
    for (*out = sd_commands; (*out)->name; ++*out) {
        if (strcmp((*out)->name, name) == 0)
            return SD_OK;
        sd_suggest(&suggestion, (*out)->name);
    }
    sd_error_set(err, NULL, "there is no command '%s'", name);
    sd_error_suggest(err, &suggestion);
    sd_error_note(err, "`specdiff --help` lists them");
    return SD_BAD_INPUT;
}

sd_status sd_option_synopsis(sd_arena *arena, const sd_option *option, const char **out) {
    sd_text text = {.arena = arena};
    if (option->letter)
        sd_text_printf(&text, "-%c, ", option->letter);
    sd_text_printf(&text, "--%s", option->name);
    if (option->value)
        sd_text_printf(&text, option->bare ? "[=%s]" : " %s", option->value);
    return sd_text_finish(&text, out);
}

/* What a comparison is asked, and all that it finds out about two systems: what is printed, stored and drawn. */
#ifndef SD_COMPARE_RESULT_H
#define SD_COMPARE_RESULT_H

#include "compare/verdicts/result.h"
#include "diff/fragments.h"
#include "gen/count.h"
#include "lts/observed.h"

typedef enum {
    SD_EQUIV_NONE,
    SD_EQUIV_STRONG,
    SD_EQUIV_BRANCHING,
    SD_EQUIV_WEAK,
    SD_EQUIV_TRACES,
    SD_EQUIV_LANGUAGE
} sd_equivalence;
typedef enum { SD_INCLUDES_NONE, SD_INCLUDES_OLD, SD_INCLUDES_NEW } sd_inclusion;
typedef enum { SD_BY_TRACES, SD_BY_FAILURES, SD_BY_DIVERGENCES } sd_semantics;

typedef struct {
    sd_gen_options gen[SD_SIDES];
    sd_diff_options diff;
    uint64_t witnesses; /* 0: one for each direction */
    sd_equivalence equivalence;
    sd_inclusion includes;
    sd_semantics by; /* of `includes` */
    bool check;      /* run `checking` on both sides */
    bool strict;
    bool one_sided;   /* an option was given for one side alone */
    bool omits_kinds; /* of disagreement, which two Mealy machines otherwise get unasked */
    sd_check_options checking;
} sd_compare_options;

/* The side that `includes` allows nothing of its own. */
static inline uint32_t sd_included_side(const sd_compare_options *options) {
    return options->includes == SD_INCLUDES_OLD ? SD_NEW : SD_OLD;
}

/* Something that one side can do and the other cannot. */
typedef struct {
    uint32_t side;           /* the side that can */
    sd_trace path[SD_SIDES]; /* of the other side: as far as it can follow */
    enum {
        SD_ENDS_REFUSED,   /* the other side cannot take the last step */
        SD_ENDS_ANSWERED,  /* Mealy: its own last step has the same input and another output */
        SD_ENDS_OBSERVED,  /* both take every step, and then show another Moore output or acceptance */
        SD_ENDS_ACCEPTED,  /* it accepts the word, and no run of the other side does */
        SD_ENDS_INITIAL,   /* there are no steps: an observed variable starts with another value */
        SD_ENDS_STABLE,    /* it then refuses a set of labels that the other side cannot refuse */
        SD_ENDS_DIVERGENT, /* it can then take internal steps for ever, and the other side cannot */
    } ending;
    sd_names refused; /* that set; it is empty if the other side is never stable there */
    bool shortest;    /* of its kind; false if a bound may hide a shorter one */
} sd_witness;

typedef SD_VEC(sd_witness) sd_witnesses;

/* What only one side has. */
typedef struct {
    sd_answer has_trace;       /* unknown if a bound or the budget ended the search */
    const sd_witness *witness; /* with the fewest visible steps, if it has a trace */
    /* Where there is no witness, or labels say nothing: a shortest path to a transition that the other side lacks, or
     * to a state that it has with other values. Unlike a witness, it depends on the matching. May be NULL. */
    const sd_trace *departure;
    /* Those that the other side lacks, which are not compared. Data variables are listed only if it has attributes. */
    sd_names variables;
    bool labels_inserted; /* its own labels were inserted between shared steps, or were replaced by more */
    uint64_t deadlocks;   /* reachable ones whose partner is no deadlock: lost on the old side, gained on the new */
    const sd_trace *deadlock_trace;
} sd_side_only;

/* Of two Mealy machines: see compare/behaviour/mealy.h. */
typedef struct {
    bool is_known;
    uint64_t count;
    uint32_t example[SD_SIDES]; /* the edges of the first */
} sd_unreachable_disagreements;

/* The variables that count as behaviour. */
typedef struct {
    sd_observed_variables variables[SD_SIDES]; /* a variable that both sides have goes by NEW's name on both */
    sd_names names;                            /* of all */
    bool by_default;                           /* no option chose them */
    bool start_differs;                        /* one of them has another initial value on each side */
    bool matching_agrees;                      /* matched steps change them alike */
} sd_observed;

/* The numbers of a comparison, exact at any size. A matched pair counts once. */
typedef struct {
    sd_extent size[SD_SIDES];
    sd_count states[SD_CHANGE_COUNT], transitions[SD_CHANGE_COUNT];
    sd_count own_deadlocks[SD_SIDES]; /* as in sd_side_only */
} sd_counts;

/* What a contents diff knows beyond its sample. */
typedef struct {
    sd_engine_kind engine;
    sd_counts counts;
    sd_names labels[SD_SIDES];  /* all, after the user's renames */
    sd_names varying[SD_SIDES]; /* the variables and processes that only this side has, and that change */
} sd_contents_diff;

typedef struct {
    /* NULL unless this is a contents diff. Then `diff` and `fragments` are of its sample, but for the edits, the blame
     * and the labels that only one side has; and a count that is too large for its field stands at UINT64_MAX. */
    const sd_contents_diff *contents;
    sd_size size[SD_SIDES];
    const sd_diff *diff;
    const sd_fragments *fragments;
    /* The answer to what the options ask: no difference, equivalent, included, nothing broke, or sound. */
    sd_answer passes;

    sd_compare_options options;
    sd_observed observed;
    sd_answer different;
    sd_side_only only[SD_SIDES];
    /* A shortest witness for each kind of disagreement, shortest first: as many as the options ask for, and
     * for Mealy machines at least SD_MEALY_KINDS. A kind is the label that is refused, or an input and two outputs. */
    sd_witnesses kinds;
    bool all_kinds; /* there are no others */
    sd_unreachable_disagreements unreachable;

    sd_answer equivalent, included; /* if the options ask */
    /* Why two sides with the same traces are not bisimilar: a play in which each step of one side has no equivalent
     * answer on the other, and the last has none at all. May be NULL. */
    const sd_witness *play;
    const sd_witness *word;      /* why they are not language equivalent, if they have acceptance; may be NULL */
    const sd_witness *violation; /* why an inclusion by failures or divergences fails; may be NULL */
    /* If one of the relations holds: the variables, not observed, in which the sides differ. */
    sd_names unobserved;
    sd_verdict_pairs checks;      /* in the order of their changes */
    const struct sd_scope *scope; /* compare/versions/scope.h; NULL in an audit or a sweep */
    const struct sd_audit *audit; /* compare/audit/result.h; NULL in a diff */
    const struct sd_sweep *sweep; /* compare/sweep/result.h, in the last step of a sweep; else NULL */
} sd_comparison;

sd_counts sd_counts_of(const sd_comparison *c);

enum { SD_MEALY_KINDS = 100 };

#endif

#include "lts/label.h"
#include "tests/support/test.h"

static const struct {
    const char *label;
    bool mealy;
    const char *event, *arguments;
} labels[] = {
    {"push.0.1", false, "push", ".0.1"},
    {"set.true", false, "set", ".true"},
    {"c[0]!-1", false, "c[0]!", "-1"},
    {"P_0.q3.q3|Q.a.b", false, "P_0.q3.q3|Q.a.b", ""},
    {"send(d1, x/2)", false, "send", "(d1, x/2)"},
    {"PAY !COIN (5)", false, "PAY", "!COIN (5)"},
    {"", false, "", ""},
    {"ACK(V,1)/RST(0)", true, "ACK(V,1)", "RST(0)"},
    {"GET a/b / Hello / Done", true, "GET a/b", "Hello / Done"},
};

TEST_LOOP(a_label_splits_into_event_and_arguments, SD_LENGTH(labels)) {
    sd_lts lts = {.labels = &labels[_i].label, .label_count = 1, .mealy = sd_labels_are_mealy(&labels[_i].label, 1)};
    sd_label_parts parts = sd_label_split(&lts, 0);
    ck_assert_int_eq(lts.mealy, labels[_i].mealy);
    ck_assert_uint_eq(parts.event_length, strlen(labels[_i].event));
    ck_assert_str_eq(parts.arguments, labels[_i].arguments);
}

TEST(one_label_without_an_output_makes_it_no_mealy_machine) {
    const char *texts[] = {"a/b", "tau", "c"};
    ck_assert(sd_labels_are_mealy(texts, 2) && !sd_labels_are_mealy(texts, 3) && !sd_labels_are_mealy(texts + 1, 1));
}

#include "lts/attribute.h"

#include "base/text.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_DIGITS = 18 };

sd_value sd_value_of_text(const char *text) {
    sd_value value = {.text = text};
    const char *digits = text + (*text == '-');
    size_t length = strspn(digits, "0123456789");
    if (!length || length > MOST_DIGITS || digits[length] || (*digits == '0' && text[1]))
        return value;
    value.is_number = true;
    for (; *digits; digits++)
        value.number = value.number * 10 + (*text == '-' ? '0' - *digits : *digits - '0');
    return value;
}

const char *sd_attribute_kind_name(sd_attribute_kind kind) {
    static const char *const names[] = {
        [SD_DATA] = "data", [SD_CONTROL] = "control", [SD_COUNTER] = "counter", [SD_OBSERVABLE] = "observable"};
    return names[kind];
}

uint32_t sd_component_number(const char *name, sd_attribute_kind kind) {
    return kind == SD_CONTROL && name[0] == '@' && sd_is_digit(name[1]) ? (uint32_t)strtoul(name + 1, NULL, 10)
                                                                        : SD_NONE;
}

/* The reader of .trace files: what it reads can be written, and reads back the same. */
#include "fuzz/fuzz.h"
#include "lts/trace_file.h"

FUZZ_SOURCE {
    sd_label_traces traces, copy;
    char *text;
    sd_source written = {.name = "copy.trace"};
    SD_TRY(sd_read_traces(arena, source, &traces, err));
    FILE *file = open_memstream(&text, &written.length);
    REQUIRE(file);
    sd_write_traces(&traces, source->text, file);
    fclose(file);
    SD_TRY(sd_defer(arena, free, text));
    written.text = text;
    REQUIRE(sd_read_traces(arena, &written, &copy, err) == SD_OK && copy.count == traces.count);
    for (size_t t = 0; t < traces.count; t++) {
        REQUIRE(copy.at[t].labels.count == traces.at[t].labels.count);
        for (size_t i = 0; i < traces.at[t].labels.count; i++)
            REQUIRE(strcmp(copy.at[t].labels.at[i], traces.at[t].labels.at[i]) == 0);
    }
    return SD_OK;
}

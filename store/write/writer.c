#include "store/write/writer.h"

#include "base/text.h"

sd_status sd_next_id(const sd_writer *writer, const char *table, int64_t *out, sd_error *err) {
    const char *sql;
    SD_TRY(sd_format(writer->arena, &sql, "SELECT coalesce(max(id), 0) + 1 FROM %s", table));
    return sd_sql_number(writer->db, sql, out, err);
}

sd_status sd_union_new(const sd_writer *writer, const char *table, const sd_statuses *statuses, uint32_t old_count,
                       uint32_t new_count, sd_union *out, sd_error *err) {
    *out = (sd_union){.count = old_count, .old_count = old_count, .old_partner = statuses[SD_OLD].partner};
    SD_TRY(SD_NEW(writer->arena, out->number_of_new, new_count));
    SD_TRY(SD_NEW(writer->arena, out->unmatched_new, new_count));
    for (uint32_t member = 0; member < new_count; member++) {
        uint32_t number = statuses[SD_NEW].partner[member];
        if (number == SD_NONE) {
            number = out->count++;
            out->unmatched_new[number - old_count] = member;
        }
        out->number_of_new[member] = number;
    }
    return sd_next_id(writer, table, &out->first, err);
}

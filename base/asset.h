/* The .sql, .html, .css and .js files of a folder, which the build turns into the table sd_FOLDER_assets. */
#ifndef SD_BASE_ASSET_H
#define SD_BASE_ASSET_H

#include <string.h>

/* A table is sorted by name, which is the file's without its folder, and ends with a NULL name. */
typedef struct {
    const char *name, *text;
} sd_asset;

/* The text, or NULL. */
static inline const char *sd_asset_text(const sd_asset *table, const char *name) {
    while (table->name && strcmp(table->name, name) != 0)
        table++;
    return table->text;
}

#endif

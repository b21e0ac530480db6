/* The report: one HTML file, made of the files under page/ and the data that they show. */
#ifndef SD_VIZ_REPORT_H
#define SD_VIZ_REPORT_H

#include "viz/options.h"

#include <sqlite3.h>
#include <stdio.h>

sd_status sd_viz_write_report(sqlite3 *db, const sd_viz_options *options, const char *path, FILE *file, sd_error *err);

#endif

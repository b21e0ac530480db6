/* An SQLite file system whose database is a file that is already open, and so need have no name. It takes no locks. */
#ifndef SD_STORE_DESCRIPTOR_H
#define SD_STORE_DESCRIPTOR_H

/* Registers it, and gives its name for sqlite3_open_v2. The name of a database there is its descriptor in decimal.
 * It can have no journal, and closing it leaves the descriptor open. */
const char *sd_descriptor_vfs(void);

#endif

#include "store/descriptor.h"

#include <errno.h>
#include <pthread.h>
#include <sqlite3.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define UNUSED __attribute__((unused))

typedef struct {
    sqlite3_file base;
    int descriptor;
} open_file;

static int descriptor_of(sqlite3_file *file) {
    return ((open_file *)file)->descriptor;
}

static int read_at(sqlite3_file *file, void *bytes, int size, sqlite3_int64 offset) {
    ssize_t done = pread(descriptor_of(file), bytes, (size_t)size, offset);
    if (done < 0)
        return SQLITE_IOERR_READ;
    memset((char *)bytes + done, 0, (size_t)(size - done));
    return done < size ? SQLITE_IOERR_SHORT_READ : SQLITE_OK;
}

static int write_at(sqlite3_file *file, const void *bytes, int size, sqlite3_int64 offset) {
    for (ssize_t done = 0, more; done < size; done += more) {
        more = pwrite(descriptor_of(file), (const char *)bytes + done, (size_t)(size - done), offset + done);
        if (more <= 0)
            return errno == ENOSPC ? SQLITE_FULL : SQLITE_IOERR_WRITE;
    }
    return SQLITE_OK;
}

static int truncate_to(sqlite3_file *file, sqlite3_int64 size) {
    return ftruncate(descriptor_of(file), size) == 0 ? SQLITE_OK : SQLITE_IOERR_TRUNCATE;
}

static int size_of(sqlite3_file *file, sqlite3_int64 *out) {
    struct stat about;
    if (fstat(descriptor_of(file), &about) != 0)
        return SQLITE_IOERR_FSTAT;
    *out = about.st_size;
    return SQLITE_OK;
}

/* 0 is both SQLITE_OK and the answer that asks for a default. */
static int nothing_to_do(UNUSED sqlite3_file *file) {
    return 0;
}

static int nothing_to_set(UNUSED sqlite3_file *file, UNUSED int level) {
    return SQLITE_OK;
}

static int is_reserved(UNUSED sqlite3_file *file, int *out) {
    *out = 0;
    return SQLITE_OK;
}

static int control(UNUSED sqlite3_file *file, UNUSED int operation, UNUSED void *argument) {
    return SQLITE_NOTFOUND;
}

static const sqlite3_io_methods methods = {.iVersion = 1,
                                           .xClose = nothing_to_do,
                                           .xRead = read_at,
                                           .xWrite = write_at,
                                           .xTruncate = truncate_to,
                                           .xSync = nothing_to_set,
                                           .xFileSize = size_of,
                                           .xLock = nothing_to_set,
                                           .xUnlock = nothing_to_set,
                                           .xCheckReservedLock = is_reserved,
                                           .xFileControl = control,
                                           .xSectorSize = nothing_to_do,
                                           .xDeviceCharacteristics = nothing_to_do};

static sqlite3_vfs vfs, *ordinary;

/* The files that SQLite sorts in have no name, and are ordinary ones. */
static int open_database(UNUSED sqlite3_vfs *self, const char *name, sqlite3_file *file, int flags, int *out_flags) {
    if (!name)
        return ordinary->xOpen(ordinary, name, file, flags, out_flags);
    if (!(flags & SQLITE_OPEN_MAIN_DB))
        return SQLITE_CANTOPEN;
    *(open_file *)file = (open_file){{&methods}, (int)strtol(name, NULL, 10)};
    if (out_flags)
        *out_flags = flags;
    return SQLITE_OK;
}

static int full_name(UNUSED sqlite3_vfs *self, const char *name, int size, char *out) {
    sqlite3_snprintf(size, out, "%s", name);
    return SQLITE_OK;
}

/* SQLite asks whether there is a journal. */
static int exists(UNUSED sqlite3_vfs *self, UNUSED const char *name, UNUSED int flags, int *out) {
    *out = 0;
    return SQLITE_OK;
}

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

const char *sd_descriptor_vfs(void) {
    static const char name[] = "specdiff-descriptor";
    pthread_mutex_lock(&lock);
    if (!ordinary && (ordinary = sqlite3_vfs_find(NULL))) {
        vfs = *ordinary;
        vfs.zName = name;
        vfs.xOpen = open_database;
        vfs.xFullPathname = full_name;
        vfs.xAccess = exists;
        sqlite3_vfs_register(&vfs, 0);
    }
    pthread_mutex_unlock(&lock);
    return name;
}

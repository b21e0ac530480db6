#include "base/output.h"

#include "base/text.h"

#include <assert.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static sd_status cannot_write(const sd_output *output, sd_error *err) {
    if (errno == ENOMEM)
        return SD_NO_MEMORY;
    return sd_fail(err, SD_IO_ERROR, output->path, "cannot write: %s", strerror(errno ? errno : EIO));
}

static void discard(void *resource) {
    sd_output *output = resource;
    if (output->file)
        fclose(output->file);
    if (output->temporary)
        unlink(output->temporary);
}

/* The temporary file is in the folder of the target, since a rename cannot cross file systems. */
static sd_status open_temporary(sd_arena *arena, sd_output *output, sd_error *err) {
    const char *name = NULL;
    int folder = (int)(sd_base_name(output->target) - output->target);
    for (unsigned attempt = 0; !output->file; attempt++) {
        SD_TRY(sd_format(arena, &name, "%.*s.specdiff-%d-%u.tmp", folder, output->target, getpid(), attempt));
        output->file = fopen(name, "wxe");
        if (!output->file && errno != EEXIST)
            return cannot_write(output, err);
    }
    output->temporary = name;
    return SD_OK;
}

sd_status sd_output_open(sd_arena *arena, const char *path, sd_output **out, sd_error *err) {
    SD_TRY(SD_NEW(arena, *out, 1));
    sd_output *output = *out;
    *output = (sd_output){.path = path, .target = path};
    SD_TRY(sd_defer(arena, discard, output));
    struct stat existing;
    if (stat(path, &existing) != 0)
        return errno == ENOENT ? open_temporary(arena, output, err) : cannot_write(output, err);
    if (!S_ISREG(existing.st_mode)) {
        output->file = fopen(path, "we");
        return output->file ? SD_OK : cannot_write(output, err);
    }
    char *target = access(path, W_OK) == 0 ? realpath(path, NULL) : NULL;
    if (!target)
        return cannot_write(output, err);
    SD_TRY(sd_defer(arena, free, target));
    output->target = target;
    SD_TRY(open_temporary(arena, output, err));
    fchmod(fileno(output->file), existing.st_mode & ACCESSPERMS);
    return SD_OK;
}

sd_status sd_output_close(sd_output *output, sd_error *err) {
    if (fflush(output->file) != 0 || ferror(output->file))
        return cannot_write(output, err);
    FILE *file = output->file;
    output->file = NULL;
    return fclose(file) == 0 ? SD_OK : cannot_write(output, err);
}

sd_status sd_output_commit(sd_output *output, sd_error *err) {
    assert(!output->file); /* it is closed */
    if (output->temporary && rename(output->temporary, output->target) != 0)
        return cannot_write(output, err);
    output->temporary = NULL;
    return SD_OK;
}

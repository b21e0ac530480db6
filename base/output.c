#include "base/output.h"

#include "base/text.h"

#include <assert.h>
#include <errno.h>
#include <fcntl.h>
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

#define DESCRIPTORS "/proc/self/fd/"

/* The temporary file is in the folder of the target, since a rename cannot cross file systems. */
static int folder_length(const sd_output *output) {
    return (int)(sd_base_name(output->target) - output->target);
}

/* Gives a temporary name to the unnamed file `*descriptor` or, if that is negative, makes a new file. */
static sd_status name_temporary(sd_output *output, int *descriptor, sd_error *err) {
    char unnamed[sizeof DESCRIPTORS + 12];
    snprintf(unnamed, sizeof unnamed, DESCRIPTORS "%d", *descriptor);
    for (unsigned attempt = 0; !output->temporary; attempt++) {
        const char *name;
        SD_TRY(sd_format(output->arena, &name, "%.*s.specdiff-%d-%u.tmp", folder_length(output), output->target,
                         getpid(), attempt));
        if (*descriptor >= 0 ? linkat(AT_FDCWD, unnamed, AT_FDCWD, name, AT_SYMLINK_FOLLOW) == 0
                             : (*descriptor = open(name, O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, DEFFILEMODE)) >= 0)
            output->temporary = name;
        else if (errno != EEXIST)
            return cannot_write(output, err);
    }
    return SD_OK;
}

static sd_status open_temporary(sd_output *output, const char *target, sd_error *err) {
    const char *folder;
    output->target = target;
    SD_TRY(sd_format(output->arena, &folder, "%.*s.", folder_length(output), target));
    int descriptor = access(DESCRIPTORS, X_OK) == 0 ? open(folder, O_RDWR | O_TMPFILE | O_CLOEXEC, DEFFILEMODE) : -1;
    if (descriptor < 0)
        SD_TRY(name_temporary(output, &descriptor, err));
    output->file = fdopen(descriptor, "w");
    if (!output->file)
        close(descriptor);
    return output->file ? SD_OK : SD_NO_MEMORY;
}

sd_status sd_output_open(sd_arena *arena, const char *path, sd_output **out, sd_error *err) {
    SD_TRY(SD_NEW(arena, *out, 1));
    sd_output *output = *out;
    *output = (sd_output){.path = path, .arena = arena};
    SD_TRY(sd_defer(arena, discard, output));
    struct stat existing;
    if (stat(path, &existing) != 0)
        return errno == ENOENT ? open_temporary(output, path, err) : cannot_write(output, err);
    if (!S_ISREG(existing.st_mode)) {
        output->file = fopen(path, "we");
        return output->file ? SD_OK : cannot_write(output, err);
    }
    char *target = access(path, W_OK) == 0 ? realpath(path, NULL) : NULL;
    if (!target)
        return cannot_write(output, err);
    SD_TRY(sd_defer(arena, free, target));
    SD_TRY(open_temporary(output, target, err));
    fchmod(fileno(output->file), existing.st_mode & ACCESSPERMS);
    return SD_OK;
}

sd_status sd_output_close(sd_output *output, sd_error *err) {
    if (fflush(output->file) != 0 || ferror(output->file))
        return cannot_write(output, err);
    if (output->target)
        SD_TRY(name_temporary(output, &(int){fileno(output->file)}, err));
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

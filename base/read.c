#include "base/read.h"

#include "base/memory.h"
#include "base/text.h"

#include <assert.h>
#include <errno.h>
#include <fcntl.h>
#include <iconv.h>
#include <limits.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#define ZLIB_CONST
#include <zlib.h>

enum { CHUNK = 1 << 16, SMALL_FILE = 16 << 20, END_OF_DOS_FILE = 0x1a };

typedef SD_VEC(char) bytes;

/* Each step of decoding replaces `content` or edits it in place, and leaves room for a NUL after it. */
typedef struct {
    sd_arena *arena;
    const char *name;
    bytes content;
    sd_error *err;
    bool mapped; /* the content is a mapping of the file, not a block of the arena */
} decoder;

static void replace_content(decoder *d, bytes by) {
    if (!d->mapped)
        sd_release(d->arena, d->content.at);
    d->mapped = false;
    d->content = by;
}

static bool starts_with(const bytes *content, const char *mark) {
    return content->count >= strlen(mark) && memcmp(content->at, mark, strlen(mark)) == 0;
}

static bool is_gzip(const bytes *content) {
    return starts_with(content, "\x1f\x8b");
}

/* iconv's name for the content's kind of UTF-16, or NULL for other text. Without a byte-order mark, UTF-16 is
 * recognised by two ASCII characters at the start. */
static const char *utf16_encoding(const bytes *content) {
    const char *at = content->at;
    if (starts_with(content, "\xff\xfe") || (content->count >= 4 && at[0] && !at[1] && at[2] && !at[3]))
        return "UTF-16LE";
    if (starts_with(content, "\xfe\xff") || (content->count >= 4 && !at[0] && at[1] && !at[2] && at[3]))
        return "UTF-16BE";
    return NULL;
}

static sd_status refuse_binary(decoder *d) {
    static const struct {
        const char *mark, *hint;
    } kinds[] = {
        {"SQLite format 3", "it is a database, which 'specdiff query' and 'specdiff viz' read"},
        {"PK\x03\x04", "it is a zip archive: unpack it first"},
        {"BZh", "it is packed with bzip2: unpack it first, or use gzip"},
        {"\xfd\x37zXZ", "it is packed with xz: unpack it first, or use gzip"},
        {"\x28\xb5\x2f\xfd", "it is packed with zstd: unpack it first, or use gzip"},
    };
    const char *hint = "mCRL2's ltsconvert and CADP's bcg_io turn their binary formats into .aut";
    for (size_t i = 0; i < SD_LENGTH(kinds); i++)
        if (starts_with(&d->content, kinds[i].mark))
            hint = kinds[i].hint;
    sd_error_set(d->err, d->name, "this is binary data, not a model or an LTS as text");
    sd_error_note(d->err, "%s", hint);
    return SD_BAD_INPUT;
}

static sd_status check_size(decoder *d, size_t size) {
    if (size > SMALL_FILE && size > sd_memory_limit() / 2)
        return sd_fail(d->err, SD_BAD_INPUT, d->name, "the text is larger than half of the memory available");
    return SD_OK;
}

/* Checks the size as the text grows, since a stream may be endless and a small archive may unpack to any size. */
static sd_status make_room(decoder *d, bytes *content, size_t more) {
    if (content->capacity - content->count < more)
        SD_TRY(check_size(d, content->count + more));
    return SD_RESERVE(d->arena, *content, more);
}

/* ---- gzip ---- */

static void end_inflating(void *stream) {
    inflateEnd(stream);
}

static sd_status unpack_gzip(decoder *d) {
    SD_SCRATCH(scratch);
    z_stream *stream;
    SD_TRY(SD_NEW(&scratch, stream, 1));
    if (inflateInit2(stream, MAX_WBITS + 16) != Z_OK)
        return SD_NO_MEMORY;
    SD_TRY(sd_defer(&scratch, end_inflating, stream));
    bytes packed = d->content, plain = {0};
    for (int result = Z_OK; result != Z_STREAM_END || is_gzip(&packed);) {
        if (result == Z_STREAM_END) /* another member follows */
            inflateReset(stream);
        SD_TRY(make_room(d, &plain, CHUNK + 1));
        uInt offered = (uInt)SD_MIN(packed.count, UINT_MAX);
        stream->next_in = (const Bytef *)packed.at;
        stream->avail_in = offered;
        stream->next_out = (Bytef *)plain.at + plain.count;
        stream->avail_out = CHUNK;
        result = inflate(stream, Z_NO_FLUSH);
        if (result == Z_MEM_ERROR)
            return SD_NO_MEMORY;
        if (result != Z_OK && result != Z_STREAM_END)
            return sd_fail(d->err, SD_BAD_INPUT, d->name, "the gzip data is %s",
                           result == Z_BUF_ERROR ? "cut off" : "damaged");
        packed.at += offered - stream->avail_in;
        packed.count -= offered - stream->avail_in;
        plain.count += CHUNK - stream->avail_out;
    }
    replace_content(d, plain);
    return SD_OK;
}

/* ---- Encodings ---- */

static void close_converter(void *converter) {
    iconv_close(converter);
}

/* Opens a converter from `encoding` to UTF-8, which `arena` closes. */
static sd_status open_converter(sd_arena *arena, decoder *d, const char *encoding, iconv_t *out) {
    *out = iconv_open("UTF-8", encoding);
    if ((intptr_t)*out != -1)
        return sd_defer(arena, close_converter, *out);
    if (errno == ENOMEM)
        return SD_NO_MEMORY;
    return sd_fail(d->err, SD_IO_ERROR, d->name, "cannot convert it from %s: %s", encoding, strerror(errno));
}

/* Appends the bytes from `at` to `end` as UTF-8. Returns `end`, or the first character that is ill-formed or cut off.
 * `text` must have room for the result. */
static char *append_converted(bytes *text, iconv_t converter, char *at, const char *end) {
    char *to = text->at + text->count;
    size_t left = (size_t)(end - at), room = text->capacity - text->count;
    iconv(converter, &at, &left, &to, &room);
    assert(!left || errno != E2BIG);
    text->count = (size_t)(to - text->at);
    return at;
}

/* A surrogate without its partner becomes U+FFFD, and an odd byte at the end is dropped. */
static sd_status convert_utf16(decoder *d, const char *encoding) {
    SD_SCRATCH(scratch);
    static const char replacement[] = {'\xef', '\xbf', '\xbd'};
    size_t units = d->content.count / 2;
    char *at = d->content.at, *end = at + 2 * units;
    bytes text = {0};
    iconv_t converter;
    SD_TRY(make_room(d, &text, 3 * units + 1));
    SD_TRY(open_converter(&scratch, d, encoding, &converter));
    for (; (at = append_converted(&text, converter, at, end)) < end; at += 2) {
        memcpy(text.at + text.count, replacement, sizeof replacement);
        text.count += sizeof replacement;
    }
    replace_content(d, text);
    return SD_OK;
}

/* Reads each byte that is not part of a UTF-8 character as Latin-1, so a file may mix the two. Latin-1 gives every
 * byte a character, which Windows-1252 does not. */
static sd_status convert_latin1(decoder *d) {
    char *at = d->content.at, *end = at + d->content.count;
    if (sd_utf8_prefix(at, d->content.count) == d->content.count)
        return SD_OK;
    SD_SCRATCH(scratch);
    bytes text = {0};
    iconv_t converter;
    SD_TRY(open_converter(&scratch, d, "ISO-8859-1", &converter));
    while (at < end) {
        size_t utf8 = sd_utf8_prefix(at, (size_t)(end - at));
        char *latin1 = at + utf8, *next = latin1;
        while (next < end && !sd_utf8_size(next, (size_t)(end - next)))
            next++;
        SD_TRY(make_room(d, &text, utf8 + 2 * (size_t)(next - latin1) + 1));
        memcpy(text.at + text.count, at, utf8);
        text.count += utf8;
        at = append_converted(&text, converter, latin1, next);
        assert(at == next);
    }
    replace_content(d, text);
    return SD_OK;
}

/* Drops byte-order marks at the start and DOS's Ctrl-Z at the end. Each \r\n, \r\r\n (from converting a file twice)
 * and lone \r becomes \n. */
static void normalise_lines(bytes *text) {
    const char *from = text->at, *end = from + text->count;
    while (end - from >= 3 && memcmp(from, "\xef\xbb\xbf", 3) == 0)
        from += 3;
    end -= end > from && end[-1] == END_OF_DOS_FILE;
    char *to = text->at;
    for (const char *cr = from; cr < end; from = cr + 1) {
        cr = memchr(from, '\r', (size_t)(end - from));
        cr = cr ? cr : end;
        if (to != from)
            memmove(to, from, (size_t)(cr - from));
        to += cr - from;
        bool before_newline = (end - cr > 1 && cr[1] == '\n') || (end - cr > 2 && cr[1] == '\r' && cr[2] == '\n');
        if (cr < end && !before_newline)
            *to++ = '\n';
    }
    *to = '\0';
    text->count = (size_t)(to - text->at);
}

static sd_status decode(decoder *d, const sd_source **out) {
    if (is_gzip(&d->content))
        SD_TRY(unpack_gzip(d));
    const char *utf16 = utf16_encoding(&d->content);
    if (utf16)
        SD_TRY(convert_utf16(d, utf16));
    if (memchr(d->content.at, '\0', d->content.count))
        return refuse_binary(d);
    SD_TRY(convert_latin1(d));
    normalise_lines(&d->content);
    sd_source *source;
    SD_TRY(SD_NEW(d->arena, source, 1));
    *source = (sd_source){sd_copy_text(d->arena, d->name, strlen(d->name)), d->content.at, d->content.count};
    *out = source;
    return source->name ? SD_OK : SD_NO_MEMORY;
}

sd_status sd_source_decode(sd_arena *arena, const char *name, const void *data, size_t size, const sd_source **out,
                           sd_error *err) {
    decoder d = {arena, name, {sd_copy_text(arena, data, size), size, size + 1}, err, false};
    return d.content.at ? decode(&d, out) : SD_NO_MEMORY;
}

/* ---- Files ---- */

static sd_status fail_to_read(const char *name, sd_error *err) {
    return sd_fail(err, SD_IO_ERROR, name, "cannot read it: %s", strerror(errno));
}

static void unmap(void *mapping) {
    munmap(((bytes *)mapping)->at, ((bytes *)mapping)->capacity);
}

/* Maps a large regular file, which saves clearing and filling as much memory. Any other file is left to be read. */
static sd_status map_all(decoder *d, int file) {
    struct stat about;
    if (fstat(file, &about) != 0 || !S_ISREG(about.st_mode) || about.st_size <= SMALL_FILE ||
        lseek(file, 0, SEEK_CUR) != 0)
        return SD_OK;
    size_t size = (size_t)about.st_size;
    SD_TRY(check_size(d, size));
    bytes *mapping;
    SD_TRY(SD_NEW(d->arena, mapping, 1));
    *mapping =
        (bytes){mmap(NULL, size + 1, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0), size, size + 1};
    if (mapping->at == MAP_FAILED)
        return SD_NO_MEMORY;
    SD_TRY(sd_defer(d->arena, unmap, mapping));
    d->mapped = mmap(mapping->at, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_FIXED, file, 0) != MAP_FAILED;
    if (d->mapped)
        d->content = *mapping;
    return SD_OK;
}

static sd_status read_all(decoder *d, int file) {
    bytes *content = &d->content;
    SD_TRY(map_all(d, file));
    for (ssize_t got = -1; got && !d->mapped;) {
        SD_TRY(make_room(d, content, CHUNK + 1));
        got = read(file, content->at + content->count, content->capacity - content->count - 1);
        if (got < 0 && errno != EINTR)
            return fail_to_read(d->name, d->err);
        content->count += (size_t)SD_MAX(got, 0);
        /* Binary data is refused early, since a device such as /dev/zero never ends. */
        if (content->count >= CHUNK && !is_gzip(content) && !utf16_encoding(content) &&
            memchr(content->at, '\0', CHUNK))
            return refuse_binary(d);
    }
    return SD_OK;
}

sd_status sd_source_read(sd_arena *arena, const char *path, const sd_source **out, sd_error *err) {
    bool piped = strcmp(path, "-") == 0;
    decoder d = {.arena = arena, .name = piped ? "<stdin>" : path, .err = err};
    int file = piped ? STDIN_FILENO : open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0)
        return fail_to_read(path, err);
    sd_status status = read_all(&d, file);
    if (!piped)
        close(file);
    return status == SD_OK ? decode(&d, out) : status;
}

#include "base/read.h"

#include "base/memory.h"
#include "base/text.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#define ZLIB_CONST
#include <zlib.h>

enum { CHUNK = 1 << 16, SMALL_FILE = 16 << 20, END_OF_DOS_FILE = 0x1a, REPLACEMENT_CHARACTER = 0xfffd };

typedef SD_VEC(char) bytes;

/* Each step of decoding replaces `content` or edits it in place, and leaves room for a NUL after it. */
typedef struct {
    sd_arena *arena;
    const char *name;
    bytes content;
    sd_error *err;
    bool mapped; /* the content is the file's own pages, and no block of the arena */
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

/* Which byte of a UTF-16 unit is the high one, or -1 for other text. Without a mark, two ASCII characters tell. */
static int utf16_high_byte(const bytes *content) {
    const char *at = content->at;
    if (starts_with(content, "\xff\xfe") || (content->count >= 4 && at[0] && !at[1] && at[2] && !at[3]))
        return 1;
    if (starts_with(content, "\xfe\xff") || (content->count >= 4 && !at[0] && at[1] && !at[2] && at[3]))
        return 0;
    return -1;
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

/* Makes room in what may be an endless stream, or a small archive of a vast one. */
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

static void put_character(bytes *text, uint32_t code) {
    text->count += sd_utf8_put(text->at + text->count, code);
}

static uint32_t utf16_unit(const bytes *content, size_t unit, int high) {
    const uint8_t *at = (const uint8_t *)content->at + 2 * unit;
    return (uint32_t)at[high] << 8 | at[!high];
}

static sd_status convert_utf16(decoder *d, int high) {
    size_t units = d->content.count / 2;
    bytes text = {0};
    SD_TRY(make_room(d, &text, 3 * units + 1));
    for (size_t i = 0; i < units; i++) {
        uint32_t code = utf16_unit(&d->content, i, high);
        uint32_t next = i + 1 < units ? utf16_unit(&d->content, i + 1, high) : 0;
        if (code >> 10 == 0xd800 >> 10 && next >> 10 == 0xdc00 >> 10) {
            code = 0x10000 + ((code & 0x3ff) << 10 | (next & 0x3ff));
            i++;
        }
        put_character(&text, code >> 11 == 0xd800 >> 11 ? REPLACEMENT_CHARACTER : code);
    }
    replace_content(d, text);
    return SD_OK;
}

/* The length of the longest start of `text` that is well-formed UTF-8. ASCII passes a word at a time. */
static size_t utf8_prefix(const char *text, size_t length) {
    size_t at = 0;
    for (size_t size = 1; size && at < length; at += size) {
        uint64_t words[4] = {0x80};
        if (length - at >= sizeof words)
            memcpy(words, text + at, sizeof words);
        bool ascii = !((words[0] | words[1] | words[2] | words[3]) & 0x8080808080808080U);
        size = ascii ? sizeof words : sd_utf8_size(text + at, length - at);
    }
    return at;
}

/* Takes each byte that is no part of a UTF-8 character as Latin-1, so a file that mixes the two reads right. */
static sd_status convert_latin1(decoder *d) {
    const char *at = d->content.at, *end = at + d->content.count;
    if (utf8_prefix(at, d->content.count) == d->content.count)
        return SD_OK;
    bytes text = {0};
    while (at < end) {
        size_t good = utf8_prefix(at, (size_t)(end - at));
        SD_TRY(make_room(d, &text, good + 3));
        memcpy(text.at + text.count, at, good);
        text.count += good;
        at += good;
        if (at < end)
            put_character(&text, (uint8_t)*at++);
    }
    replace_content(d, text);
    return SD_OK;
}

/* Drops the marks at either end, and makes \n of \r\n, of \r\r\n (converted twice) and of a lone \r. */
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
    int high = utf16_high_byte(&d->content);
    if (high >= 0)
        SD_TRY(convert_utf16(d, high));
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

/* A large file is mapped, which saves clearing and filling as much memory. Whatever cannot be is left to be read. */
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
        /* A device may pour out binary data without end. */
        if (content->count >= CHUNK && !is_gzip(content) && utf16_high_byte(content) < 0 &&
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

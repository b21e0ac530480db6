/* Shortening a user's text for a message. */
#ifndef SD_BASE_CLIP_H
#define SD_BASE_CLIP_H

#include <stdio.h>
#include <string.h>

typedef struct {
    char text[128];
} sd_clipping;

/* sd_clip(text, 40).text has up to that many bytes, in whole characters, and "..." if there were more. It is valid to
 * the end of the full expression. */
static inline sd_clipping sd_clip(const char *text, size_t most) {
    sd_clipping clipping;
    size_t room = sizeof clipping.text - sizeof "...", length = strnlen(text, most < room ? most : room);
    while (length && (text[length] & 0xc0) == 0x80)
        length--;
    memcpy(clipping.text, text, length);
    snprintf(clipping.text + length, sizeof "...", "%s", text[length] ? "..." : "");
    return clipping;
}

#endif

/* The two sides of a comparison. */
#ifndef SD_BASE_SIDES_H
#define SD_BASE_SIDES_H

/* Whatever comes in pairs is an array of two, indexed by these. */
enum { SD_OLD, SD_NEW, SD_SIDES };

/* The name that git gives the missing side of an added or deleted file. */
#define SD_ABSENT_SIDE "/dev/null"

/* "old" or "new". */
static inline const char *sd_side_name(unsigned side) {
    return side == SD_OLD ? "old" : "new";
}

#endif

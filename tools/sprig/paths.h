/* paths.h: taking paths apart and putting them together, as text. */
#ifndef TOOLS_SPRIG_PATHS_H
#define TOOLS_SPRIG_PATHS_H

#include "support/text.h"

/* "-" stands for standard input or output. False for null. */
bool path_is_stream(const char *path);
/* What follows the last slash. */
const char *path_base(const char *path);
/* The rest, with that slash. It is empty for a plain name. */
const char *path_folder(Arena *arena, const char *path);
/* An absolute `path` stays as it is. The folder may be empty, and may end with a slash. */
const char *path_join(Arena *arena, const char *folder, const char *path);

#endif

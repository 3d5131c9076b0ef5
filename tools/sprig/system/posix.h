/* posix.h: what the files that give system.h on POSIX share. */
#ifndef TOOLS_SPRIG_SYSTEM_POSIX_H
#define TOOLS_SPRIG_SYSTEM_POSIX_H

#include "tools/sprig/system.h"

/* memory.c */
void reserve_region(void);
/* A large input makes the memory that is taken from now on come in huge pages. */
void expect_input(size_t size);

/* files.c, on open files */
int read_all(Arena *arena, int file, Bytes *bytes, uint64_t *identity);
int write_all(int file, Bytes bytes);

#endif

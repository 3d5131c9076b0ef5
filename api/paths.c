/* paths.c: what a file's name tells of its language and stage. */
#include "api/compilation.h"

static const char stage_names[STAGE_COUNT][8] = {
    "vert", "tesc", "tese", "geom",  "frag",  "comp",  "task",
    "mesh", "rgen", "rint", "rahit", "rchit", "rmiss", "rcall"
};

const char *sprig_stage_name(sprig_stage stage)
{
    return (uint32_t)stage - 1 < STAGE_COUNT ? stage_names[stage - 1] : NULL;
}

/* Whether the first `length` bytes of the path end with a dot and that extension. */
static bool has_extension(const char *path, size_t length, const char *extension)
{
    size_t size = strlen(extension);
    return length > size && path[length - size - 1] == '.' && !memcmp(path + length - size, extension, size);
}

sprig_stage sprig_stage_of_path(const char *path)
{
    size_t length = strlen(path);
    if (has_extension(path, length, "glsl") || has_extension(path, length, "hlsl"))
        length -= strlen(".glsl");
    for (uint32_t i = 0; i < STAGE_COUNT; i++) {
        if (has_extension(path, length, stage_names[i]))
            return (sprig_stage)(i + 1);
    }
    return SPRIG_STAGE_AUTOMATIC;
}

sprig_language sprig_language_of_path(const char *path)
{
    size_t length = strlen(path);
    if (has_extension(path, length, "hlsl"))
        return SPRIG_LANGUAGE_HLSL;
    if (has_extension(path, length, "spvasm"))
        return SPRIG_LANGUAGE_ASSEMBLY;
    return has_extension(path, length, "spv") ? SPRIG_LANGUAGE_SPIRV : SPRIG_LANGUAGE_GLSL;
}

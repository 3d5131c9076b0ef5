/* render.h: draw with a vertex and a fragment shader on lavapipe. */
#ifndef TESTS_HARNESS_RENDER_H
#define TESTS_HARNESS_RENDER_H

#include "tests/harness/harness.h"

enum { IMAGE_SIZE = 8 };

typedef struct Image {
    float pixels[IMAGE_SIZE][IMAGE_SIZE][4]; /* by row; -1 where nothing was drawn */
} Image;

/* One triangle, from vertices 0 to 2. The shaders have no attributes and no resources. */
Image render_triangle(Module vertex, Module fragment);

#endif

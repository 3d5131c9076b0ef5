/* device.h: run compute shaders on lavapipe, the Vulkan driver that needs no GPU.
 * It does not depend on the rest of the harness, so tools may link device.c too. */
#ifndef TESTS_HARNESS_DEVICE_H
#define TESTS_HARNESS_DEVICE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <vulkan/vulkan.h>

typedef struct Device {
    VkInstance instance;
    VkPhysicalDevice physical;
    VkDevice handle; /* with every core feature that the driver has */
    VkQueue queue;
    VkCommandPool commands;
} Device;

/* Made on first use, and kept until the process ends. Null if there is no such driver. */
const Device *device_get(void);

typedef struct DeviceBuffer {
    uint32_t *words; /* read before the dispatch, and written after it */
    size_t count;
    uint32_t set, binding;
    bool is_uniform;
} DeviceBuffer;

enum { DEVICE_MOST_BUFFERS = 8, DEVICE_SET_COUNT = 8 };

typedef struct Dispatch {
    const uint32_t *code;
    size_t word_count;
    const DeviceBuffer *buffers;
    uint32_t buffer_count;
    uint32_t group_count;    /* along x; zero for one */
    const char *entry_point; /* null for "main" */
    const VkSpecializationInfo *specialization;
    const void *push_constants;
    uint32_t push_constant_size;
} Dispatch;

/* Null, or what went wrong. */
const char *device_dispatch(const Dispatch *dispatch);

#endif

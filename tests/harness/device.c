/* device.c: see device.h. */
#include "tests/harness/device.h"

#include <string.h>

#define TYPE(name) .sType = VK_STRUCTURE_TYPE_##name
#define TRY(call)                                                                                            \
    do {                                                                                                     \
        if ((call) != VK_SUCCESS)                                                                            \
            return "the driver refused " #call;                                                              \
    } while (0)

static VkPhysicalDevice find_processor(VkInstance instance)
{
    VkPhysicalDevice all[16];
    uint32_t count = sizeof all / sizeof all[0];
    if (vkEnumeratePhysicalDevices(instance, &count, all) < 0)
        return NULL;
    for (uint32_t i = 0; i < count; i++) {
        VkPhysicalDeviceProperties properties;
        vkGetPhysicalDeviceProperties(all[i], &properties);
        if (properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU)
            return all[i];
    }
    return NULL;
}

static const char *open_device(Device *device)
{
    VkApplicationInfo application = { TYPE(APPLICATION_INFO), .apiVersion = VK_API_VERSION_1_3 };
    VkInstanceCreateInfo instance = { TYPE(INSTANCE_CREATE_INFO), .pApplicationInfo = &application };
    TRY(vkCreateInstance(&instance, NULL, &device->instance));
    device->physical = find_processor(device->instance);
    if (!device->physical)
        return "no device";

    VkPhysicalDeviceVulkan13Features features13 = { TYPE(PHYSICAL_DEVICE_VULKAN_1_3_FEATURES) };
    VkPhysicalDeviceVulkan12Features features12 = { TYPE(PHYSICAL_DEVICE_VULKAN_1_2_FEATURES), &features13 };
    VkPhysicalDeviceVulkan11Features features11 = { TYPE(PHYSICAL_DEVICE_VULKAN_1_1_FEATURES), &features12 };
    VkPhysicalDeviceFeatures2 features = { TYPE(PHYSICAL_DEVICE_FEATURES_2), &features11 };
    vkGetPhysicalDeviceFeatures2(device->physical, &features);
    VkDeviceQueueCreateInfo queue = { TYPE(DEVICE_QUEUE_CREATE_INFO), .queueCount = 1,
                                      .pQueuePriorities = &(float){ 1 } };
    VkDeviceCreateInfo info = { TYPE(DEVICE_CREATE_INFO), &features, .queueCreateInfoCount = 1,
                                .pQueueCreateInfos = &queue };
    TRY(vkCreateDevice(device->physical, &info, NULL, &device->handle));
    vkGetDeviceQueue(device->handle, 0, 0, &device->queue);
    VkCommandPoolCreateInfo pool = { TYPE(COMMAND_POOL_CREATE_INFO) };
    TRY(vkCreateCommandPool(device->handle, &pool, NULL, &device->commands));
    return NULL;
}

const Device *device_get(void)
{
    static Device device;
    return device.commands || !open_device(&device) ? &device : NULL;
}

/* All that one dispatch makes. Vulkan lets null handles be destroyed, so clean-up is one list. */
typedef struct Run {
    const Device *device;
    const Dispatch *dispatch;
    VkBuffer buffers[DEVICE_MOST_BUFFERS];
    VkDeviceMemory memories[DEVICE_MOST_BUFFERS];
    void *mapped[DEVICE_MOST_BUFFERS];
    uint32_t set_count;
    VkDescriptorSetLayout set_layouts[DEVICE_SET_COUNT];
    VkDescriptorSet sets[DEVICE_SET_COUNT];
    VkDescriptorPool pool;
    VkShaderModule shader;
    VkPipelineLayout layout;
    VkPipeline pipeline;
    VkCommandBuffer commands;
} Run;

static VkDescriptorType descriptor_type(const DeviceBuffer *buffer)
{
    return buffer->is_uniform ? VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER : VK_DESCRIPTOR_TYPE_STORAGE_BUFFER;
}

static const char *make_sets(Run *run)
{
    const Dispatch *dispatch = run->dispatch;
    for (uint32_t set = 0; set < run->set_count; set++) {
        VkDescriptorSetLayoutBinding bindings[DEVICE_MOST_BUFFERS];
        VkDescriptorSetLayoutCreateInfo info = { TYPE(DESCRIPTOR_SET_LAYOUT_CREATE_INFO),
                                                 .pBindings = bindings };
        for (const DeviceBuffer *buffer = dispatch->buffers;
             buffer < dispatch->buffers + dispatch->buffer_count; buffer++) {
            if (buffer->set == set)
                bindings[info.bindingCount++] =
                    (VkDescriptorSetLayoutBinding){ buffer->binding, descriptor_type(buffer), 1,
                                                    VK_SHADER_STAGE_COMPUTE_BIT };
        }
        TRY(vkCreateDescriptorSetLayout(run->device->handle, &info, NULL, &run->set_layouts[set]));
    }
    VkDescriptorPoolSize sizes[] = { { VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, DEVICE_MOST_BUFFERS },
                                     { VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER, DEVICE_MOST_BUFFERS } };
    VkDescriptorPoolCreateInfo pool = { TYPE(DESCRIPTOR_POOL_CREATE_INFO), .maxSets = run->set_count, 2,
                                        sizes };
    TRY(vkCreateDescriptorPool(run->device->handle, &pool, NULL, &run->pool));
    VkDescriptorSetAllocateInfo sets = { TYPE(DESCRIPTOR_SET_ALLOCATE_INFO), NULL, run->pool, run->set_count,
                                         run->set_layouts };
    TRY(vkAllocateDescriptorSets(run->device->handle, &sets, run->sets));
    return NULL;
}

/* lavapipe has one type of memory, which the host sees coherently. */
static const char *make_buffer(Run *run, uint32_t index)
{
    VkDevice device = run->device->handle;
    const DeviceBuffer *buffer = &run->dispatch->buffers[index];
    VkBufferCreateInfo info = { TYPE(BUFFER_CREATE_INFO), .size = buffer->count * sizeof(uint32_t),
                                .usage =
                                    VK_BUFFER_USAGE_STORAGE_BUFFER_BIT | VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT };
    TRY(vkCreateBuffer(device, &info, NULL, &run->buffers[index]));
    VkMemoryRequirements needs;
    vkGetBufferMemoryRequirements(device, run->buffers[index], &needs);
    VkMemoryAllocateInfo memory = { TYPE(MEMORY_ALLOCATE_INFO), .allocationSize = needs.size };
    TRY(vkAllocateMemory(device, &memory, NULL, &run->memories[index]));
    TRY(vkBindBufferMemory(device, run->buffers[index], run->memories[index], 0));
    TRY(vkMapMemory(device, run->memories[index], 0, VK_WHOLE_SIZE, 0, &run->mapped[index]));
    memcpy(run->mapped[index], buffer->words, info.size);

    VkDescriptorBufferInfo whole = { run->buffers[index], 0, VK_WHOLE_SIZE };
    VkWriteDescriptorSet write = {
        TYPE(WRITE_DESCRIPTOR_SET), .dstSet = run->sets[buffer->set],          .dstBinding = buffer->binding,
        .descriptorCount = 1,       .descriptorType = descriptor_type(buffer), .pBufferInfo = &whole
    };
    vkUpdateDescriptorSets(device, 1, &write, 0, NULL);
    return NULL;
}

static const char *make_pipeline(Run *run)
{
    VkDevice device = run->device->handle;
    const Dispatch *dispatch = run->dispatch;
    VkShaderModuleCreateInfo shader = { TYPE(SHADER_MODULE_CREATE_INFO),
                                        .codeSize = dispatch->word_count * sizeof(uint32_t),
                                        .pCode = dispatch->code };
    TRY(vkCreateShaderModule(device, &shader, NULL, &run->shader));
    VkPushConstantRange range = { VK_SHADER_STAGE_COMPUTE_BIT, 0, dispatch->push_constant_size };
    VkPipelineLayoutCreateInfo layout = { TYPE(PIPELINE_LAYOUT_CREATE_INFO), .setLayoutCount = run->set_count,
                                          run->set_layouts, range.size > 0, &range };
    TRY(vkCreatePipelineLayout(device, &layout, NULL, &run->layout));
    VkComputePipelineCreateInfo pipeline = {
        TYPE(COMPUTE_PIPELINE_CREATE_INFO),
        .stage = { TYPE(PIPELINE_SHADER_STAGE_CREATE_INFO), .stage = VK_SHADER_STAGE_COMPUTE_BIT, run->shader,
                   dispatch->entry_point ? dispatch->entry_point : "main", dispatch->specialization },
        .layout = run->layout,
    };
    TRY(vkCreateComputePipelines(device, NULL, 1, &pipeline, NULL, &run->pipeline));
    return NULL;
}

static const char *submit(Run *run)
{
    const Dispatch *dispatch = run->dispatch;
    VkCommandBufferAllocateInfo commands = { TYPE(COMMAND_BUFFER_ALLOCATE_INFO),
                                             .commandPool = run->device->commands, .commandBufferCount = 1 };
    TRY(vkAllocateCommandBuffers(run->device->handle, &commands, &run->commands));
    TRY(vkBeginCommandBuffer(run->commands, &(VkCommandBufferBeginInfo){ TYPE(COMMAND_BUFFER_BEGIN_INFO) }));
    vkCmdBindPipeline(run->commands, VK_PIPELINE_BIND_POINT_COMPUTE, run->pipeline);
    vkCmdBindDescriptorSets(run->commands, VK_PIPELINE_BIND_POINT_COMPUTE, run->layout, 0, run->set_count,
                            run->sets, 0, NULL);
    if (dispatch->push_constant_size)
        vkCmdPushConstants(run->commands, run->layout, VK_SHADER_STAGE_COMPUTE_BIT, 0,
                           dispatch->push_constant_size, dispatch->push_constants);
    vkCmdDispatch(run->commands, dispatch->group_count ? dispatch->group_count : 1, 1, 1);
    TRY(vkEndCommandBuffer(run->commands));
    VkSubmitInfo submission = { TYPE(SUBMIT_INFO), .commandBufferCount = 1,
                                .pCommandBuffers = &run->commands };
    TRY(vkQueueSubmit(run->device->queue, 1, &submission, NULL));
    TRY(vkQueueWaitIdle(run->device->queue));
    for (uint32_t i = 0; i < dispatch->buffer_count; i++)
        memcpy(dispatch->buffers[i].words, run->mapped[i], dispatch->buffers[i].count * sizeof(uint32_t));
    return NULL;
}

static void clean_up(Run *run)
{
    VkDevice device = run->device->handle;
    vkFreeCommandBuffers(device, run->device->commands, 1, &run->commands);
    vkDestroyPipeline(device, run->pipeline, NULL);
    vkDestroyPipelineLayout(device, run->layout, NULL);
    vkDestroyShaderModule(device, run->shader, NULL);
    vkDestroyDescriptorPool(device, run->pool, NULL);
    for (uint32_t i = 0; i < run->set_count; i++)
        vkDestroyDescriptorSetLayout(device, run->set_layouts[i], NULL);
    for (uint32_t i = 0; i < run->dispatch->buffer_count; i++) {
        vkDestroyBuffer(device, run->buffers[i], NULL);
        vkFreeMemory(device, run->memories[i], NULL);
    }
}

const char *device_dispatch(const Dispatch *dispatch)
{
    Run run = { device_get(), dispatch, .set_count = 1 };
    if (!run.device)
        return "there is no lavapipe driver; Debian has it in mesa-vulkan-drivers";
    for (uint32_t i = 0; i < dispatch->buffer_count; i++) {
        if (i >= DEVICE_MOST_BUFFERS || dispatch->buffers[i].set >= DEVICE_SET_COUNT)
            return "too many buffers or sets";
        if (dispatch->buffers[i].set >= run.set_count)
            run.set_count = dispatch->buffers[i].set + 1;
    }
    const char *error = make_sets(&run);
    for (uint32_t i = 0; i < dispatch->buffer_count && !error; i++)
        error = make_buffer(&run, i);
    if (!error)
        error = make_pipeline(&run);
    if (!error)
        error = submit(&run);
    clean_up(&run);
    return error;
}

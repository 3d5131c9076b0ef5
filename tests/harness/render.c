/* render.c: see render.h. What it makes lasts as long as the test's process. */
#include "tests/harness/render.h"

#define TYPE(name) .sType = VK_STRUCTURE_TYPE_##name
#define MUST(call) ck_assert_int_eq(call, VK_SUCCESS)

static const VkFormat PIXEL_FORMAT = VK_FORMAT_R32G32B32A32_SFLOAT;
static const VkRect2D AREA = { .extent = { IMAGE_SIZE, IMAGE_SIZE } };
static const VkImageSubresourceRange WHOLE_IMAGE = { VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1 };

typedef struct Target {
    VkImage image;
    VkImageView view;
    VkDeviceMemory memory;
} Target;

static Target make_target(VkDevice device)
{
    Target target;
    VkImageCreateInfo image = { TYPE(IMAGE_CREATE_INFO),
                                .imageType = VK_IMAGE_TYPE_2D,
                                PIXEL_FORMAT,
                                { IMAGE_SIZE, IMAGE_SIZE, 1 },
                                1,
                                1,
                                VK_SAMPLE_COUNT_1_BIT,
                                VK_IMAGE_TILING_LINEAR,
                                VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT };
    MUST(vkCreateImage(device, &image, NULL, &target.image));
    VkMemoryRequirements needs;
    vkGetImageMemoryRequirements(device, target.image, &needs);
    MUST(vkAllocateMemory(device, &(VkMemoryAllocateInfo){ TYPE(MEMORY_ALLOCATE_INFO), NULL, needs.size },
                          NULL, &target.memory));
    MUST(vkBindImageMemory(device, target.image, target.memory, 0));
    VkImageViewCreateInfo view = { TYPE(IMAGE_VIEW_CREATE_INFO), .image = target.image, VK_IMAGE_VIEW_TYPE_2D,
                                   PIXEL_FORMAT, .subresourceRange = WHOLE_IMAGE };
    MUST(vkCreateImageView(device, &view, NULL, &target.view));
    return target;
}

static VkPipelineShaderStageCreateInfo make_stage(VkDevice device, VkShaderStageFlagBits stage, Module module)
{
    VkPipelineShaderStageCreateInfo info = { TYPE(PIPELINE_SHADER_STAGE_CREATE_INFO), .stage = stage,
                                             .pName = "main" };
    VkShaderModuleCreateInfo code = { TYPE(SHADER_MODULE_CREATE_INFO),
                                      .codeSize = module.count * sizeof(uint32_t), module.words };
    MUST(vkCreateShaderModule(device, &code, NULL, &info.module));
    return info;
}

static VkPipeline make_pipeline(VkDevice device, Module vertex, Module fragment)
{
    VkPipelineShaderStageCreateInfo stages[] = { make_stage(device, VK_SHADER_STAGE_VERTEX_BIT, vertex),
                                                 make_stage(device, VK_SHADER_STAGE_FRAGMENT_BIT, fragment) };
    VkPipelineRenderingCreateInfo formats = { TYPE(PIPELINE_RENDERING_CREATE_INFO), .colorAttachmentCount = 1,
                                              &PIXEL_FORMAT };
    VkPipelineVertexInputStateCreateInfo input = { TYPE(PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO) };
    VkPipelineInputAssemblyStateCreateInfo assembly = { TYPE(PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO),
                                                        .topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST };
    VkViewport viewport = { 0, 0, IMAGE_SIZE, IMAGE_SIZE, 0, 1 };
    VkPipelineViewportStateCreateInfo view = { TYPE(PIPELINE_VIEWPORT_STATE_CREATE_INFO), .viewportCount = 1,
                                               &viewport, 1, &AREA };
    VkPipelineRasterizationStateCreateInfo raster = { TYPE(PIPELINE_RASTERIZATION_STATE_CREATE_INFO),
                                                      .lineWidth = 1 };
    VkPipelineMultisampleStateCreateInfo samples = { TYPE(PIPELINE_MULTISAMPLE_STATE_CREATE_INFO),
                                                     .rasterizationSamples = VK_SAMPLE_COUNT_1_BIT };
    VkPipelineColorBlendAttachmentState writing = { .colorWriteMask = 0xF };
    VkPipelineColorBlendStateCreateInfo blend = { TYPE(PIPELINE_COLOR_BLEND_STATE_CREATE_INFO),
                                                  .attachmentCount = 1, &writing };
    VkGraphicsPipelineCreateInfo info = { TYPE(GRAPHICS_PIPELINE_CREATE_INFO),
                                          &formats,
                                          0,
                                          2,
                                          stages,
                                          &input,
                                          &assembly,
                                          .pViewportState = &view,
                                          &raster,
                                          &samples,
                                          .pColorBlendState = &blend };
    MUST(vkCreatePipelineLayout(device, &(VkPipelineLayoutCreateInfo){ TYPE(PIPELINE_LAYOUT_CREATE_INFO) },
                                NULL, &info.layout));
    VkPipeline pipeline;
    MUST(vkCreateGraphicsPipelines(device, NULL, 1, &info, NULL, &pipeline));
    return pipeline;
}

static void draw(const Device *device, Target target, VkPipeline pipeline)
{
    VkCommandBuffer commands;
    VkCommandBufferAllocateInfo one = { TYPE(COMMAND_BUFFER_ALLOCATE_INFO), .commandPool = device->commands,
                                        .commandBufferCount = 1 };
    MUST(vkAllocateCommandBuffers(device->handle, &one, &commands));
    MUST(vkBeginCommandBuffer(commands, &(VkCommandBufferBeginInfo){ TYPE(COMMAND_BUFFER_BEGIN_INFO) }));
    VkImageMemoryBarrier barrier = { TYPE(IMAGE_MEMORY_BARRIER), .newLayout = VK_IMAGE_LAYOUT_GENERAL,
                                     .image = target.image, WHOLE_IMAGE };
    vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_TOP_OF_PIPE_BIT, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, 0,
                         0, NULL, 0, NULL, 1, &barrier);
    VkRenderingAttachmentInfo colour = { TYPE(RENDERING_ATTACHMENT_INFO),
                                         NULL,
                                         target.view,
                                         VK_IMAGE_LAYOUT_GENERAL,
                                         .loadOp = VK_ATTACHMENT_LOAD_OP_CLEAR,
                                         .clearValue.color.float32 = { -1, -1, -1, -1 } };
    vkCmdBeginRendering(commands, &(VkRenderingInfo){ TYPE(RENDERING_INFO), .renderArea = AREA, 1,
                                                      .colorAttachmentCount = 1, &colour });
    vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, pipeline);
    vkCmdDraw(commands, 3, 1, 0, 0);
    vkCmdEndRendering(commands);
    MUST(vkEndCommandBuffer(commands));
    MUST(vkQueueSubmit(device->queue, 1,
                       &(VkSubmitInfo){ TYPE(SUBMIT_INFO), .commandBufferCount = 1, &commands }, NULL));
    MUST(vkQueueWaitIdle(device->queue));
}

Image render_triangle(Module vertex, Module fragment)
{
    const Device *device = device_get();
    ck_assert_msg(device, "there is no lavapipe driver");
    Target target = make_target(device->handle);
    draw(device, target, make_pipeline(device->handle, vertex, fragment));

    VkSubresourceLayout layout;
    vkGetImageSubresourceLayout(device->handle, target.image,
                                &(VkImageSubresource){ VK_IMAGE_ASPECT_COLOR_BIT }, &layout);
    void *bytes;
    MUST(vkMapMemory(device->handle, target.memory, 0, VK_WHOLE_SIZE, 0, &bytes));
    Image image;
    for (uint32_t row = 0; row < IMAGE_SIZE; row++)
        memcpy(image.pixels[row], (char *)bytes + layout.offset + row * layout.rowPitch,
               sizeof image.pixels[row]);
    return image;
}

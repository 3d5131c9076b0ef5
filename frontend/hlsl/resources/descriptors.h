/* descriptors.h: the resources that a shader declares, as they wait for their bindings. */
#ifndef FRONTEND_HLSL_RESOURCES_DESCRIPTORS_H
#define FRONTEND_HLSL_RESOURCES_DESCRIPTORS_H

#include "frontend/hlsl/rules.h"

typedef enum { HEAP_NONE, HEAP_RESOURCES, HEAP_SAMPLERS, HEAP_COUNTERS } DescriptorHeap;

typedef struct Descriptor {
    Variable *variable;
    Register slot;
    ResourceClass class; /* as GLSL would see it */
    bool is_writable;
    bool is_combined;                    /* with the texture or sampler at the same binding */
    bool is_live;                        /* the entry point reaches it */
    struct Descriptor *buffer, *counter; /* each links to the other */
    bool is_late; /* it comes after the declared ones, as DXC makes it on its first use */
    DescriptorHeap heap;
    bool is_ordered; /* a rasterizer-ordered view */
} Descriptor;

/* A cbuffer, or $Globals, whose members are still being declared. */
typedef struct OpenBlock {
    Variable *variable; /* null until it has a member */
    Descriptor *descriptor;
    MemberVec members;
    Traits traits;
    bool is_storage;
    Name *name;
} OpenBlock;

typedef struct Resources {
    VEC(Descriptor *) descriptors;
    Map descriptor_of;   /* from its variable */
    Map heaps;           /* from a type to the Symbol of its array */
    bool takes_coherent; /* a globallycoherent variable is being initialized */
    bool has_push_constants;
    OpenBlock globals;
    OpenBlock *block; /* that uniforms are added to */
} Resources;

#endif

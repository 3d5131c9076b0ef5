/* descriptors.h: the resources that a shader declares, as they wait for their bindings. */
#ifndef FRONTEND_HLSL_RESOURCES_DESCRIPTORS_H
#define FRONTEND_HLSL_RESOURCES_DESCRIPTORS_H

#include "frontend/hlsl/rules.h"

enum { RUN_LIMIT = 1 << 16 }; /* bindings that are set aside for one array */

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
    uint32_t run; /* for the first resource of a struct: how many bindings the whole struct takes */
    struct Descriptor *previous; /* for each other: the one before it */
    bool is_ordered;             /* a rasterizer-ordered view */
} Descriptor;

/* As in Direct3D, where each element of an array has a register. */
static inline uint32_t register_count(const Type *type)
{
    return type->kind == TYPE_ARRAY && type->sizing == ARRAY_SIZED ? type->count : 1;
}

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
    bool has_structs; /* of resources */
    OpenBlock globals;
    OpenBlock *block; /* that uniforms are added to */
} Resources;

/* resources.c */
Descriptor *hlsl_new_descriptor(Hlsl *hlsl, Variable *variable, ResourceClass class, const Traits *traits);
/* Bindings are given out in the order of these calls. */
Descriptor *hlsl_add_descriptor(Hlsl *hlsl, Descriptor *descriptor);
/* Makes the variable of a resource or an array of them, and gives the symbol that meaning. */
void hlsl_define_resource(Hlsl *hlsl, Symbol *symbol, Type *type, const Traits *traits, DescriptorHeap heap);

/* blocks.c */
/* Makes the symbol a member of the block that is open. */
void hlsl_define_member(Hlsl *hlsl, Symbol *symbol, Type *type, const Traits *traits);
/* Push constants or a shader record. */
void hlsl_define_unbound_block(Hlsl *hlsl, Symbol *symbol, Type *type, const Traits *traits);
void hlsl_check_offsets(Hlsl *hlsl, Type *block);

#endif

/* interface.h: from the parameters of the entry point to the inputs and outputs of its stage.
 *
 * Vulkan wants a variable for each semantic, so a parameter becomes a tree of ports with the shape of its
 * type. The module's entry point is a wrapper that gathers the arguments from the input ports, calls the
 * shader's function, and scatters what comes back to the output ports.
 */
#ifndef FRONTEND_HLSL_STAGES_INTERFACE_H
#define FRONTEND_HLSL_STAGES_INTERFACE_H

#include "frontend/hlsl/rules.h"

enum { LOCATION_LIMIT = 4096 };
typedef struct Port {
    Type *type;
    struct Port *parts; /* one for each member or element; null in a leaf */
    Variable *variable;
    bool is_arrayed; /* the variable has an element for each vertex or primitive */
    bool is_packed;  /* the scalars lie in an array, from `first` on */
    uint32_t first;
    const char *semantic; /* with its index; may be null */
    uint32_t index;
    SourcePosition position;
} Port;

typedef VEC(Port *) PortVec;

/* A group of inputs or outputs that are arrayed alike. */
typedef struct Signature {
    Stage stage;
    bool is_output;
    uint32_t count;      /* of vertices or primitives; zero unless it is arrayed */
    uint32_t qualifiers; /* flags for each variable: patch or per-primitive */
    uint32_t stream;     /* of a geometry shader's outputs */
    PortVec leaves;
    PortVec distances[2]; /* clip and cull */
} Signature;

typedef struct Stream {
    Type *type;
    Port *port;
} Stream;

typedef struct MeshOutput {
    Word word;
    Type *type;
    Signature *signature;
    Port *port;
} MeshOutput;

/* An input that GetAttributeAtVertex reads: a parameter of the entry function, or a member of one. */
typedef struct VertexInput {
    const Expr *part;
    Variable *array;
} VertexInput;

typedef struct Entry {
    HlslFunction *function;
    HlslFunction initializers; /* stands for those of the globals */
    Map payloads;              /* by their storage class */
    VEC(Signature *) signatures;
    VEC(VertexInput) vertex_inputs;
    VEC(MeshOutput) mesh_outputs; /* of any function of the file */
    Signature *inputs, *outputs;  /* those that are not arrayed */
    Port *input_patch, *output_patch;
    uint32_t input_vertices; /* of the primitive or patch */
    uint32_t workgroup_size[3];
    uint32_t vertex_count, primitive_count; /* that the stage puts out */
    VEC(Stream) streams;
} Entry;

/* semantics.c */

Signature *hlsl_new_signature(Hlsl *hlsl, Stage stage, bool is_output, uint32_t count, uint32_t qualifiers);
/* One of the entry point's. */
Signature *hlsl_add_signature(Hlsl *hlsl, bool is_output, uint32_t count, uint32_t qualifiers);
Port *hlsl_add_port(Hlsl *hlsl, Signature *signature, Type *type, const Traits *traits);
/* Once all its ports are added, and before any is read or written. */
void hlsl_close_signature(Hlsl *hlsl, Signature *signature);
/* ports.c */

/* `vertex` is null for the first, or if the port is not arrayed. Reading uses it many times. */
Expr *hlsl_read_port(Hlsl *hlsl, const Port *port, Expr *vertex);
Expr *hlsl_write_port(Hlsl *hlsl, const Port *port, Expr *vertex, Expr *value);
/* Whether the elements of an arrayed leaf's variable are just its values. */
bool hlsl_is_plain_port(const Hlsl *hlsl, const Port *port);
/* locations.c: for the entry point's signatures. */
void hlsl_assign_locations(Hlsl *hlsl, bool of_outputs);

/* wrapper.c: the statements of the wrapper. */
Stmt *hlsl_wrap_entry(Hlsl *hlsl);

/* entry.c: the last global function of this name that has a body, or null. */
HlslFunction *hlsl_find_definition(Hlsl *hlsl, const char *name);

/* stages.c */

/* The execution modes that the entry point's attributes ask for. */
void hlsl_apply_entry_attributes(Hlsl *hlsl);
void hlsl_add_mode(Hlsl *hlsl, SpvExecutionMode mode);
void hlsl_add_counted_mode(Hlsl *hlsl, SpvExecutionMode mode, uint32_t count);
/* Null, with an error, if the entry point lacks it. */
const Annotation *hlsl_required_attribute(Hlsl *hlsl, const char *name);

/* streams.c */
/* Gives a parameter of the entry point its outputs, and returns its argument. */
Expr *hlsl_add_stream(Hlsl *hlsl, const ParameterTraits *parameter);
/* Once the signatures are closed. */
void hlsl_define_appends(Hlsl *hlsl);

/* barycentrics.c */

Expr *hlsl_get_attribute_at_vertex(Hlsl *hlsl, const CallRequest *call);
/* `root` is the parameter's input; it may be null. */
void hlsl_adopt_vertex_inputs(Hlsl *hlsl, Port *root, const Variable *parameter);

/* mesh.c */

/* WORD_VERTICES, WORD_PRIMITIVES or WORD_INDICES; or zero. */
Word hlsl_mesh_word(const Traits *traits);
/* What a parameter with one of those words stands for. */
Expr *hlsl_mesh_output(Hlsl *hlsl, const ParameterTraits *parameter);
/* Makes it one of the entry point's outputs. */
void hlsl_adopt_mesh_output(Hlsl *hlsl, const ParameterTraits *parameter);

#endif

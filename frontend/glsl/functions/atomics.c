/* atomics.c: GLSL's barriers and its atomic functions on memory, images and counters. */
#include "frontend/glsl/expressions/expressions.h"
#include "frontend/glsl/functions/functions.h"

enum {
    ACQUIRE = SpvMemorySemanticsAcquireMask,
    RELEASE = SpvMemorySemanticsReleaseMask,
    ACQUIRE_RELEASE = SpvMemorySemanticsAcquireReleaseMask,
    ORDERS = ACQUIRE | RELEASE | ACQUIRE_RELEASE,
    AVAILABLE = SpvMemorySemanticsMakeAvailableMask,
    VISIBLE = SpvMemorySemanticsMakeVisibleMask,
    VOLATILE = SpvMemorySemanticsVolatileMask,
};

/* What is wrong with explicit semantics, by the rules of GL_KHR_memory_scope_semantics; or null. */
static const char *fault_in_semantics(SpvOp op, bool only_reads, uint32_t storage, uint32_t semantics)
{
    uint32_t order = semantics & ORDERS;
    bool is_barrier = op == SpvOpControlBarrier || op == SpvOpMemoryBarrier;
    if (semantics & ~(uint32_t)(ORDERS | AVAILABLE | VISIBLE | VOLATILE))
        return "semantics may only have gl_Semantics bits";
    if (storage &
        ~(uint32_t)(BUFFER_MEMORY | SHARED_MEMORY | IMAGE_MEMORY | SpvMemorySemanticsOutputMemoryMask))
        return "storage semantics may only have gl_StorageSemantics bits";
    if (order & (order - 1))
        return "semantics may have only one of acquire, release and acquire-release";
    if (op == SpvOpAtomicStore && order & ~(uint32_t)RELEASE)
        return "a store cannot acquire";
    if (only_reads && order & ~(uint32_t)ACQUIRE)
        return "a load, or a comparison that fails, cannot release";
    if (op == SpvOpMemoryBarrier && !order)
        return "a memory barrier must acquire or release";
    if (order && !storage)
        return "semantics that acquire or release need storage semantics";
    if (semantics & AVAILABLE && !(order & ~(uint32_t)ACQUIRE))
        return "gl_SemanticsMakeAvailable needs semantics that release";
    if (semantics & VISIBLE && !(order & ~(uint32_t)RELEASE))
        return "gl_SemanticsMakeVisible needs semantics that acquire";
    return is_barrier && semantics & VOLATILE ? "a barrier cannot have gl_SemanticsVolatile" : NULL;
}

static uint32_t bits_of(const Expr *constant)
{
    return (uint32_t)ir_constant_bits(constant->value);
}

/* What is wrong with a scope, by Vulkan's rules; or null. */
static const char *fault_in_scope(const Glsl *glsl, const Expr *scope, bool is_of_execution)
{
    uint32_t value = bits_of(scope);
    if (value < SpvScopeDevice || value > SpvScopeShaderCallKHR)
        return "a scope must be one of the gl_Scope constants";
    if (is_of_execution && value != SpvScopeWorkgroup && value != SpvScopeSubgroup)
        return "the execution scope must be the workgroup or the subgroup";
    if (value == SpvScopeWorkgroup && !glsl_is_in(glsl, WORKGROUP_STAGES | CONTROL_STAGE))
        return "gl_ScopeWorkgroup needs a stage that has workgroups";
    if (value == SpvScopeSubgroup && !is_of_execution && !glsl_has_spirv(glsl, 3))
        return "gl_ScopeSubgroup needs SPIR-V 1.3: give --target-env=vulkan1.1";
    if (value == SpvScopeShaderCallKHR && !glsl_is_in(glsl, RAY_STAGES))
        return "gl_ScopeShaderCallEXT needs a ray tracing stage";
    return NULL;
}

static const char *fault_in_scopes(const Glsl *glsl, Expr *call, uint32_t semantics)
{
    Expr **execution = operand_with_role(call, ROLE_EXECUTION_SCOPE);
    const Expr *memory = *operand_with_role(call, ROLE_SCOPE);
    if (bits_of(memory) == SpvScopeInvocation && semantics & ORDERS)
        return "gl_ScopeInvocation cannot acquire or release";
    const char *fault = execution ? fault_in_scope(glsl, *execution, true) : NULL;
    return fault ? fault : fault_in_scope(glsl, memory, false);
}

/* Storage semantics, and the operand after them. */
typedef struct Semantics {
    uint32_t storage, order;
} Semantics;

static Semantics semantics_at(Expr *const *operands)
{
    return (Semantics){ bits_of(operands[0]), bits_of(operands[1]) };
}

static const char *fault_in_ordering(const Glsl *glsl, Expr *call, Semantics given)
{
    SpvOp op = (SpvOp)overload_of(call)->row->codes[DOMAIN_UNSIGNED];
    const char *fault = fault_in_semantics(op, op == SpvOpAtomicLoad, given.storage, given.order);
    Expr **if_unequal = operand_with_role(call, ROLE_UNEQUAL_SEMANTICS);
    if (!fault && if_unequal) {
        Semantics unequal = semantics_at(if_unequal);
        fault = fault_in_semantics(op, true, unequal.storage, unequal.order);
        if (!fault && (given.order ^ unequal.order) & VOLATILE)
            fault = "both semantics or neither must have gl_SemanticsVolatile";
    }
    return fault ? fault : fault_in_scopes(glsl, call, given.order);
}

static bool needs_vulkan_model(Stage stage, uint32_t scope, Semantics semantics)
{
    if (scope == SpvScopeQueueFamily || (scope == SpvScopeWorkgroup && stage == STAGE_TESS_CONTROL))
        return true;
    return semantics.order & (AVAILABLE | VISIBLE | VOLATILE) ||
           semantics.storage & SpvMemorySemanticsOutputMemoryMask;
}

static Expr *check_semantics(Checker *checker, Expr *call)
{
    Expr **operands = operand_with_role(call, ROLE_SEMANTICS);
    if (!operands)
        return call;
    Semantics given = semantics_at(operands);
    const char *fault = fault_in_ordering(glsl_of(checker), call, given);
    if (fault)
        return fail_at(checker, call->position, "in '%s', %s", called_name(call), fault);

    if (needs_vulkan_model(checker->unit->stage, bits_of(*operand_with_role(call, ROLE_SCOPE)), given))
        glsl_of(checker)->uses_vulkan_memory_model = true;
    return call;
}

static Expr *check_barrier(Checker *checker, Expr *call)
{
    return checker->unit->stage == STAGE_TESS_CONTROL ? glsl_check_outside_of_flow(checker, call) : call;
}

static Expr *check_opengl(Checker *checker, Expr *call)
{
    if (checker->module->target.client == IR_CLIENT_VULKAN)
        return fail_at(checker, call->position, "'%s' does not exist in Vulkan", called_name(call));
    return call;
}

/* The extensions that give this operation on this type. */
static Availability availability_for(Glsl *glsl, const Type *type, SpvOp op, bool is_image)
{
    bool is_extreme = op == SpvOpAtomicFMinEXT || op == SpvOpAtomicFMaxEXT;
    if (type->kind == TYPE_VECTOR)
        return (Availability)NEEDS(NV_shader_atomic_fp16_vector);
    if (type_is_integer(type) && type_width(type) == 64)
        return (Availability)NEEDS(EXT_shader_atomic_int64, NV_shader_atomic_int64);
    if (type_is_integer(type) || (is_image && op == SpvOpAtomicExchange))
        return (Availability){ 0 };
    if (is_extreme || type->scalar == SCALAR_HALF || glsl_has(glsl, EXT_shader_atomic_float2))
        return (Availability)NEEDS(EXT_shader_atomic_float2);
    return (Availability)NEEDS(EXT_shader_atomic_float);
}

static Expr *check_operation(Checker *checker, Expr *call, bool is_image)
{
    Expr **data = operand_with_role(call, ROLE_DATA);
    const Type *type = data ? (*data)->type : call->type;
    SpvOp op = (SpvOp)overload_of(call)->row->codes[type_domain(type)];
    if (op == SpvOpNop)
        return fail_at(checker, call->position, "'%s' does not apply to floats", called_name(call));
    /* The forms with explicit semantics came with 64-bit integers. */
    Glsl *glsl = glsl_of(checker);
    bool has_long_words = is_image || operand_with_role(call, ROLE_SEMANTICS);
    if (!(has_long_words && type_is_integer(type)) &&
        !glsl_require(glsl, availability_for(glsl, type, op, is_image), called_name(call), call->position))
        return make_error(checker, call->position);
    return check_semantics(checker, call);
}

static Expr *check_atomic(Checker *checker, Expr *call)
{
    const Expr *memory = call->operands[0];
    Origin origin = origin_of(memory);
    if (origin.storage != SpvStorageClassStorageBuffer && origin.storage != SpvStorageClassWorkgroup &&
        origin.storage != SpvStorageClassPhysicalStorageBuffer &&
        origin.storage != SpvStorageClassTaskPayloadWorkgroupEXT)
        return fail_at(checker, memory->position, "'%s' needs a buffer or shared variable",
                       called_name(call));
    if (memory->kind == EXPR_SWIZZLE && memory->swizzle.count > 1)
        return fail_at(checker, memory->position, "'%s' cannot work on a swizzle", called_name(call));
    if (call->type->kind != TYPE_VOID)
        glsl_allow_reading(memory);
    return check_operation(checker, call, false);
}

static Expr *check_image_atomic(Checker *checker, Expr *call)
{
    const Expr *image = call->operands[0];
    Expr **data = operand_with_role(call, ROLE_DATA);
    if (!glsl_require_access(checker, call, call->type->kind != TYPE_VOID, data != NULL))
        return make_error(checker, call->position);
    /* A parameter takes the format of its argument, which only the lowering knows. */
    const Variable *variable = origin_of(image).variable;
    if (!(variable && variable->is_parameter) &&
        !require_atomic_format(checker->diags, image->position, lower_type(image->type),
                               data ? (*data)->type : call->type))
        return make_error(checker, call->position);
    return check_operation(checker, call, true);
}

static IrInst *emit_counter_operation(Lowering *lowering, Call *call)
{
    call->operands[0].slot = POINTER | FOR(MEMORY);
    IrInst *old = emit_atomic(lowering, call);
    if (call_code(call) != SpvOpAtomicIDecrement)
        return old;
    /* Alone among them, the decrement yields the new value. */
    return emit_binary(lowering, SpvOpISub, old->type, old, ir_constant_uint(lowering->module, 1));
}

/* clang-format off */
#define SCOPED WITH(KHR_memory_scope_semantics)
#define MEMORY_BARRIER(name, storage, scope, ...) \
    CALL(name, VOID, (NOTHING), OP(MemoryBarrier), .constant = BARRIER(storage, SpvScope##scope, 0), \
         .emit = emit_barrier, __VA_ARGS__)

static const BuiltIn BARRIERS[] = {
    CALL("barrier", VOID, (NOTHING), OP(ControlBarrier), .check = check_barrier, .emit = emit_barrier,
         .constant = BARRIER(SHARED_MEMORY, SpvScopeWorkgroup, SpvScopeWorkgroup),
         .stages = WORKGROUP_STAGES | CONTROL_STAGE),
    MEMORY_BARRIER("memoryBarrierShared", SHARED_MEMORY, Device, .stages = WORKGROUP_STAGES),
    MEMORY_BARRIER("groupMemoryBarrier", ALL_MEMORY, Workgroup, .stages = WORKGROUP_STAGES),
    MEMORY_BARRIER("memoryBarrierBuffer", BUFFER_MEMORY, Device, SINCE_OR(420, 310, ARB_compute_shader)),
    MEMORY_BARRIER("memoryBarrierImage", IMAGE_MEMORY, Device, SINCE_OR(420, 310, ARB_compute_shader)),
    MEMORY_BARRIER("memoryBarrierAtomicCounter", COUNTER_MEMORY, Device, .check = check_opengl, SINCE(420, 310)),
    MEMORY_BARRIER("memoryBarrier", ALL_MEMORY, Device, SINCE_OR(420, 310, ARB_shader_image_load_store)),
    CALL("memoryBarrier", VOID, (ORDERING), OP(MemoryBarrier), .check = check_semantics, .emit = emit_barrier,
         SCOPED),
    CALL("controlBarrier", VOID, (INT | KNOWN | FOR(EXECUTION_SCOPE), ORDERING), OP(ControlBarrier),
         .check = check_semantics, .emit = emit_barrier, SCOPED),
};

#define MEMORY (T | WRITTEN | FOR(MEMORY))
#define ATOMIC(name, result, list, ...) \
    CALL(name, result, list, .flags = BUILT_IN_HIGH_PRECISION | BUILT_IN_NO_ARITHMETIC, .emit = emit_atomic, \
         __VA_ARGS__)
#define ON_MEMORY(scalars) OVER_SCALARS(scalars), .check = check_atomic
#define BUFFER_ATOMICS SINCE_OR(430, 310, ARB_shader_storage_buffer_object, ARB_compute_shader)
#define MODIFY(name, scalars, ...) \
    ATOMIC("atomic" name, T, (MEMORY, DATA), ON_MEMORY(scalars), BUFFER_ATOMICS, __VA_ARGS__), \
    ATOMIC("atomic" name, T, (MEMORY, DATA, ORDERING), ON_MEMORY(scalars), SCOPED, __VA_ARGS__)
#define MODIFY_HALVES(name, count, ...) \
    ATOMIC("atomic" name, VECTOR(HALF, count), \
           (VECTOR(HALF, count) | WRITTEN | FOR(MEMORY), VECTOR(HALF, count) | FOR(DATA)), .check = check_atomic, \
           __VA_ARGS__)
#define MODIFY_NUMBERS(name, ...) \
    MODIFY(name, ATOMIC_INTEGERS | FLOATS, __VA_ARGS__), \
    MODIFY_HALVES(name, 2, __VA_ARGS__), MODIFY_HALVES(name, 4, __VA_ARGS__)
#define COUNTER (POINTER | FOR(ATOMIC_COUNTER))
#define ON_COUNTER(name, list, instruction, ...) \
    CALL("atomicCounter" name, UINT, list, OP(Atomic##instruction), .emit = emit_counter_operation, __VA_ARGS__)
#define COUNTERS SINCE_OR(420, 310, ARB_shader_atomic_counters)
#define MODIFY_COUNTER(name, list, instruction) \
    ON_COUNTER(name, list, instruction, SINCE(460, 0)), \
    ON_COUNTER(name "ARB", list, instruction, WITH(ARB_shader_atomic_counter_ops))

enum { ATOMIC_INTEGERS = WORDS | LONG_WORDS, COUNT = UINT | FOR(DATA) };

static const BuiltIn ATOMICS[] = {
    MODIFY_NUMBERS("Add", OPS(AtomicIAdd, AtomicIAdd, AtomicFAddEXT)),
    MODIFY_NUMBERS("Min", OPS(AtomicSMin, AtomicUMin, AtomicFMinEXT)),
    MODIFY_NUMBERS("Max", OPS(AtomicSMax, AtomicUMax, AtomicFMaxEXT)),
    MODIFY_NUMBERS("Exchange", OP(AtomicExchange)),
    MODIFY("And", ATOMIC_INTEGERS, OP(AtomicAnd)),
    MODIFY("Or", ATOMIC_INTEGERS, OP(AtomicOr)),
    MODIFY("Xor", ATOMIC_INTEGERS, OP(AtomicXor)),
    ATOMIC("atomicCompSwap", T, (MEMORY, COMPARAND, DATA), ON_MEMORY(ATOMIC_INTEGERS), OP(AtomicCompareExchange),
           BUFFER_ATOMICS),
    ATOMIC("atomicCompSwap", T, (MEMORY, COMPARAND, DATA, ORDERING, SEMANTICS(UNEQUAL_SEMANTICS)),
           ON_MEMORY(ATOMIC_INTEGERS), OP(AtomicCompareExchange), SCOPED),
    ATOMIC("atomicLoad", T, (T | POINTER | FOR(MEMORY), ORDERING), ON_MEMORY(ATOMIC_INTEGERS | FLOATS),
           OP(AtomicLoad), SCOPED),
    ATOMIC("atomicStore", VOID, (MEMORY, DATA, ORDERING), ON_MEMORY(ATOMIC_INTEGERS | FLOATS), OP(AtomicStore),
           SCOPED),

    ON_COUNTER("", (COUNTER), Load, COUNTERS),
    ON_COUNTER("Increment", (COUNTER), IIncrement, COUNTERS),
    ON_COUNTER("Decrement", (COUNTER), IDecrement, COUNTERS),
    MODIFY_COUNTER("Add", (COUNTER, COUNT), IAdd),
    MODIFY_COUNTER("Subtract", (COUNTER, COUNT), ISub),
    MODIFY_COUNTER("Min", (COUNTER, COUNT), UMin),
    MODIFY_COUNTER("Max", (COUNTER, COUNT), UMax),
    MODIFY_COUNTER("And", (COUNTER, COUNT), And),
    MODIFY_COUNTER("Or", (COUNTER, COUNT), Or),
    MODIFY_COUNTER("Xor", (COUNTER, COUNT), Xor),
    MODIFY_COUNTER("Exchange", (COUNTER, COUNT), Exchange),
    MODIFY_COUNTER("CompSwap", (COUNTER, UINT | FOR(COMPARAND), COUNT), CompareExchange),
};

#define AT_TEXEL IMAGE | POINTER, COORDINATE, SAMPLE
#define ON_TEXEL(name, result, list, ...) \
    ATOMIC("imageAtomic" name, result, list, .forms = ALL_IMAGES | USE_STORAGE, .check = check_image_atomic, \
           __VA_ARGS__)
#define IMAGE_ATOMICS SINCE_OR(420, 320, ARB_shader_image_load_store, OES_shader_image_atomic)
#define MODIFY_TEXEL(name, ...) \
    ON_TEXEL(name, S, (AT_TEXEL, DATA), IMAGE_ATOMICS, __VA_ARGS__), \
    ON_TEXEL(name, S, (AT_TEXEL, DATA, ORDERING), SCOPED, __VA_ARGS__)
#define MODIFY_TEXEL_HALVES(name, count, ...) \
    ON_TEXEL(name, VECTOR(HALF, count), (AT_TEXEL, VECTOR(HALF, count) | FOR(DATA)), \
             WITH(NV_shader_atomic_fp16_vector), __VA_ARGS__)
#define MODIFY_ANY_TEXEL(name, ...) \
    MODIFY_TEXEL(name, __VA_ARGS__), \
    MODIFY_TEXEL_HALVES(name, 2, __VA_ARGS__), MODIFY_TEXEL_HALVES(name, 4, __VA_ARGS__)
#define INTEGER_OP(name) OPS(name, name, Nop)

static const BuiltIn IMAGE_ROWS[] = {
    MODIFY_ANY_TEXEL("Add", OPS(AtomicIAdd, AtomicIAdd, AtomicFAddEXT)),
    MODIFY_ANY_TEXEL("Min", OPS(AtomicSMin, AtomicUMin, AtomicFMinEXT)),
    MODIFY_ANY_TEXEL("Max", OPS(AtomicSMax, AtomicUMax, AtomicFMaxEXT)),
    MODIFY_ANY_TEXEL("Exchange", OP(AtomicExchange)),
    MODIFY_TEXEL("And", INTEGER_OP(AtomicAnd)),
    MODIFY_TEXEL("Or", INTEGER_OP(AtomicOr)),
    MODIFY_TEXEL("Xor", INTEGER_OP(AtomicXor)),
    ON_TEXEL("CompSwap", S, (AT_TEXEL, COMPARAND, DATA), INTEGER_OP(AtomicCompareExchange), IMAGE_ATOMICS),
    ON_TEXEL("CompSwap", S, (AT_TEXEL, COMPARAND, DATA, ORDERING, SEMANTICS(UNEQUAL_SEMANTICS)),
             INTEGER_OP(AtomicCompareExchange), SCOPED),
    ON_TEXEL("Load", S, (AT_TEXEL, ORDERING), OP(AtomicLoad), SCOPED),
    ON_TEXEL("Store", VOID, (AT_TEXEL, DATA, ORDERING), OP(AtomicStore), SCOPED),
};
/* clang-format on */

const BuiltInTable GLSL_BARRIERS = TABLE("", BARRIERS);
const BuiltInTable GLSL_ATOMICS = TABLE("atomic", ATOMICS);
const BuiltInTable GLSL_IMAGE_ATOMICS = TABLE("imageAtomic", IMAGE_ROWS);

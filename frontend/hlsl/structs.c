/* structs.c: structs, with their bases, fields and methods. */
#include "frontend/hlsl/rules.h"

/* A struct whose members are being declared. */
typedef struct OpenStruct {
    Type *type;
    MemberVec members;
} OpenStruct;

Type *hlsl_new_struct(Hlsl *hlsl, const char *name, Scope *scope)
{
    Type *type = type_new(hlsl->checker.types, TYPE_STRUCT, name);
    type->details = ARENA_NEW(hlsl->checker.arena, TypeDetails);
    details_of(type)->scope = scope;
    scope->owner = type;
    return type;
}

/* The current scope is the struct's. */
static void declare_field(Hlsl *hlsl, Type *structure, Field field)
{
    TypeDetails *details = details_of(structure);
    Symbol *symbol = hlsl_declare(hlsl, field.name, SYMBOL_FIELD, field.traits.position);
    symbol->type = structure;
    symbol->member = details->fields.count;
    VEC_PUSH(hlsl->checker.arena, details->fields, field);
}

void hlsl_set_plain_members(Hlsl *hlsl, Type *structure, uint32_t count, const Member *members)
{
    NameContext outer = hlsl_enter_scope(hlsl, details_of(structure)->scope);
    for (uint32_t i = 0; i < count; i++)
        declare_field(hlsl, structure, (Field){ members[i].name, members[i].type, i });
    hlsl->names = outer;
    type_set_members(structure, arena_copy(hlsl->checker.arena, members, count * sizeof *members), count);
}

/* Bases */

static const Type *as_struct(const Type *type)
{
    return object_kind(type) == OBJECT_CONSTANT_BUFFER ? details_of(type)->element : type;
}

int hlsl_base_distance(const Type *derived, const Type *base)
{
    int distance = 0;
    for (derived = as_struct(derived); derived && derived != base; distance++)
        derived = derived->kind == TYPE_STRUCT && derived->details ? details_of(derived)->base : NULL;
    return derived ? distance : -1;
}

static Expr *member_of(Hlsl *hlsl, Expr *object, uint32_t member, SourcePosition position)
{
    Expr *output = hlsl_mesh_output_part(hlsl, object, member, position);
    return output ? output : hlsl_part(hlsl, object, member, position);
}

Expr *hlsl_field_value(Hlsl *hlsl, Expr *object, const Field *field, SourcePosition position)
{
    Expr *member = member_of(hlsl, object, field->member, position);
    return field->bit_width && !expr_is_error(member) ? hlsl_bit_field_value(hlsl, member, field, position)
                                                      : member;
}

Expr *hlsl_as_base(Hlsl *hlsl, Expr *object, Type *base)
{
    for (int distance = hlsl_base_distance(object->type, base); distance > 0; distance--)
        object = member_of(hlsl, object, 0, object->position);
    return object;
}

static void add_base(Hlsl *hlsl, OpenStruct *open, const Expr *path)
{
    Checker *checker = &hlsl->checker;
    TypeDetails *details = details_of(open->type);
    Type *base = hlsl_value_type(hlsl, hlsl_resolve_type(hlsl, path, NULL), path->position);
    if (type_is_error(base))
        return;
    if (base->kind != TYPE_STRUCT || !details_of(base)->scope) {
        diag_error(checker->diags, path->position, "'%s' cannot be a base", type_name(base));
    } else if (!details->base) {
        details->base = base;
        details->has_bit_fields = details_of(base)->has_bit_fields;
        VEC_PUSH(checker->arena, open->members, (Member){ .type = base, .position = path->position });
        VEC_PUSH(checker->arena, details->scope->imports, details_of(base)->scope);
    } else if (base->count) {
        diag_error(checker->diags, path->position, "a struct can have only one base with members");
    }
}

/* Structs */

static void add_field(Hlsl *hlsl, OpenStruct *open, const HlslDeclarator *declarator, Type *type,
                      const Traits *traits)
{
    Checker *checker = &hlsl->checker;
    TypeDetails *details = details_of(open->type);
    SourcePosition position = declarator->base.position;
    type = hlsl_value_type(hlsl, type, position);
    if (type->kind == TYPE_ARRAY && type->sizing != ARRAY_SIZED)
        type = fail_at(checker, position, "an array in a struct needs a size")->type;
    if (declarator->base.initializer)
        diag_error(checker->diags, position, "only a static member can have an initializer");
    if (object_kind(type_innermost(type)) == OBJECT_RAY_QUERY)
        diag_error(checker->diags, position, "a RayQuery cannot be copied, and so cannot be in a struct");

    Field field = { declarator->base.name, type, open->members.count, .traits = *traits };
    if (declarator->bit_width && !type_is_error(type))
        hlsl_place_bit_field(hlsl, details, &field, declarator->bit_width);
    Type *element = type_innermost(type);
    details->has_bit_fields |= field.bit_width || (element->details && details_of(element)->has_bit_fields);
    declare_field(hlsl, open->type, field);
    if (field.member == open->members.count)
        VEC_PUSH(checker->arena, open->members, hlsl_member(hlsl, field.name, type, traits));
}

Member hlsl_member(const Hlsl *hlsl, Name *name, Type *type, const Traits *traits)
{
    Member member = { name, type, traits->position };
    member.qualifiers.flags = traits->qualifiers.flags & QUALIFIER_BIT(QUALIFIER_PRECISE);
    member.qualifiers.decorations = traits->qualifiers.decorations;
    if (type_innermost(type)->kind == TYPE_MATRIX)
        member.qualifiers.order =
            traits->qualifiers.order ? traits->qualifiers.order : hlsl_default_order(hlsl->options);
    if (has_setting(&traits->qualifiers, SETTING_OFFSET))
        set_setting(&member.qualifiers, SETTING_OFFSET, traits->qualifiers.settings[SETTING_OFFSET]);
    return member;
}

static void declare_member(Hlsl *hlsl, OpenStruct *open, const Declaration *declaration)
{
    if (declaration->kind != DECLARATION_VARIABLES) {
        hlsl_declare_outside_function(hlsl, declaration);
        return;
    }
    uint8_t order = ORDER_INHERITED;
    Type *element = hlsl_resolve_type(hlsl, declaration->type, &order);
    LIST_FOR_EACH (const Declarator, declarator, declaration->declarators) {
        Traits traits = hlsl_read_traits(hlsl, declaration, declarator, order);
        Type *type = hlsl_declared_type(hlsl, element, declarator, &traits);
        if (has_word(&traits, WORD_STATIC))
            hlsl_declare_static(hlsl, (const HlslDeclarator *)declarator, type, &traits);
        else
            add_field(hlsl, open, (const HlslDeclarator *)declarator, type, &traits);
    }
}

/* A static member may be, and must then wait for the struct's end. */
static bool is_of_own_type(const Declaration *member, const Declaration *structure)
{
    bool is_static = false;
    LIST_FOR_EACH (const Annotation, annotation, member->annotations)
        is_static |= annotation->name->keyword == KEYWORD_FIRST_WORD + WORD_STATIC;
    return member->kind == DECLARATION_VARIABLES && is_static && member->type->kind == EXPR_NAME &&
           member->type->name == structure->name;
}

/* A method may use those that follow it. The methods of a template are checked only if they are called. */
static void declare_methods(Hlsl *hlsl, const Declaration *declaration, TypeDetails *details)
{
    FunctionVec methods = { 0 };
    LIST_FOR_EACH (const Declaration, member, declaration->members) {
        Function *method =
            member->kind == DECLARATION_FUNCTION ? &hlsl_declare_function(hlsl, member)->base : NULL;
        if (method)
            VEC_PUSH(hlsl->checker.arena, methods, method);
    }
    details->checks_methods = !hlsl_is_in_template(details->scope);
    for (uint32_t i = 0; details->checks_methods && i < methods.count; i++)
        hlsl_require_body(hlsl, hlsl_function(methods.items[i]));
}

/* The struct that an earlier `struct name;` has promised, or else a new one. */
static Type *find_or_declare(Hlsl *hlsl, const Declaration *declaration, const char *spelling)
{
    const StructHead *head = struct_head_of(declaration);
    Name *name = declaration->name;
    const Symbol *earlier = !name            ? NULL
                            : head->has_body ? hlsl_find_here(hlsl, name)
                                             : hlsl_find(hlsl, name);
    if (earlier && earlier->kind == SYMBOL_TYPE && earlier->type->kind == TYPE_STRUCT &&
        (!head->has_body || !earlier->type->position))
        return earlier->type;

    Scope *scope = hlsl_new_scope(hlsl, hlsl->names.scope, name);
    Type *type = hlsl_new_struct(
        hlsl, arena_format(hlsl->checker.arena, "%s%s", hlsl->names.scope->prefix, spelling), scope);
    if (name) {
        hlsl_declare(hlsl, name, SYMBOL_TYPE, declaration->position)->type = type;
        NameContext outer = hlsl_enter_scope(hlsl, scope);
        hlsl_declare(hlsl, name, SYMBOL_TYPE, declaration->position)->type = type;
        hlsl->names = outer;
    }
    return type;
}

Type *hlsl_define_struct(Hlsl *hlsl, const Declaration *declaration, const TypeDetails *instance,
                         const char *name)
{
    OpenStruct open = { .type = find_or_declare(hlsl, declaration, name) };
    TypeDetails *details = details_of(open.type);
    if (instance) {
        details->template = instance->template;
        details->arguments = instance->arguments;
    }
    if (!struct_head_of(declaration)->has_body)
        return open.type;
    open.type->position = declaration->position;
    nest(&hlsl->checker, declaration->position);
    VEC_FOR_EACH (Expr *, base, struct_head_of(declaration)->bases)
        add_base(hlsl, &open, *base);
    NameContext outer = hlsl_enter_scope(hlsl, details->scope);
    LIST_FOR_EACH (const Declaration, member, declaration->members) {
        if (member->kind != DECLARATION_FUNCTION && !is_of_own_type(member, declaration))
            declare_member(hlsl, &open, member);
    }
    complete_struct(&hlsl->checker, open.type, open.members.items, open.members.count);
    details->is_complete = true;
    LIST_FOR_EACH (const Declaration, member, declaration->members) {
        if (is_of_own_type(member, declaration))
            declare_member(hlsl, &open, member);
    }

    declare_methods(hlsl, declaration, details);
    hlsl->names = outer;
    unnest(&hlsl->checker);
    return open.type;
}

Type *hlsl_define_type(Hlsl *hlsl, const Declaration *declaration)
{
    if (declaration->kind != DECLARATION_STRUCT)
        return hlsl_define_enum(hlsl, declaration);
    const StructHead *head = struct_head_of(declaration);
    if (head->path && head->path->kind != EXPR_NAME && !head->has_body)
        return hlsl_resolve_type(hlsl, head->path, NULL);
    if (head->path && head->path->kind != EXPR_NAME)
        return fail_at(&hlsl->checker, declaration->position, "a struct must be defined where it is declared")
            ->type;
    return hlsl_define_struct(hlsl, declaration, NULL,
                              declaration->name ? declaration->name->text : "anonymous");
}

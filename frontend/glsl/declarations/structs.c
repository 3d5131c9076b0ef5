/* structs.c: structs, and the members of structs and blocks. */
#include "frontend/glsl/declarations/declarations.h"
#include "frontend/glsl/interface/interface.h"
#include "frontend/glsl/types/types.h"

static void add_member(Glsl *glsl, Map *names, Member *member, const Specifiers *block)
{
    if (map_get(names, map_key(member->name)))
        GLSL_ERROR(glsl, member->position, "there is already a member '%s'", member->name->text);
    map_put(glsl->checker.arena, names, map_key(member->name), member->name);
    if (!block && member->type->sizing == ARRAY_UNSIZED)
        GLSL_ERROR(glsl, member->position, "an array in a struct needs a size");
    if (block && !glsl_is_heap(block->storage) &&
        member->type->contents & (TYPE_HOLDS_OPAQUE | TYPE_HOLDS_COOPERATIVE))
        GLSL_ERROR(glsl, member->position, "a block cannot hold a '%s'", type_name(member->type));

    glsl_settle_precision(glsl, &member->qualifiers, member->type, member->position);
}

static void vet_member_specifiers(Glsl *glsl, const Specifiers *specifiers, const Specifiers *block)
{
    if (!block) {
        glsl_vet_specifiers(glsl, specifiers, (Allowed){ .flags = QUALIFIER_BIT(QUALIFIER_PRECISE) },
                            "a member of a struct");
        return;
    }
    if (specifiers->storage != NO_STORAGE && specifiers->storage != block->storage)
        GLSL_ERROR(glsl, specifiers->position,
                   "a member cannot have another storage qualifier than its block");
    glsl_vet_specifiers(glsl, specifiers, glsl_allowed_on_member(block->storage), "a member of this block");
}

/* A heap may define a reference on the spot, and a struct of desktop GLSL another struct. */
static Type *member_type(Glsl *glsl, const Expr *syntax, const Specifiers *block)
{
    if (syntax->kind == EXPR_DEFINITION && syntax->declaration->kind == DECLARATION_BLOCK) {
        if (block && glsl_is_heap(block->storage))
            return glsl_define_inline_reference(glsl, syntax->declaration);
        return fail_at(&glsl->checker, syntax->position, "a block cannot be defined here")->type;
    }
    if (syntax->kind == EXPR_DEFINITION && (block || glsl->is_es))
        GLSL_ERROR(glsl, syntax->position, "a struct cannot be defined here");
    return glsl_check_type(glsl, syntax);
}

void glsl_check_members(Glsl *glsl, Type *structure, const Declaration *first, const Specifiers *block)
{
    bool is_heap = block && glsl_is_heap(block->storage);
    VEC(Member) members = { 0 };
    Map names = { 0 };
    LIST_FOR_EACH (const Declaration, declaration, first) {
        Specifiers specifiers;
        glsl_read_specifiers(glsl, declaration, false, &specifiers);
        if (!is_heap)
            vet_member_specifiers(glsl, &specifiers, block);
        Type *type = member_type(glsl, declaration->type, block);
        LIST_FOR_EACH (const Declarator, declarator, declaration->declarators) {
            if (declarator->initializer)
                GLSL_ERROR(glsl, declarator->initializer->position, "a member cannot have an initializer");
            Member member = { declarator->name, glsl_declarator_type(glsl, type, declarator),
                              declarator->position, specifiers.qualifiers };
            add_member(glsl, &names, &member, block);
            if (is_heap)
                glsl_admit_heap_member(glsl, &member, &specifiers, block->storage);
            VEC_PUSH(glsl->checker.arena, members, member);
        }
    }
    complete_struct(&glsl->checker, structure, members.items, members.count);
}

Type *glsl_declare_struct(Glsl *glsl, const Declaration *declaration)
{
    Type *type =
        type_new(glsl->checker.types, TYPE_STRUCT, declaration->name ? declaration->name->text : NULL);
    type->position = declaration->position;
    glsl_check_members(glsl, type, declaration->members, NULL);
    if (declaration->name) {
        glsl_vet_name(glsl, declaration->name, declaration->position);
        scope_declare(&glsl->checker, declaration->name, SYMBOL_TYPE, declaration->position)->type = type;
    }
    return type;
}

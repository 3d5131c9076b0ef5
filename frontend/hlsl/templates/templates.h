/* templates.h: templates of structs, functions, aliases and variables.
 *
 * A template is kept as syntax. An instance is that syntax checked as any other, in a scope of its own that
 * binds the parameters; so nothing is known of a template, not even its errors, until it is used.
 */
#ifndef FRONTEND_HLSL_TEMPLATES_TEMPLATES_H
#define FRONTEND_HLSL_TEMPLATES_TEMPLATES_H

#include "frontend/hlsl/rules.h"

typedef struct TemplateInstance {
    TemplateArguments arguments;
    Scope *scope;           /* that binds them, and holds the type or variable */
    HlslFunction *function; /* null if its signature makes no sense for these arguments */
} TemplateInstance;

struct Template {
    Template *next; /* of the overloads, specializations or outside members */
    Name *name;
    const Declaration *parameters, *declaration;
    Scope *scope; /* that it is written in */
    Template *specializations;
    Template *outside_members; /* of a struct: those that are defined after it */
    Map instances;
    VEC(TemplateInstance *) instance_list;
};

static inline void push_template(Template **first, Template *template)
{
    template->next = *first;
    *first = template;
}

/* An argument for each parameter; one with neither a type nor a value is still unknown. */
typedef struct Deduction {
    Hlsl *hlsl;
    const Template *template;
    TemplateArguments arguments;
    uint32_t given; /* the first so many were written out */
} Deduction;

/* arguments.c */
bool hlsl_check_template_argument(Hlsl *hlsl, const Expr *syntax, TemplateArgument *argument);
bool hlsl_same_template_argument(TemplateArgument a, TemplateArgument b);
/* An instance that is new has no scope yet. */
TemplateInstance *hlsl_find_instance(Hlsl *hlsl, Template *template, TemplateArguments arguments,
                                     SourcePosition position);

/* declarations.c */
const Expr *template_declared_path(const Declaration *declaration);

/* deduction.c */
Deduction deduction_begin(Hlsl *hlsl, const Template *template, TemplateArguments given);
/* Learns what it can. False only if a parameter would have to be two things. */
bool deduction_match(Deduction *deduction, const Expr *pattern, TemplateArgument actual);
bool deduction_match_all(Deduction *deduction, const Expr *pattern, TemplateArguments actual);
bool deduction_match_parameter(Deduction *deduction, const Declaration *parameter, Type *type);
/* Completes the arguments with their defaults. The scope that binds them, or null if they do not fit. */
Scope *deduction_bind(Deduction *deduction);
/* Of two patterns that fit, the one that says more beyond its parameters is the more special. */
int template_specificity(const Template *template, const Expr *pattern);

/* functions.c */
/* `template<> float f<float>(float x) {...}` gives one instance a body of its own. */
void hlsl_specialize_function(Hlsl *hlsl, const Declaration *declaration, const Symbol *symbol);
/* A definition completes a prototype that is spelt as it is, and the instances that have been made of that.
 */
void hlsl_declare_function_template(Hlsl *hlsl, Template *template, Symbol *symbol);

/* types.c */
void hlsl_define_outside_member(Hlsl *hlsl, const Template *member, const TemplateInstance *instance);

#endif

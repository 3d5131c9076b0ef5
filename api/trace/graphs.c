/* graphs.c: a function's control flow and dominator tree, in Graphviz's language.
 * The only text in them is the names of ids, which are letters, digits and underscores. */
#include "api/trace/trace.h"

#include "spirv_builder/dominators.h"

typedef struct Role {
    const char *words, *colour;
} Role;

/* A block may have several; the first gives the colour. */
static uint32_t find_roles(const IrBlock *block, Role *roles)
{
    uint32_t count = 0;

    if (block->merge)
        roles[count++] = block->continue_target ? (Role){ "loop header", "#ffd9a8" }
                                                : (Role){ "selection header", "#cfe3ff" };
    if (block->continue_of)
        roles[count++] = (Role){ "continue target", "#ecdcff" };
    if (block->merge_of)
        roles[count++] = (Role){ "merge block", "#d3f0d5" };
    return count;
}

static uint32_t first_line(const Trace *trace, const IrBlock *block)
{
    for (const IrInst *inst = ir_first_ordinary(block); inst; inst = inst->next) {
        SourcePlace place = place_of(trace, inst);
        if (place.file)
            return place.physical_line;
    }
    return 0;
}

/* Pruning leaves nothing in an unreachable merge block or continue target but its terminator. */
static bool is_stub(const IrBlock *block)
{
    return block->first == block->last &&
           ((block->merge_of && block->last->op == SpvOpUnreachable) || block->continue_of);
}

static void print_node(Text *text, Trace *trace, const IrBlock *block, bool is_reachable)
{
    Role roles[3];
    uint32_t role_count = find_roles(block, roles), line = first_line(trace, block);
    const Traced *label = traced(trace, &block->label);

    text_format(text, "  n%u [id=n%u label=\"%%%s", label->number, label->number, label->name);
    if (line)
        text_format(text, "  line %u", line);
    for (uint32_t i = 0; i < role_count; i++)
        text_format(text, "\\n%s", roles[i].words);
    if (!is_reachable)
        text_add(text, is_stub(block) ? "\\nstub" : "\\nunreachable");
    else if (!ir_next_successor(block, &(uint32_t){ 0 }))
        text_format(text, "\\n%s", grammar_name(grammar_instruction(block->last->op)));
    text_format(text, "\" fillcolor=\"%s\"%s];\n",
                !is_reachable ? "#f1f1f1"
                : role_count  ? roles[0].colour
                              : "white",
                is_reachable ? ""
                             : " style=\"rounded,filled,dashed\" color=\"#c0392b\" fontcolor=\"#a03024\"");
}

static void print_edge(Text *text, Trace *trace, const IrBlock *from, const IrBlock *to,
                       const char *attributes)
{
    text_format(text, "  n%u -> n%u%s;\n", traced(trace, &from->label)->number,
                traced(trace, &to->label)->number, attributes);
}

static void print_start(Text *text, Trace *trace, const IrFunction *function)
{
    text_format(text,
                "digraph \"%s\" {\n"
                "  graph [bgcolor=transparent ranksep=0.28 nodesep=0.25];\n"
                "  node [shape=box style=\"rounded,filled\" color=\"#66707c\" fontname=Helvetica fontsize=11 "
                "height=0.3 margin=\"0.12,0.05\"];\n"
                "  edge [color=\"#444c56\" arrowsize=0.7 fontname=Helvetica fontsize=10];\n",
                traced(trace, &function->inst)->name);
}

static void print_branches(Text *text, Trace *trace, const IrBlock *block, const IrDominators *tree)
{
    static const char *const CONDITIONS[] = { " [label=\" true\"]", " [label=\" false\"]" };
    uint32_t count = 0;

    IR_FOR_EACH_SUCCESSOR (successor, block) {
        const char *attributes = !ir_is_reachable(tree, block) ? " [color=\"#c0392b\" style=dashed]"
                                 : block->last->op == SpvOpBranchConditional ? CONDITIONS[count++]
                                                                             : "";
        print_edge(text, trace, block, successor, attributes);
    }
    if (block->merge)
        print_edge(text, trace, block, block->merge,
                   " [style=dotted color=\"#2e8b3d\" arrowhead=none weight=0]");
    if (block->continue_target && block->continue_target != block)
        print_edge(text, trace, block, block->continue_target,
                   " [style=dotted color=\"#8250df\" arrowhead=none weight=0]");
}

void print_flow_graph(Text *text, Trace *trace, IrFunction *function)
{
    IrDominators tree = ir_dominators(function, &trace->compiler->scratch);

    print_start(text, trace, function);
    IR_FOR_EACH_BLOCK (block, function)
        print_node(text, trace, block, ir_is_reachable(&tree, block));
    IR_FOR_EACH_BLOCK (block, function)
        print_branches(text, trace, block, &tree);
    text_add(text, "}\n");
}

void print_dominator_tree(Text *text, Trace *trace, IrFunction *function)
{
    IrDominators tree = ir_dominators(function, &trace->compiler->scratch);

    print_start(text, trace, function);
    for (uint32_t i = 0; i < tree.count; i++) {
        const IrBlock *block = tree.order[i];
        print_node(text, trace, block, true);
        if (tree.parent[block->index])
            print_edge(text, trace, tree.parent[block->index], block, "");
    }
    text_add(text, "}\n");
}

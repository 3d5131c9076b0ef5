/* parser_simulation.h: asks a lemon parser what it would accept. It uses the generated parser's private
 * tables, so each grammar includes it in its %code section. */
#ifndef FRONTEND_PARSER_SIMULATION_H
#define FRONTEND_PARSER_SIMULATION_H

enum { SIMULATED_DEPTH = 64 };

/* Runs the reductions that the terminal would cause, without their actions, and leaves the stack as it is. */
static bool parser_would_accept(void *state, int terminal)
{
    const yyStackEntry *kept = ((yyParser *)state)->yytos;
    YYACTIONTYPE pushed[SIMULATED_DEPTH];
    int count = 0;
    while (count < SIMULATED_DEPTH) {
        YYACTIONTYPE action =
            yy_find_shift_action((YYCODETYPE)terminal, count ? pushed[count - 1] : kept->stateno);
        if (action < YY_MIN_REDUCE)
            return action != YY_ERROR_ACTION;
        int rule = action - YY_MIN_REDUCE;
        count += yyRuleInfoNRhs[rule]; /* which is negative */
        if (count < 0) {
            kept += count;
            count = 0;
        }
        action = yy_find_reduce_action(count ? pushed[count - 1] : kept->stateno, yyRuleInfoLhs[rule]);
        pushed[count++] = action;
    }
    return false;
}

#endif

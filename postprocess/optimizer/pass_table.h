/* pass_table.h: every pass. A row gives the name of its function, less `_run`; its flag; its argument;
 * and a summary. The file that includes this one says what to make of a row. */

/* clang-format off */

/* Values. */

/* clang-format on */

#undef FUNCTION_PASS
#undef MODULE_PASS

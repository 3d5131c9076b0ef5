#!/bin/bash
# Shows that the random programs can find faults: plants one bug at a time in a copy of the optimizer, and
# says how many programs pass before one fails. Run it from the project's root, after `make random-programs`.
# Usage: plant-bugs.sh [option of random-programs...]
set -euo pipefail
runner=$PWD/build/random-programs
copy=$(mktemp -d)
trap 'rm -rf "$copy"' EXIT
git ls-files -z | xargs -0 cp --parents -t "$copy"
cd "$copy"

found=0 planted=0
while IFS=$'\t' read -r file bug right wrong; do
    path=postprocess/optimizer/$file
    original=$(<"$path")
    if [[ $original != *"$right"* ]]; then
        echo "$path no longer has: $right" >&2
        exit 2
    fi
    printf '%s\n' "${original/"$right"/"$wrong"}" >"$path"
    # Without the IR checker, only spirv-val and the results can tell.
    make -s MODE=debug CFLAGS='-w -DNDEBUG'
    planted=$((planted + 1))
    if summary=$("$runner" -k -f 1 -n 2000 -c build/debug/sprig -o work "$@"); then
        echo "missed: $bug"
    else
        found=$((found + 1))
        echo "found: $bug (${summary##*$'\n'})"
    fi
    printf '%s\n' "$original" >"$path"
done <<'BUGS'
merge_return.c	a return from a loop only breaks	exit->from), ir_constant_bool(module, true)	exit->from), ir_constant_bool(module, false)
if_conversion.c	the arms of a select are swapped	selection->arm_ends[0]);	selection->arm_ends[1]);
dead_stores.c	a store that was read counts as overwritten	last->time > sweep->last_read[region_of(pointer)]	last->time > sweep->last_read[REGION_OUTPUT]
array_copies.c	a table may have two values	|| ir_operand(*store, 1) != value	|| false
coalesce_variables.c	a copy follows changes to its original	(counts_loads || (*access)->op == SpvOpStore)	counts_loads
analysis/memory_history.c	two dynamic indexes count as apart	if (differ && indexes[0] == indexes[1])	if (differ || indexes[0] != indexes[1])
analysis/memory_history.c	a loop forgets its own stores	return history->next_local_write[header->index] < header->merge->index;	return false;
folding.c	subtraction commutes	case SpvOpIAdd: case SpvOpIMul:	case SpvOpIAdd: case SpvOpISub: case SpvOpIMul:
simplify/rules.c	x + -y becomes y - x	{ SUB(X, Y) } },	{ SUB(Y, X) } },
simplify/integers.c	a sum has no carry among its known bits	fill_down(left + right)	(left | right)
simplify/composites.c	an insert hides one beside it	&& starts_with(path_of(composite), path)) {	) {
dead_components.c	the second operand of a shuffle is misread	operand ? ir_component_count(ir_operand(shuffle, 0)->type) : 0	0
ccp.c	a phi keeps its first constant	*known = *known || !ir_is_constant(value) ? inst : value;	*known = !ir_is_constant(value) ? inst : *known ? *known : value; if (*known != value && *known != inst) return false;
BUGS
echo "$found of $planted bugs found"
[ "$found" = "$planted" ]

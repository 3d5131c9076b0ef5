# shellcheck shell=bash
# Completes sprig's commands and options from what --help says, and otherwise file names.
_sprig() {
    local word=${COMP_WORDS[COMP_CWORD]} command=("$1") commands words
    commands=$("$1" --help | sed -n 's/^Commands: \([^.]*\)\..*/\1/p' | tr -d ,)
    if ((COMP_CWORD > 1)) && [[ " $commands " == *" ${COMP_WORDS[1]} "* ]]; then
        command+=("${COMP_WORDS[1]}")
    fi
    if [[ $word == -* ]]; then
        words=$("${command[@]}" --help | sed -n 's/^  \(-[^ ]*\(, -[^ ]*\)*\).*/\1/p' | tr ',' '\n' | sed 's/[[<].*//')
    elif ((COMP_CWORD == 1)); then
        words=$commands
    fi
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$word")
    if [[ ${COMPREPLY[0]-} == *= ]]; then
        compopt -o nospace 2>/dev/null
    fi
}
complete -o default -F _sprig sprig sprig-glslang sprig-dxc sprig-opt

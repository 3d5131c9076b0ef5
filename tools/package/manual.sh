#!/bin/sh
# manual.sh PROGRAM: prints sprig(1), made from the program's own --help so that the two cannot differ.
set -eu
sprig=$1

# Turns help into roff: usage lines stay as they are, a table is a subsection, and a row is a tagged paragraph.
describe() {
    "$sprig" "$@" --help | sed 's/\\/\\e/g; s/-/\\-/g' | awk '
        sub(/^(Usage:|      ) sprig/, "sprig") { print ".B " $0 "\n.br"; next }
        /^[A-Z].*:$/ { sub(/:$/, ""); print ".SS " $0; next }
        /^  \\-/ { count = split(substr($0, 3), parts, /   */); print ".TP\n\\fB" parts[1] "\\fR"
                   if (count > 1) print "\\&" parts[2]; next }
        /^$/ { next }
        { sub(/^ +/, ""); print "\\&" $0 }'
}

cat <<END
.TH SPRIG 1 "" "$("$sprig" --version)"
.SH NAME
sprig \\- compile GLSL and HLSL to optimized SPIR\\-V
.SH SYNOPSIS
END
describe
for command in $("$sprig" --help | sed -n 's/^Commands: \([^.]*\)\..*/\1/p' | tr -d ,); do
    echo ".SH SPRIG $command" | tr '[:lower:]' '[:upper:]'
    describe "$command"
done
cat <<'END'
.SH EXIT STATUS
0 if every job succeeded, and 1 otherwise. A job that fails leaves its old output as it was.
.SH ENVIRONMENT
.TP
.B NO_COLOR
Turns off colour in messages.
.SH NOTES
The links
.BR sprig\-glslang ", " sprig\-dxc " and " sprig\-opt
run those commands. An argument
.BI @ file
stands for the words in that file.
END

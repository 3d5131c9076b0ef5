#!/bin/sh
# install-packages.sh PACKAGE...: installs the Debian packages that are missing, or else names them.
set -eu

if ! command -v dpkg-query >/dev/null; then
    echo "This needs what Debian calls: $*" >&2
    exit 0
fi

missing=
for package in "$@"; do
    dpkg-query -W -f '${Status}' "$package" 2>/dev/null | grep -q 'ok installed' || missing="$missing $package"
done
[ -n "$missing" ] || exit 0

as_root=
[ "$(id -u)" = 0 ] || as_root=sudo
echo "Installing$missing"
# shellcheck disable=SC2086 # the lists are split on purpose
if ! { $as_root apt-get update -qq &&
    $as_root env DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends $missing >/dev/null; }; then
    echo "Please install these packages:$missing" >&2
    exit 1
fi

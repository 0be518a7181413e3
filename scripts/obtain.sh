#!/bin/sh
# Installs a program that the tests need, unless it is already on PATH.
# Usage: obtain.sh PROGRAM APT_PACKAGE DNF_PACKAGE BREW_PACKAGE CONDA_FORGE_PACKAGE
program=$1 apt=$2 dnf=$3 brew=$4 conda=$5

has() { command -v "$1" >/dev/null 2>&1; }
as_root() { if [ "$(id -u)" = 0 ]; then "$@"; else has sudo && sudo "$@"; fi; }

with_apt() {
    has apt-get && as_root apt-get update -qq &&
        as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq "$apt" >/dev/null
}
with_dnf() { has dnf && as_root dnf install -y -q "$dnf"; }
with_brew() { has brew && brew install "$brew"; }
with_conda() {
    for tool in micromamba mamba conda; do
        has "$tool" || continue
        if [ -d .tools/conda-meta ]; then verb=install; else verb=create; fi
        "$tool" "$verb" -y -q -p "$PWD/.tools" --override-channels -c conda-forge "$conda" && return
    done
    return 1
}

for install in true with_apt with_dnf with_brew with_conda; do
    "$install"
    has "$program" && exit 0
done
echo "Could not install $program. Put it on PATH, and run this again." >&2
exit 1

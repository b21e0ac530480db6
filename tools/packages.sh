# shellcheck shell=bash
# The Debian packages that each job needs. After a colon stands a command that will do wherever it came from, or the
# pkg-config file by which another system shows that it has the like.

declare -A PACKAGES=(
    [build]="gcc:cc libc6-dev: make:make cmake:cmake pkg-config:pkg-config graphviz:dot libigraph-dev:igraph.pc
        libopenblas-serial-dev:openblas.pc libsqlite3-dev:sqlite3.pc libgraphviz-dev:libcgraph.pc
        libgmp-dev:gmp.pc libjansson-dev:jansson.pc libxxhash-dev:libxxhash.pc zlib1g-dev:zlib.pc fonts-dejavu-core:
        libgccjit-12-dev:"
    [test]="check:check.pc git:git sqlite3:sqlite3 python3:python3 gzip:gzip zsh:zsh groff-base:groff chromium:chromium
        nodejs:node npm:npm ca-certificates: spin:spin libopenmpi-dev:ompi-c.pc openmpi-bin:mpirun"
    [lint]="clang:clang libclang-rt-dev: clang-format:clang-format clang-tidy:clang-tidy shellcheck:shellcheck
        mypy:mypy flake8:flake8"
    [bench]="python3:python3 spin:spin time:/usr/bin/time libopenmpi-dev:ompi-c.pc openmpi-bin:mpirun"
    [package]="dpkg-dev: file:"
)

is_there() {
    local package=${1%%:*} sign=${1#*:}
    if [[ $sign && $sign != *.pc ]]; then
        command -v "$sign" >/dev/null
    elif command -v apt-get >/dev/null; then
        [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed ]]
    else
        [[ ! $sign ]] || pkg-config --exists "${sign%.pc}" 2>/dev/null
    fi
}

# need_packages JOB...: installs what is missing, or names it.
need_packages() {
    local job entry missing=() as_root=()
    for job; do
        for entry in ${PACKAGES[$job]}; do
            is_there "$entry" || missing+=("${entry%%:*}")
        done
    done
    ((${#missing[@]})) || return 0
    ((EUID == 0)) || as_root=(sudo)
    if ! command -v apt-get >/dev/null || ! command -v "${as_root[0]:-true}" >/dev/null; then
        echo "Please install these packages (Debian's names), and run this again: ${missing[*]}" >&2
        exit 2
    fi
    echo "Installing ${missing[*]}"
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" >/dev/null
}

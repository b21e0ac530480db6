# shellcheck shell=bash
# The Debian packages that each job needs, each with a command that shows whether another system has the like.

declare -A PACKAGES=(
    [build]="gcc:cc libc6-dev:cc make:make cmake:cmake pkg-config:pkg-config graphviz:dot libigraph-dev:igraph.pc
        libopenblas-serial-dev:openblas.pc libsqlite3-dev:sqlite3.pc libgraphviz-dev:libcgraph.pc
        libjansson-dev:jansson.pc libxxhash-dev:libxxhash.pc zlib1g-dev:zlib.pc"
    [test]="check:check.pc git:git sqlite3:sqlite3 python3:python3 chromium:chromium zsh:zsh man-db:man gzip:gzip
        dpkg-dev:true file:file"
    [lint]="clang:clang libclang-rt-dev:clang clang-format:clang-format clang-tidy:clang-tidy shellcheck:shellcheck
        mypy:mypy flake8:flake8"
    [bench]="python3:python3 spin:spin time:/usr/bin/time"
    [package]="dpkg-dev:dpkg-shlibdeps file:file"
)

is_there() {
    local package=${1%%:*} sign=${1#*:}
    if command -v apt-get >/dev/null; then
        [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed ]]
    elif [[ $sign == *.pc ]]; then
        pkg-config --exists "${sign%.pc}" 2>/dev/null
    else
        command -v "$sign" >/dev/null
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

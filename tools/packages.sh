# shellcheck shell=bash
# The Debian packages that each job needs. After a colon stands a command, a pkg-config file or a header that will do,
# wherever it came from. A package without one is optional, or other systems have it under no name of its own.

declare -A PACKAGES=(
    [build]="gcc:cc libc6-dev: make:make cmake:cmake pkg-config:pkg-config graphviz:dot libigraph-dev:igraph.pc
        libopenblas-serial-dev:openblas.pc libsqlite3-dev:sqlite3.pc libgraphviz-dev:libcgraph.pc
        libgmp-dev:gmp.pc libjansson-dev:jansson.pc libxxhash-dev:libxxhash.pc zlib1g-dev:zlib.pc fonts-dejavu-core:
        libglpk-dev:glpk.h libgccjit-GCC-dev:"
    [test]="check:check.pc git:git sqlite3:sqlite3 python3:python3 gzip:gzip zsh:zsh groff-base:groff chromium:chromium
        firefox-esr: nodejs:node npm:npm ca-certificates: spin:spin libopenmpi-dev:ompi-c.pc
        openmpi-bin:mpirun"
    [lint]="clang:clang libclang-rt-dev: clang-format:clang-format clang-tidy:clang-tidy shellcheck:shellcheck
        mypy:mypy flake8:flake8"
    [bench]="python3:python3 spin:spin time:/usr/bin/time util-linux:prlimit libopenmpi-dev:ompi-c.pc
        openmpi-bin:mpirun"
    [package]="dpkg-dev: file:"
)

# For `./run conda`: the current major versions, which are pinned so that a new release cannot fail an old commit.
# shellcheck disable=SC2034
CONDA_PACKAGES=(gcc=16 cmake=4 make pkg-config graphviz=14 igraph=1 libsqlite=3 openblas gmp jansson xxhash zlib glpk
    check)

is_there() {
    case $1 in
    *.pc) pkg-config --exists "${1%.pc}" 2>/dev/null ;;
    *.h) cc -E -include "$1" -x c /dev/null >/dev/null 2>&1 ;;
    *) command -v "$1" >/dev/null ;;
    esac
}

# Takes a glob.
is_installed() {
    dpkg-query -W -f '${db:Status-Status}\n' "$1" 2>/dev/null | grep -x installed >/dev/null
}

# The version of the system's GCC, even before it is installed; nothing until apt has its lists.
gcc_version() {
    apt-cache depends gcc 2>/dev/null | sed -n 's/^ *Depends: gcc-\([0-9]*\)$/\1/p'
}

# install_packages SUDO PACKAGE...
install_packages() {
    local apt=("$1" DEBIAN_FRONTEND=noninteractive apt-get -y -qq --no-install-recommends) packages=("${@:2}")
    "${apt[@]}" update || return
    packages=("${packages[@]/GCC/$(gcc_version)}")
    echo "Installing ${packages[*]}"
    "${apt[@]}" install "${packages[@]}" >/dev/null
}

# need_packages JOB...: uses what is there, and installs what is missing or names it. For optional packages alone it
# asks for no password, and does not fail.
need_packages() {
    local job entry package missing=() optional=() as_root=env
    for job; do
        for entry in ${PACKAGES[$job]}; do
            package=${entry%%:*}
            if [[ $entry != *: ]]; then
                is_there "${entry#*:}" || missing+=("$package")
            elif is_there apt-get && ! is_installed "${package/GCC/[0-9]*}"; then
                optional+=("$package")
            fi
        done
    done
    ((EUID == 0)) || as_root=sudo
    if ((${#missing[@]})); then
        if ! is_there apt-get || ! is_there $as_root; then
            echo "Please install these packages (Debian's names), and run this again: ${missing[*]}" >&2
            exit 2
        fi
        install_packages $as_root "${missing[@]}" "${optional[@]}"
    elif ((${#optional[@]})); then
        if ! { ((EUID == 0)) || sudo -n true 2>/dev/null; } || ! install_packages $as_root "${optional[@]}"; then
            echo "Going on without ${optional[*]/GCC/N}"
        fi
    fi
}

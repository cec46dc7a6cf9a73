# Sourced by the scripts beside it. Sets $root, and defines `prepare FILE`, which leaves $python
# naming an interpreter that has the pinned requirements in FILE.

root=$(CDPATH='' cd -- "$(dirname -- "$script")/.." && pwd)
# uv installs no bytecode. If Python may not keep any either, every start compiles Django anew.
unset PYTHONDONTWRITEBYTECODE

fail() {
    echo "$@" >&2
    exit 1
}

is_recent() {
    "$1" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null
}

find_python() {
    for candidate in ${PYTHON:-python3 python3.14 python3.13 python3.12 python3.11 python}; do
        if is_recent "$candidate"; then
            command -v "$candidate"
            return
        fi
    done
    fail "Oversight needs Python 3.11 or newer. Install it, or name it in PYTHON."
}

choose_venv() {
    venv=$root/.venv
    # A checkout that is read-only, or whose environment is someone else's, is left alone.
    if [ ! -w "$root" ] || { [ -e "$venv" ] && [ ! -O "$venv" ]; }; then
        venv=${XDG_CACHE_HOME:-$HOME/.cache}/oversight/venv-$(echo "$root" | cksum | cut -d' ' -f1)
    fi
    python=$venv/bin/python
}

install_with_uv() {
    command -v uv >/dev/null || return 1
    [ -x "$python" ] || uv venv --quiet --python "$base" "$venv" || return 1
    # Like pip, trust the system's certificates, which a company's mirror may need.
    UV_NATIVE_TLS=${UV_NATIVE_TLS:-1} uv pip install --quiet --python "$python" -r "$1"
}

install_with_pip() {
    if ! "$python" -m pip --version >/dev/null 2>&1; then
        "$base" -m venv "$venv" ||
            fail "Cannot make an environment in $venv. On Debian or Ubuntu, install python3-venv."
    fi
    "$python" -m pip install --quiet --disable-pip-version-check -r "$1"
}

prepare() {
    choose_venv
    installed=$venv/installed-$1
    if [ -x "$python" ] && cmp -s "$root/$1" "$installed"; then
        return
    fi
    base=$(find_python)
    # The environment's Python was removed, or is too old.
    if [ -f "$venv/pyvenv.cfg" ] && ! is_recent "$python"; then
        rm -rf "$venv"
    fi
    echo "Installing $1 into $venv" >&2
    # From the top of the checkout, because a requirement may be a folder in it.
    (cd "$root" && { install_with_uv "$root/$1" || install_with_pip "$root/$1"; }) >&2 ||
        fail "Could not install $1. Check the network, or your package index settings."
    cp "$root/$1" "$installed"
}

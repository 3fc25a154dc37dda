# Sourced by ./run and ./check, which set $root. `set_up` leaves an up-to-date environment in $bin.

venv=$root/.venv
case $(uname) in
MINGW* | MSYS*) bin=$venv/Scripts ;;
*) bin=$venv/bin ;;
esac

fail() {
    echo "Error: $*" >&2
    exit 2
}

find_python() {
    test='import sys, ensurepip; sys.exit(sys.version_info < (3, 11))'
    # The versions that constraints.txt is tested on come first.
    [ -n "${PYTHON-}" ] && set -- "$PYTHON" || set -- python3.13 python3.12 python3.11 python3 python
    for python; do
        "$python" -I -c "$test" 2>/dev/null && return
    done
    fail "upcard needs Python 3.11 or later with its venv module (on Debian and Ubuntu:" \
        "apt install python3-venv). Tried: $*. Install one, or name it in PYTHON."
}

# An environment holds absolute paths, so one that was moved or copied must be made again.
is_usable() {
    [ -x "$bin/python" ] && [ -x "$bin/pip" ] &&
        { [ ! -f "$venv/checkout" ] || [ "$(cat "$venv/checkout")" = "$root" ]; }
}

# The tools' settings, which follow the project's own tables, change nothing that is installed.
dependencies() {
    sed '/^\[tool\./,$d' "$root/pyproject.toml" | cat - "$root/constraints.txt" | cksum
}

is_current() {
    is_usable && [ "$(cat "$venv/installed-$1" 2>/dev/null)" = "$(dependencies)" ]
}

install_into_venv() {
    if ! is_usable; then
        find_python
        "$python" -I -m venv --clear "$venv" || fail "Could not make $venv."
    fi
    printf '%s\n' "$root" >"$venv/checkout"
    echo "Installing upcard's dependencies in $venv. This happens only when they change."
    rm -f "$venv/installed-run" "$venv/installed-check"
    [ "$1" = check ] && target='.[dev]' || target=.
    cd "$root"
    "$bin/python" -I -m pip install -qq --disable-pip-version-check \
        --constraint constraints.txt --editable "$target" ||
        fail "pip could not install the dependencies. Check your network, and run this again."
    dependencies | tee "$venv/installed-run" >"$venv/installed-$1"
}

# Takes `run` or `check`. Standard input and output are left to the command that follows.
set_up() {
    is_current "$1" || (
        # Where there is flock, a second terminal waits for the first one's install.
        if command -v flock >/dev/null; then flock 9 || true; fi
        is_current "$1" || install_into_venv "$1"
    ) 9<"$root/pyproject.toml" </dev/null >&2
}

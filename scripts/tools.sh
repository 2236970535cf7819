# shellcheck shell=bash
# Finds and installs tools for the other scripts, which source this from the top of the checkout.

tools=${XDG_CACHE_HOME:-$HOME/.cache}/turnery
target=${CARGO_TARGET_DIR:-$PWD/target}
# Every build of the player goes here, so that it is compiled once.
export TURNERY_WEB_TARGET_DIR=$target/web
PATH=$PWD/tests/web/node_modules/.bin:$tools/node/bin:$PATH

has() { command -v "$1" >/dev/null; }

# from_conda_forge FOLDER PACKAGE...
from_conda_forge() {
    has micromamba && micromamba create --yes --quiet --prefix "$tools/$1" --channel conda-forge "${@:2}"
}

fail() {
    echo "error: $1" >&2
    exit 1
}

# has_rust_targets COMPILER TARGET...
has_rust_targets() {
    local triple
    for triple in "${@:2}"; do
        [[ -d $("$1" --print target-libdir --target "$triple" 2>/dev/null) ]] || return 1
    done
}

# install_rust_targets FOLDER TARGET...
# Adds them to the usual compiler, or else puts one that has them in that folder among the tools.
install_rust_targets() {
    local targets=("${@:2}")
    local libraries=("${targets[@]/#/rust-std-}")
    has_rust_targets rustc "${targets[@]}" || has_rust_targets "$tools/$1/bin/rustc" "${targets[@]}" ||
        timeout 120 rustup target add "${targets[@]}" ||
        from_conda_forge "$1" rust=1.96.0 "${libraries[@]/%/=1.96.0}" ||
        fail "neither rustup nor micromamba could add Rust's targets ${targets[*]}"
}

# Installs those of the named Debian packages that are missing. On other systems it only names them.
install_packages() {
    if ! has dpkg-query; then
        echo "note: this needs what Debian calls: $*" >&2
        return
    fi
    local package missing=() as_root=(env DEBIAN_FRONTEND=noninteractive)
    for package in "$@"; do
        [[ $(dpkg-query --show --showformat='${db:Status-Status}' "$package" 2>/dev/null) == installed* ]] ||
            missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    ((EUID == 0)) || as_root=(sudo "${as_root[@]}")
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" apt-get install -qq --yes --no-install-recommends "${missing[@]}"
}

install_node_modules() {
    if ! has npm || ! node -e 'process.exit(+(parseInt(process.versions.node) < 20))'; then
        from_conda_forge node nodejs=22 || fail "install Node.js 20 or later, with npm"
    fi
    if [[ ! tests/web/node_modules/.package-lock.json -nt tests/web/package-lock.json ]]; then
        npm ci --prefix tests/web --ignore-scripts --no-audit --no-fund
    fi
}

# install_python_packages FOLDER PACKAGE...
install_python_packages() {
    python3 -c 'import ensurepip' 2>/dev/null || install_packages python3-venv
    [[ -x $1/bin/pip ]] || python3 -m venv "$1"
    "$1/bin/pip" install --quiet --disable-pip-version-check "${@:2}"
}

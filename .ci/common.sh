# shellcheck shell=bash
# What the parts of .ci/run share. It is read from the repository's root.

# The toolchain for other systems comes from conda-forge, which has their standard libraries.
CROSS_RUST_VERSION=1.96.0

target=$(realpath -m "${CARGO_TARGET_DIR:-target}")
tools=$(realpath -m "$target/ci")

# Optimising the dependencies for another system would cost more time than it saves the tests.
# shellcheck disable=SC2034
cross_options=(--locked --workspace --config "profile.dev.package.'*'.opt-level=0")

step() {
  printf '\n==> %s\n' "$*"
  "$@"
}

install_debian_packages() {
  local as_root=()
  [ "$(id -u)" = 0 ] || as_root=(sudo)
  step "${as_root[@]}" apt-get update -qq
  step "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -qq -y --no-install-recommends "$@"
}

# From here on `cargo` can build for Windows and macOS, in a folder of its own. clippy stands in for
# the compiler on our crates, so that one pass both lints and builds.
use_cross_toolchain() {
  local prefix=$tools/rust-$CROSS_RUST_VERSION
  [ -x "$prefix/bin/cargo" ] || step micromamba create --quiet --yes --prefix "$prefix" \
    --channel conda-forge --no-deps "rust=$CROSS_RUST_VERSION" \
    rust-std-{x86_64-unknown-linux-gnu,x86_64-pc-windows-msvc,aarch64-apple-darwin}"=$CROSS_RUST_VERSION"
  export PATH=$prefix/bin:$PATH CARGO_TARGET_DIR=$target/cross
  export RUSTC_WORKSPACE_WRAPPER=clippy-driver CLIPPY_ARGS=-Dwarnings
}

# shellcheck shell=bash
# Installs what the CI jobs need. Sourced by .ci/run.

run_as_root() {
  if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi
}

install_apt_packages() {
  local missing=() name
  for name; do
    dpkg-query -W -f '${db:Status-Status}\n' "$name" 2>/dev/null |
      grep -qx installed || missing+=("$name")
  done
  [ ${#missing[@]} -gt 0 ] || return 0
  run_as_root apt-get update -qq
  run_as_root env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}" >/dev/null
}

install_host_packages() {
  install_apt_packages g++ cmake ninja-build git pandoc universal-ctags ccache \
    clang clang-format libomp-dev libclang-rt-dev shellcheck \
    libhwy-dev libeigen3-dev libfmt-dev libcli11-dev libbenchmark-dev catch2 \
    libcsv-dev libfast-float-dev nlohmann-json3-dev libopenblas-dev \
    libutf8proc-dev python3 python3-numpy
}

install_browser_packages() {
  install_apt_packages chromium chromium-driver python3-selenium poppler-utils
}

# Highway for Arm is unpacked, not installed: installing it would tie the
# host's C library to the version that Debian has for Arm.
arm_prefix=$PWD/build-packages/arm/usr
install_arm_packages() {
  install_apt_packages g++-aarch64-linux-gnu qemu-user
  [ ! -d "$arm_prefix" ] || return 0
  run_as_root dpkg --add-architecture arm64
  run_as_root apt-get update -qq
  mkdir -p build-packages/arm
  (
    cd build-packages/arm || exit
    apt-get download -qq libhwy-dev:arm64 libhwy1:arm64
    for package in ./*.deb; do dpkg -x "$package" .; done
  )
}

# create_conda_environment PREFIX PACKAGE...
create_conda_environment() {
  local prefix=$1
  shift
  [ ! -d "$prefix" ] || return 0
  if ! command -v micromamba >/dev/null; then
    echo "the conda and lint jobs need micromamba on PATH" >&2
    return 1
  fi
  micromamba create -y -q -p "$prefix" -c conda-forge "$@"
}

# conda-forge's newest libraries, the Python peers and the linters of Python
# and JavaScript.
install_conda_packages() {
  export CONDA_PREFIX=$PWD/build-packages/conda
  create_conda_environment "$CONDA_PREFIX" \
    'libhwy>=1.4' 'catch2>=3' 'fmt>=12' 'eigen>=5' benchmark cli11 \
    nlohmann_json fast_float openblas python numpy scikit-learn pandas \
    polars statsmodels libutf8proc ruff mypy eslint typescript
}

# This version skips the system's headers, and so takes half as long as
# Debian's.
tidy_prefix=$PWD/build-packages/tidy
install_clang_tidy() {
  create_conda_environment "$tidy_prefix" clang-tools=22 clang-22 \
    llvm-openmp=22
}

# Cross-compiles for 64-bit Arm with Debian's toolchain, and runs under qemu.
# Highway for Arm is found through CMAKE_PREFIX_PATH or as libhwy-dev:arm64.

set(CMAKE_SYSTEM_NAME Linux)
set(CMAKE_SYSTEM_PROCESSOR aarch64)
set(CMAKE_CXX_COMPILER aarch64-linux-gnu-g++)
set(CMAKE_CROSSCOMPILING_EMULATOR qemu-aarch64 -L /usr/aarch64-linux-gnu)

# Each test runs once on each of these: NEON, then SVE at two widths.
set(LANEFIT_EMULATED_CPUS cortex-a72 max,sve256=on max,sve512=on)

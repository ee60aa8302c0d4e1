# Runs the image's command with the solver compiled for a level of x86-64, not for one model of
# processor, so that a cache made on one machine loads on another. It takes the best level that the
# build compiled and that this machine has, according to the C library's loader. With none, as on
# Arm, numba compiles for the processor that it finds.
if [ -z "${NUMBA_CPU_NAME:-}" ]; then
    for level in ${CPU_LEVELS:-$(cat "$(dirname "$0")/levels")}; do
        if ld.so --help | grep -q "$level (supported"; then
            export NUMBA_CPU_NAME="$level" NUMBA_CPU_FEATURES=
            break
        fi
    done
fi
exec "$@"

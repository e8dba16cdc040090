#!/bin/sh
# Compiles the native core into the classes folder. Maven runs it:
#   build.sh JAVA_HOME CLASSES_DIR [more compiler flags]
# Without a working C compiler the build goes on, and Bouncy Castle serves Argon2.
set -eu
java_home=$1
classes=$2
shift 2
sources=$(dirname "$0")
cc=${CC:-cc}

system=$(uname -s | tr '[:upper:]' '[:lower:]')
machine=$(uname -m | sed 's/^amd64$/x86_64/; s/^arm64$/aarch64/')
out=$classes/dev/saltmill/internal/nativecore/$system-$machine
objects=$classes/../native
rm -rf "$out" "$objects"
mkdir -p "$objects"

if ! printf '#include <stdlib.h>\nint main(void) { return 0; }\n' |
  $cc -x c -o "$objects/probe" - 2>/dev/null; then
  echo "WARNING: no working C compiler ($cc), so Argon2 will run on Bouncy Castle, several times slower." >&2
  exit 0
fi

for source in "$sources"/*.c; do
  name=$(basename "$source" .c)
  # A kernel's instructions are enabled for its file alone, and it is chosen at run time.
  case $name-$machine in
    kernel_avx2-x86_64) instructions=-mavx2 ;;
    kernel_avx2-*) continue ;;
    *) instructions= ;;
  esac
  $cc -std=gnu11 -O2 -fPIC -fvisibility=hidden -fstack-protector-strong -Wall -Wextra \
    ${instructions:+"$instructions"} "$@" -I"$java_home/include" -I"$java_home/include/$system" \
    -c "$source" -o "$objects/$name.o"
done
mkdir -p "$out"
$cc -shared "$@" "$objects"/*.o -o "$out/libsaltmill.so"

# shellcheck shell=bash
# Type-checks the code for Windows. Nothing is linked, so the C tools that some libraries
# ask for are stood in for by a script that only makes the empty files that they would write.
cat >"$TOOLS/no-c" <<'SCRIPT'
#!/bin/sh
for word; do case $word in *.a | *.lib | *.o) touch "${word#-out:}" 2>/dev/null ;; esac; done
exit 0
SCRIPT
chmod +x "$TOOLS/no-c"

version=$(rustc --version | cut -d ' ' -f 2)
system=x86_64-pc-windows-msvc
sysroot=$TOOLS/conda/$system-$version
[ -d "$sysroot/lib/rustlib/$system" ] ||
  micromamba create -q -y -p "$sysroot" -c conda-forge --no-deps "rust-std-$system=$version"
env "CC_${system//-/_}=$TOOLS/no-c" "AR_${system//-/_}=$TOOLS/no-c" RUSTFLAGS="--sysroot $sysroot" \
  cargo clippy --quiet --target "$system" --target-dir target/windows -- -D warnings

# shellcheck shell=bash
# Holds the public Rust API to each release that has a folder under tests/released.
version=0.51.0
checker=$TOOLS/semver-checks-$version
# No registry has it built. Unoptimised, it compiles in a fraction of the time.
[ -x "$checker/bin/cargo-semver-checks" ] ||
  cargo install --quiet --locked --debug --config profile.dev.debug=false \
    --config 'profile.dev.package."*".opt-level=0' --root "$checker" "cargo-semver-checks@$version"
for release in tests/released/*/; do
  "$checker/bin/cargo-semver-checks" semver-checks --baseline-rev "$(basename "$release")" \
    --release-type minor --only-explicit-features --features harness
done

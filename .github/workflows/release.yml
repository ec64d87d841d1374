# Tests scn on each system, and builds its wheels and archives. A tag also drafts a release of them.
# The runners and targets are those of `maturin generate-ci github`.
name: release
on:
  push:
    tags: ["v*"]
  workflow_dispatch:
permissions:
  contents: read
defaults:
  run:
    shell: bash
jobs:
  build:
    runs-on: ${{ matrix.runner }}
    strategy:
      fail-fast: false
      matrix:
        include:
          - { runner: ubuntu-24.04, target: x86_64-unknown-linux-gnu, flags: --zig --compatibility manylinux2014 }
          - { runner: ubuntu-24.04-arm, target: aarch64-unknown-linux-gnu, flags: --zig --compatibility manylinux2014 }
          - { runner: macos-15-intel, target: x86_64-apple-darwin }
          - { runner: macos-latest, target: aarch64-apple-darwin }
          - { runner: windows-latest, target: x86_64-pc-windows-msvc }
          - { runner: windows-11-arm, target: aarch64-pc-windows-msvc }
    env:
      # Otherwise the binary needs a runtime DLL that Windows does not come with.
      RUSTFLAGS: ${{ contains(matrix.target, 'windows') && '-Ctarget-feature=+crt-static' || '' }}
    steps:
      - name: Keep the line ends as they are
        run: git config --global core.autocrlf false
      - uses: actions/checkout@v6
      - name: Test
        # Without `CI`, a test that needs a program which this runner lacks is skipped.
        run: rustup update --no-self-update stable && env -u CI cargo +stable test --locked
      - uses: PyO3/maturin-action@v1
        with:
          target: ${{ matrix.target }}
          container: "off"
          args: --profile dist --out dist ${{ matrix.flags }}
      - name: Pack the wheel's binary as an archive
        env:
          TARGET: ${{ matrix.target }}
        run: python .github/workflows/archive.py dist/*.whl "$TARGET"
      - uses: actions/upload-artifact@v6
        with:
          name: dist-${{ matrix.target }}
          path: dist
  draft:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          path: dist
          merge-multiple: true
      - env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: gh release create "$GITHUB_REF_NAME" --draft --generate-notes dist/*

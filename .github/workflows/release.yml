# Builds the archives with `cargo xtask dist`. A tag also puts them on a draft release.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        # An old Linux, since its programs run on later ones and not the reverse.
        os: [ubuntu-22.04, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    env:
      # Or else Windows would need Microsoft's C library to be installed.
      CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS: -C target-feature=+crt-static
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - run: rustup toolchain install stable --profile minimal --target wasm32-unknown-unknown --no-self-update
      - run: cargo +stable xtask dist
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.os }}
          path: target/dist/*
          if-no-files-found: error

  release:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          path: archives
          merge-multiple: true
      - name: Join the Godot add-ons, which differ only in their libraries
        run: |
          for addon in archives/spritedoll-godot-*.zip; do unzip -o -q "$addon" && rm "$addon"; done
          zip -r -q "archives/spritedoll-godot-${GITHUB_REF_NAME#v}.zip" addons
      - run: gh release create "$GITHUB_REF_NAME" archives/* --draft --verify-tag --notes "See CHANGELOG.md for how to upgrade."
        env:
          GH_REPO: ${{ github.repository }}
          GH_TOKEN: ${{ github.token }}

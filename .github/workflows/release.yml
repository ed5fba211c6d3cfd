# A tag such as v0.1.0 builds dawson for six systems and publishes the archives as a release.
name: Release

on:
  push:
    tags: ["v[0-9]*"]
  # Builds the archives without publishing them.
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          # An old Ubuntu, so that the binary runs with any glibc from 2.35.
          - { target: x86_64-unknown-linux-gnu, runner: ubuntu-22.04 }
          - { target: aarch64-unknown-linux-gnu, runner: ubuntu-22.04-arm }
          - { target: x86_64-apple-darwin, runner: macos-15-intel }
          - { target: aarch64-apple-darwin, runner: macos-15 }
          - { target: x86_64-pc-windows-msvc, runner: windows-2025 }
          - { target: aarch64-pc-windows-msvc, runner: windows-11-arm }
    runs-on: ${{ matrix.runner }}
    env:
      TARGET: ${{ matrix.target }}
      # The address of the static site, to which the app's links lead.
      DAWSON_SITE: ${{ vars.DAWSON_SITE }}
      # The binary must start on a Windows that has no Visual C++ runtime.
      CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS: -C target-feature=+crt-static
      CARGO_TARGET_AARCH64_PC_WINDOWS_MSVC_RUSTFLAGS: -C target-feature=+crt-static
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false

      - uses: dtolnay/rust-toolchain@stable
        with:
          targets: ${{ matrix.target }}

      - name: Build
        run: cargo build --release --locked -p dawson --target "$TARGET"

      - name: Check that the binary solves a problem and bears the tag's version
        run: |
          dawson="target/$TARGET/release/dawson"
          echo 'Stipulation #1 Pieces White Kb6 Rh2 Black Ka8' | "$dawson" > solution.txt
          grep -F '1.Rh2-h8 #' solution.txt
          if [ "$GITHUB_REF_TYPE" = tag ]; then
            test "$("$dawson" --version)" = "dawson ${GITHUB_REF_NAME#v}"
          fi

      - name: Pack
        run: |
          dawson="target/$TARGET/release/dawson"
          name="dawson-$TARGET"
          mkdir -p "$name/completions" archives
          cp -R README.md CHANGELOG.md LICENSE docs problems "$name"
          if [ "$RUNNER_OS" = Windows ]; then
            cp "$dawson.exe" "$name"
            "$dawson" completions powershell > "$name/completions/dawson.ps1"
            7z a "archives/$name.zip" "$name"
          else
            cp "$dawson" "$name"
            "$dawson" man > "$name/dawson.1"
            "$dawson" completions bash > "$name/completions/dawson.bash"
            "$dawson" completions fish > "$name/completions/dawson.fish"
            "$dawson" completions zsh > "$name/completions/_dawson"
            tar -czf "archives/$name.tar.gz" "$name"
          fi

      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.target }}
          path: archives/*
          if-no-files-found: error

  publish:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true

      - name: Publish
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          sha256sum dawson-* > SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes dawson-* SHA256SUMS

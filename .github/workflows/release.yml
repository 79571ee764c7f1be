name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      matrix:
        include:
          - { os: ubuntu-24.04, target: x86_64-unknown-linux-gnu }
          - { os: ubuntu-24.04-arm, target: aarch64-unknown-linux-gnu }
          - { os: macos-latest, target: aarch64-apple-darwin }
          - { os: macos-15-intel, target: x86_64-apple-darwin }
          - { os: windows-latest, target: x86_64-pc-windows-msvc }
    runs-on: ${{ matrix.os }}
    env:
      TARGET: ${{ matrix.target }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: rustup default 1.95.0 && rustup target add "$TARGET"
      - run: cargo test --locked --workspace
      - name: Build the archive
        run: python packaging/release.py --target "$TARGET" --tag "$GITHUB_REF_NAME"
      - name: Unpack it and do the main job
        run: |
          case $TARGET in
            *-windows-*) unzip -q target/dist/*.zip ;;
            *) tar -xf target/dist/*.tar.gz ;;
          esac
          cd skillcue-*
          ./skillcue demo >demo.txt
          grep 'the installed skill .alembic-migrations.' demo.txt
      - name: Fetch the source of the C library that is in the executable, as the LGPL asks
        if: runner.os == 'Linux'
        run: |
          sudo sed -i 's/^Types: deb$/Types: deb deb-src/' /etc/apt/sources.list.d/ubuntu.sources
          sudo apt-get update -qq
          mkdir glibc-source
          version=$(dpkg-query --show libc6-dev | cut -f2)
          env --chdir glibc-source apt-get source --download-only "glibc=$version"
          tar -cf "target/dist/glibc-source-$TARGET.tar" glibc-source
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.target }}
          path: target/dist/*

  draft:
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
          path: dist
      - run: env --chdir dist sh -c 'sha256sum --check ./*.sha256'
      - run: packaging/npm/pack.py dist/skillcue-*.tar.gz dist/skillcue-*.zip --output dist
      - run: gh release create "$GITHUB_REF_NAME" --draft --generate-notes dist/*
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}

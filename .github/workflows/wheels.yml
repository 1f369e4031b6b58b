# Builds self-contained wheels for 64-bit Linux, and keeps them as artifacts of the run.
name: Wheels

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
        runner: [ubuntu-24.04, ubuntu-24.04-arm]
        python: ["3.11", "3.12", "3.13", "3.14"]
    runs-on: ${{ matrix.runner }}
    container: python:${{ matrix.python }}-bookworm # Debian 12, the oldest system supported.
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - run: scripts/build-wheel
      - run: pip install build/wheels/*.whl && qixel demo && python -c "import qixel"
      - uses: actions/upload-artifact@v4
        with:
          name: wheel-${{ matrix.runner }}-${{ matrix.python }}
          path: build/wheels/*.whl

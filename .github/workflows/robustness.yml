name: Other seeds, another BLAS kernel

on:
  schedule:
    - cron: "17 3 * * 1"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  rerun:
    runs-on: ubuntu-latest
    timeout-minutes: 120
    strategy:
      fail-fast: false
      matrix:
        command:
          - python run.py reseed --seeds 1 2
          - OPENBLAS_CORETYPE=Sandybridge ATEN_CPU_CAPABILITY=default python run.py test book
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - run: ${{ matrix.command }}

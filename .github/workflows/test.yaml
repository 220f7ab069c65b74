name: test

on:
  push:
    branches: [main]
  pull_request:
  workflow_call:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-java@v4
        with:
          distribution: temurin
          java-version: 17
          cache: maven
      # scripts/control-plane installs Kubernetes with the runner's conda.
      - run: echo "$CONDA/condabin" >>"$GITHUB_PATH"
      - run: .ci/run -Dall
      - uses: actions/upload-artifact@v4
        if: failure()
        with:
          name: logs
          path: |
            target/*-reports
            target/it/**/*.log

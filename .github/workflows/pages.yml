name: Pages

# A push to main is published once it has passed every check. A run by hand does not wait for that.
on:
  workflow_run:
    workflows: [CI]
    types: [completed]
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

concurrency: pages

jobs:
  publish:
    if: >-
      github.event_name == 'workflow_dispatch' ||
      github.event.workflow_run.event == 'push' && github.event.workflow_run.conclusion == 'success'
    runs-on: ubuntu-latest
    timeout-minutes: 30
    permissions:
      contents: read
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - uses: actions/checkout@v4
        with:
          ref: ${{ github.event.workflow_run.head_sha || github.sha }}
      - run: rustup toolchain install 1.95.0 --no-self-update --target wasm32-unknown-unknown && rustup default 1.95.0
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - run: cargo xtask web -o target/site/index.html
      - uses: actions/upload-pages-artifact@v3
        with:
          path: target/site
      - id: deployment
        uses: actions/deploy-pages@v4

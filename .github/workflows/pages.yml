# Tests, then publishes build/site on GitHub Pages. In the repository's settings, set
# Pages > Source to "GitHub Actions".
name: Pages

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: pages
  cancel-in-progress: false

jobs:
  build:
    runs-on: ubuntu-latest
    container: node:22-bookworm # Debian 12, whose Emscripten scripts/setup installs.
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      # The checkout belongs to the runner's user, and some tests ask git for its files.
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - run: scripts/test # It builds the site, and a failure keeps it from being published.
      - uses: actions/upload-pages-artifact@v5
        with:
          path: build/site

  deploy:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v5

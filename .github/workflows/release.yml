# Tests every change. From main it publishes the page to GitHub Pages, and for a tag such as v1.2.0 it
# attaches the page and the Debian package to a release.
name: Test and publish

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    container: debian:12
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v6
      # Debian 12's own Node is too old for the page's linters.
      - uses: actions/setup-node@v6
        with:
          node-version: 24
      - run: .ci/run
      - name: Gather the page and the package
        run: |
          ./dev web
          mkdir site downloads
          cp build/locus.html site/index.html
          cp build/locus.html build/locus_*.deb downloads
      - uses: actions/upload-pages-artifact@v5
        with:
          path: site
      - uses: actions/upload-artifact@v7
        with:
          name: downloads
          path: downloads

  pages:
    if: github.ref == 'refs/heads/main'
    needs: test
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment: github-pages
    steps:
      - uses: actions/deploy-pages@v5

  release:
    if: startsWith(github.ref, 'refs/tags/')
    needs: test
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          name: downloads
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --generate-notes ./*
        env:
          GH_TOKEN: ${{ github.token }}

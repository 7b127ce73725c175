name: Callweave review

on:
  pull_request_target:
  issue_comment:
    types: [created]
  push:
    branches: [main]

permissions:
  contents: read

env:
  CALLWEAVE_PACKAGE: ${{ vars.CALLWEAVE_PACKAGE }}
  CALLWEAVE_STORE: ${{ github.workspace }}/store

jobs:
  store:
    if: github.event_name == 'push'
    runs-on: ubuntu-latest
    steps:
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - run: npm install --prefix tool "$CALLWEAVE_PACKAGE" && echo "$PWD/tool/node_modules/.bin" >> "$GITHUB_PATH"
      - uses: actions/checkout@v4
        with:
          path: project
          fetch-depth: 0
          persist-credentials: false
      - uses: actions/cache@v4
        with:
          path: store
          key: callweave-${{ github.sha }}
          restore-keys: callweave-
      # To add what the tests call, install the project here and run `callweave trace --root project`.
      - run: callweave ingest-history --since-last --root project

  review:
    if: >-
      github.event_name == 'pull_request_target' ||
      (github.event.issue.pull_request && startsWith(github.event.comment.body, '/review') &&
      contains(fromJSON('["OWNER", "MEMBER", "COLLABORATOR"]'), github.event.comment.author_association))
    runs-on: ubuntu-latest
    permissions:
      contents: read
      pull-requests: write
    concurrency: callweave-review-${{ github.event.number || github.event.issue.number }}
    env:
      NUMBER: ${{ github.event.number || github.event.issue.number }}
    steps:
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      # Before the checkout, so that nothing in the pull request can steer npm.
      - run: npm install --prefix tool "$CALLWEAVE_PACKAGE" && echo "$PWD/tool/node_modules/.bin" >> "$GITHUB_PATH"
      - uses: actions/checkout@v4
        with:
          path: project
          ref: refs/pull/${{ env.NUMBER }}/head
          fetch-depth: 0
          persist-credentials: false
      - uses: actions/cache/restore@v4
        with:
          path: store
          key: callweave-${{ github.sha }}
          restore-keys: callweave-
      - run: callweave review --root project --pr "$NUMBER" --post
        env:
          GITHUB_TOKEN: ${{ github.token }}
          CALLWEAVE_MODEL_ENDPOINT: ${{ vars.CALLWEAVE_MODEL_ENDPOINT }}
          CALLWEAVE_MODEL: ${{ vars.CALLWEAVE_MODEL }}
          CALLWEAVE_MODEL_API_KEY: ${{ secrets.CALLWEAVE_MODEL_API_KEY }}

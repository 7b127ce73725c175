# Copy this and review-forks-workflow.yml to .github/workflows, and put Callweave's repository and a commit of it in
# place of each OWNER/callweave@COMMIT.
name: Callweave review

on:
  pull_request:
  issue_comment:
    types: [created]
  push:
    branches: [main]

permissions:
  contents: read

jobs:
  store:
    if: github.event_name == 'push'
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
        with:
          fetch-depth: 0
          persist-credentials: false
      - uses: actions/cache@v5
        with:
          path: ${{ runner.temp }}/callweave-store
          key: callweave-${{ github.sha }}
          restore-keys: callweave-
      # To add what the tests call, install the project here and set `run-tests: true`.
      - uses: OWNER/callweave@COMMIT
        with:
          command: store

  # It has the pull request's files, and only reads them. Add no step that installs, builds or tests them.
  review:
    if: >-
      github.event_name == 'pull_request' ||
      (github.event.issue.pull_request && startsWith(github.event.comment.body, '/review') &&
      contains(fromJSON('["OWNER", "MEMBER", "COLLABORATOR"]'), github.event.comment.author_association))
    runs-on: ubuntu-latest
    permissions:
      contents: read
      pull-requests: read
    concurrency:
      group: callweave-review-${{ github.event.number || github.event.issue.number }}
      cancel-in-progress: true
    steps:
      - uses: actions/checkout@v7
        with:
          ref: refs/pull/${{ github.event.number || github.event.issue.number }}/head
          fetch-depth: 0
          persist-credentials: false
      - uses: actions/cache/restore@v5
        with:
          path: ${{ runner.temp }}/callweave-store
          key: callweave-${{ github.sha }}
          restore-keys: callweave-
      - uses: OWNER/callweave@COMMIT
        with:
          command: review
          post: false
          endpoint: ${{ vars.CALLWEAVE_MODEL_ENDPOINT }}
          model: ${{ vars.CALLWEAVE_MODEL }}
          model-key: ${{ secrets.CALLWEAVE_MODEL_API_KEY }}

  # It may write, and checks nothing out. In a run for a fork no job may write, so the other workflow posts.
  post:
    needs: review
    if: >-
      !cancelled() && needs.review.result != 'skipped' &&
      (github.event_name == 'issue_comment' || github.event.pull_request.head.repo.full_name == github.repository)
    runs-on: ubuntu-latest
    permissions:
      pull-requests: write
    concurrency: callweave-post-${{ github.event.number || github.event.issue.number }}
    steps:
      - uses: OWNER/callweave@COMMIT
        with:
          command: post

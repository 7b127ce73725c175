# Posts the review that review-workflow.yml has saved for a pull request from a fork. It checks nothing out.
name: Callweave review of a fork

on:
  workflow_run:
    workflows: [Callweave review]
    types: [completed]

permissions: {}

jobs:
  post:
    if: >-
      github.event.workflow_run.event == 'pull_request' &&
      github.event.workflow_run.head_repository.full_name != github.repository
    runs-on: ubuntu-latest
    permissions:
      actions: read
      pull-requests: write
    concurrency: callweave-post-${{ github.event.workflow_run.head_sha }}
    steps:
      - uses: OWNER/callweave@COMMIT
        with:
          command: post

name: Callweave
description: Check the architecture, review a pull request, or find the tests that a change affects, from a code graph.
branding:
  icon: git-merge
  color: blue

inputs:
  command:
    description: >-
      check, review or affected. Also post, which posts a review that another job saved, and store, which fills the
      store for caching.
    required: true
  root:
    description: The project's folder.
    default: .
  base:
    description: What to compare with. By default the pull request's base, or the commit before the push.
  args:
    description: More arguments for the command, one a line.
  store:
    description: The folder for the graph, history and traces. By default callweave-store in the runner's temporary folder.
  sarif-file:
    description: With check, a file to write the findings to as SARIF.
  run-tests:
    description: With affected, run those tests. With store, trace all tests. This runs the project's code.
    default: "false"
  post:
    description: With review, post it. When false, and for a fork, it is saved as the artifact callweave-review.
    default: "true"
  token:
    description: For review and post. No other command is given it.
    default: ${{ github.token }}
  endpoint:
    description: With review, the URL of a model's API. Without one, the graph reviews alone.
  model:
    description: The model, as the endpoint names it.
  model-key:
    description: The endpoint's key.
  api:
    description: What the endpoint speaks (chat, responses or anthropic), where its URL does not tell.
  context:
    description: The size of the model's context, in tokens.
  package:
    description: What npm should install, such as a tarball's URL. By default the action builds its own source.

outputs:
  count:
    description: How many findings there are, or how many lines tests has.
    value: ${{ steps.callweave.outputs.count }}
  tests:
    description: With affected, the arguments for the test runner, one a line.
    value: ${{ steps.callweave.outputs.tests }}

runs:
  using: composite
  steps:
    # npm runs outside the workspace, so that nothing in a pull request can steer it.
    - id: install
      shell: bash
      working-directory: ${{ github.action_path }}
      env:
        PACKAGE: ${{ inputs.package }}
      run: |
        if [ -n "$PACKAGE" ]; then
          mkdir -p "$RUNNER_TEMP/callweave-tool"
          cd "$RUNNER_TEMP/callweave-tool"
          npm install --prefix . --no-audit --no-fund -- "$PACKAGE"
          cd node_modules/callweave
        elif [ ! -f dist/action.js ]; then
          npm ci --include=dev --no-audit --no-fund
        fi
        node -p '"program=" + path.resolve("dist", "action.js")' >> "$GITHUB_OUTPUT"

    # Unlike a name, a pattern may match nothing.
    - if: inputs.command == 'post'
      uses: actions/download-artifact@v7
      with:
        pattern: callweave-review
        merge-multiple: true
        path: ${{ runner.temp }}/callweave-review
        run-id: ${{ github.event.workflow_run.id || github.run_id }}
        github-token: ${{ github.event.workflow_run && inputs.token || '' }}

    - id: callweave
      shell: bash
      env:
        PROGRAM: ${{ steps.install.outputs.program }}
        INPUT_COMMAND: ${{ inputs.command }}
        INPUT_ROOT: ${{ inputs.root }}
        INPUT_BASE: ${{ inputs.base }}
        INPUT_ARGS: ${{ inputs.args }}
        INPUT_STORE: ${{ inputs.store }}
        INPUT_SARIF_FILE: ${{ inputs.sarif-file }}
        INPUT_RUN_TESTS: ${{ inputs.run-tests }}
        INPUT_POST: ${{ inputs.post }}
        INPUT_TOKEN: ${{ (inputs.command == 'review' || inputs.command == 'post') && inputs.token || '' }}
        INPUT_ENDPOINT: ${{ inputs.endpoint }}
        INPUT_MODEL: ${{ inputs.model }}
        INPUT_MODEL_KEY: ${{ inputs.command == 'review' && inputs.model-key || '' }}
        INPUT_API: ${{ inputs.api }}
        INPUT_CONTEXT: ${{ inputs.context }}
      run: node "$PROGRAM"

    - if: ${{ !cancelled() && steps.callweave.outputs.review-file }}
      uses: actions/upload-artifact@v6
      with:
        name: callweave-review
        path: ${{ steps.callweave.outputs.review-file }}
        retention-days: 1
        overwrite: true

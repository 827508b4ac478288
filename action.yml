name: yutcheck diff
description: Check all Python that a pull request changes, and tell intended differences from accidents.
inputs:
  base:
    description: The revision to compare with.
    default: origin/${{ github.base_ref || github.event.repository.default_branch }}
  python:
    description: The project's interpreter, version 3.11 or later, with its libraries and pytest.
    default: python
  args:
    description: More options and paths for `yutcheck diff`, separated by white space.
    default: ""
runs:
  using: composite
  steps:
    - name: Install yutcheck beside the project's environment
      shell: bash
      env:
        PYTHON: ${{ inputs.python }}
      run: |
        "$PYTHON" -m venv "$RUNNER_TEMP/yutcheck"
        "$RUNNER_TEMP/yutcheck/bin/python" -m pip install --quiet "$GITHUB_ACTION_PATH"
        # To read annotations, yutcheck imports the project's libraries too. Its own come first.
        own=$("$RUNNER_TEMP/yutcheck/bin/python" -c 'import sysconfig; print(sysconfig.get_path("purelib"))')
        "$PYTHON" -c 'import sysconfig; print("import site; site.addsitedir(%r)" % sysconfig.get_path("purelib"))' >"$own/project.pth"
    - name: Fetch the history that a shallow checkout lacks
      shell: bash
      run: |
        if [ "$(git rev-parse --is-shallow-repository)" = true ]; then
          git fetch --quiet --no-tags --unshallow origin "+refs/heads/*:refs/remotes/origin/*" "$(git rev-parse HEAD)" ||
            echo "The history could not be fetched."
        fi
    - name: Check the change
      shell: bash
      env:
        BASE: ${{ inputs.base }}
        PYTHON: ${{ inputs.python }}
        ARGS: ${{ inputs.args }}
      run: |
        read -r -d '' -a args <<<"$ARGS" || true
        "$RUNNER_TEMP/yutcheck/bin/yutcheck" diff --python "$PYTHON" "$BASE" "${args[@]}"

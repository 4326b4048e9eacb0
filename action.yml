name: apilint
description: Fail a pull request on the API, controller and server mistakes that it introduces.
branding:
  icon: check-circle
  color: blue

inputs:
  working-directory:
    description: The folder of the Go module or workspace.
    default: .
  packages:
    description: Package patterns, separated by spaces.
    default: ./...
  tags:
    description: Build tags, separated by commas.
    default: ""
  only-new:
    description: On a pull request or in a merge queue, report only findings that the base does not have.
    default: "true"

runs:
  using: composite
  steps:
    - id: go
      shell: bash
      run: command -v go >/dev/null || echo missing=true >>"$GITHUB_OUTPUT"

    - if: steps.go.outputs.missing == 'true'
      uses: actions/setup-go@v6
      with:
        go-version: stable
        cache: false

    - uses: actions/cache@v4
      with:
        path: ${{ runner.temp }}/apilint
        key: apilint-${{ runner.os }}-${{ runner.arch }}-${{ github.action_ref }}-${{ hashFiles('**/go.sum') }}
        restore-keys: apilint-${{ runner.os }}-${{ runner.arch }}-

    # Inputs and event data reach the shell only through the environment.
    - shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        INPUT_PACKAGES: ${{ inputs.packages }}
        INPUT_TAGS: ${{ inputs.tags }}
        INPUT_ONLY_NEW: ${{ inputs.only-new }}
        MERGE_GROUP_BASE_REF: ${{ github.event.merge_group.base_ref }}
      run: bash "$GITHUB_ACTION_PATH/action/run.sh"

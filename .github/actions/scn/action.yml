name: scn
description: Runs the scenarios that scn.toml names, and fails a pull request on what got worse.
inputs:
  working-directory:
    description: Where to run scn.
    default: "."
  profile:
    description: A profile of scn.toml.
    default: ""
  shard:
    description: The part of the suite to run, as K/N.
    default: "1/1"
  name:
    description: Names the reports. Give each use its own, if a job or its matrix has several that are not shards.
    default: ${{ github.job }}
  allow-gone:
    description: Whether removed or renamed scenarios are accepted.
    default: ${{ contains(github.event.pull_request.labels.*.name, 'allow-gone') }}
  rules-change:
    description: Whether it is accepted that the engine plays otherwise than on the base branch.
    default: ${{ contains(github.event.pull_request.labels.*.name, 'rules-change') }}
runs:
  using: composite
  steps:
    - id: names
      shell: bash
      env:
        NAME: ${{ inputs.name }}
        SHARD: ${{ inputs.shard }}
      run: bash "$GITHUB_ACTION_PATH/steps.sh" names
    - id: cache
      uses: actions/cache/restore@v5
      with:
        path: ${{ runner.temp }}/scn-tool
        key: ${{ steps.names.outputs.cache }}
    - shell: bash
      env:
        GH_TOKEN: ${{ github.token }}
        SCN_REPOSITORY: ${{ github.action_repository }}
        SCN_REF: ${{ github.action_ref }}
      run: bash "$GITHUB_ACTION_PATH/steps.sh" install
    # `actions/cache` itself would save nothing in a job that ends red.
    - if: steps.cache.outputs.cache-hit != 'true'
      uses: actions/cache/save@v5
      with:
        path: ${{ runner.temp }}/scn-tool
        key: ${{ steps.names.outputs.cache }}
    - if: github.event_name == 'pull_request'
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        GH_TOKEN: ${{ github.token }}
        BASE_SHA: ${{ github.event.pull_request.base.sha }}
        NAME: ${{ inputs.name }}
      run: bash "$GITHUB_ACTION_PATH/steps.sh" baseline
    - id: gate
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        NAME: ${{ inputs.name }}
        SHARD: ${{ inputs.shard }}
        PROFILE: ${{ inputs.profile }}
        ALLOW_GONE: ${{ inputs.allow-gone }}
      run: bash "$GITHUB_ACTION_PATH/steps.sh" gate
    - if: ${{ !cancelled() && steps.gate.outcome != 'skipped' }}
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        BASE_SHA: ${{ github.event.pull_request.base.sha }}
        NAME: ${{ inputs.name }}
        SHARD: ${{ inputs.shard }}
        PROFILE: ${{ inputs.profile }}
        RULES_CHANGE: ${{ inputs.rules-change }}
      run: bash "$GITHUB_ACTION_PATH/steps.sh" stress
    - if: ${{ !cancelled() }}
      uses: actions/upload-artifact@v6
      with:
        name: ${{ steps.names.outputs.artifact }}
        path: ${{ runner.temp }}/scn-reports/${{ inputs.name }}
        overwrite: true

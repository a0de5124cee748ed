name: Proofgate
description: Proves a pull request against its merge base, test by test, in an offline sandbox.
branding:
  icon: check-circle
  color: green

inputs:
  signing-key:
    description: An Ed25519 private key in PEM form, from a secret. Without one, the result is not attested.
    default: ""
  fail-on-review:
    description: Whether REVIEW fails the step, as BROKEN and INCONCLUSIVE always do. true or false.
    default: "true"
  project:
    description: Prove only the project in this folder of the repository.
    default: ""
  config:
    description: The text of Proofgate's config.toml, for limits of time, memory and size.
    default: ""
  cache:
    description: Whether the program and the installed dependencies are kept in GitHub's cache. true or false.
    default: "true"
  path:
    description: Where actions/checkout put the repository, from the workspace.
    default: .
  token:
    description: Reads the repository's history, and private submodules and git dependencies.
    default: ${{ github.token }}

outputs:
  verdict:
    description: PROVEN, HOLDS, REVIEW, BROKEN or INCONCLUSIVE.
    value: ${{ steps.prove.outputs.verdict || 'INCONCLUSIVE' }}
  attestation:
    description: The path of the signed proof. Empty when there is no signing key or no proof.
    value: ${{ steps.prove.outputs.attestation }}
  summary:
    description: The path of the job summary's Markdown.
    value: ${{ steps.prove.outputs.summary }}
  base:
    description: The commit that the change was compared with.
    value: ${{ steps.commits.outputs.base }}
  change:
    description: The commit that was proved.
    value: ${{ steps.commits.outputs.change }}

# Values reach the scripts as variables, and never as text of a command.
runs:
  using: composite
  steps:
    - id: prepare
      name: Check the inputs
      shell: bash
      env:
        CACHE: ${{ inputs.cache }}
        CONFIG: ${{ inputs.config }}
        FAIL_ON_REVIEW: ${{ inputs.fail-on-review }}
        PROJECT: ${{ inputs.project }}
      run: '"$GITHUB_ACTION_PATH/scripts/action/prepare"'

    - id: commits
      name: Find the merge base
      shell: bash
      env:
        CHECKOUT: ${{ inputs.path }}
        TOKEN: ${{ inputs.token }}
        PULL_HEAD: ${{ github.event.pull_request.head.sha }}
        PULL_BASE: ${{ github.event.pull_request.base.sha }}
        QUEUE_BASE: ${{ github.event.merge_group.base_sha }}
        PUSH_BEFORE: ${{ github.event.before }}
        PUSH_IS_FORCED: ${{ github.event.forced }}
        DEFAULT_BRANCH: ${{ github.event.repository.default_branch }}
      run: '"$GITHUB_ACTION_PATH/scripts/action/find-commits"'

    - id: program
      name: Restore Proofgate
      if: inputs.cache == 'true'
      uses: actions/cache/restore@27d5ce7f107fe9357f9df03efb73ab90386fccae # v5.0.5
      with:
        path: ${{ runner.temp }}/proofgate/bin/proofgate
        key: ${{ steps.prepare.outputs.program-key }}

    - name: Install Proofgate and its sandbox
      shell: bash
      run: '"$GITHUB_ACTION_PATH/scripts/action/install"'

    # Before any of the change's code runs.
    - name: Save Proofgate
      if: inputs.cache == 'true' && steps.program.outputs.cache-hit != 'true'
      uses: actions/cache/save@27d5ce7f107fe9357f9df03efb73ab90386fccae # v5.0.5
      with:
        path: ${{ runner.temp }}/proofgate/bin/proofgate
        key: ${{ steps.prepare.outputs.program-key }}

    - name: Restore the layers
      if: inputs.cache == 'true'
      uses: actions/cache/restore@27d5ce7f107fe9357f9df03efb73ab90386fccae # v5.0.5
      with:
        path: ${{ runner.temp }}/proofgate/layers.tar
        key: ${{ steps.prepare.outputs.layers-prefix }}
        restore-keys: ${{ steps.prepare.outputs.layers-prefix }}

    - id: unpack
      name: Unpack the layers
      if: inputs.cache == 'true'
      shell: bash
      run: '"$GITHUB_ACTION_PATH/scripts/action/layers" unpack'

    - id: prove
      name: Prove the change
      shell: bash
      env:
        BASE: ${{ steps.commits.outputs.base }}
        CHANGE: ${{ steps.commits.outputs.change }}
        CHECKOUT: ${{ inputs.path }}
        FAIL_ON_REVIEW: ${{ inputs.fail-on-review }}
        PROJECT: ${{ inputs.project }}
        SIGNING_KEY: ${{ inputs.signing-key }}
        # Proofgate sends it to github.com, where another server's token must not go.
        GH_TOKEN: ${{ github.server_url == 'https://github.com' && inputs.token || '' }}
      # After `exec`, no process has the key in its environment.
      run: exec env --unset SIGNING_KEY "$GITHUB_ACTION_PATH/scripts/action/prove" <<<"$SIGNING_KEY"

    - id: pack
      name: Pack the layers
      if: ${{ !cancelled() && steps.unpack.outcome == 'success' }}
      shell: bash
      env:
        RESTORED: ${{ steps.unpack.outputs.digest }}
      run: '"$GITHUB_ACTION_PATH/scripts/action/layers" pack'

    - name: Save the layers
      if: ${{ !cancelled() && steps.pack.outputs.name != '' }}
      uses: actions/cache/save@27d5ce7f107fe9357f9df03efb73ab90386fccae # v5.0.5
      with:
        path: ${{ runner.temp }}/proofgate/layers.tar
        key: ${{ steps.prepare.outputs.layers-prefix }}${{ steps.pack.outputs.name }}

name: hpurl check
description: Fails on the links and fragments that a change broke, wherever they stand.
branding:
  icon: link
  color: purple

inputs:
  since:
    description: >-
      The commit to compare with. By default the base of the pull request or merge group, or the commit before the push.
      With "none", and for events that have no base, every problem counts.
    default: ${{ github.event.pull_request.base.sha || github.event.merge_group.base_sha || github.event.before }}
  args:
    description: More arguments for "hpurl check", one on each line.
    default: ""
  working-directory:
    description: The folder to run in.
    default: .

runs:
  using: composite
  steps:
    - name: Check the links
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      # Inputs reach the script as variables, so that they stay text.
      env:
        SINCE: ${{ inputs.since }}
        ARGS: ${{ inputs.args }}
        DEFAULT_BRANCH: ${{ github.event.repository.default_branch }}
      run: |
        args=(--format github)
        while IFS= read -r arg; do
          if [ -n "$arg" ]; then args+=("$arg"); fi
        done <<< "$ARGS"

        # The first push of a branch has only zeros for the commit before it.
        if [[ $SINCE =~ ^0+$ ]]; then SINCE="refs/heads/$DEFAULT_BRANCH"; fi
        if [ -n "$SINCE" ] && [ "$SINCE" != none ]; then
          # A checkout holds one commit by default. If this fails, hpurl says what is missing.
          if ! git cat-file -e "${SINCE%...}^{commit}" 2> /dev/null; then
            depth=()
            if [ "$(git rev-parse --is-shallow-repository)" = true ]; then depth=(--depth=1); fi
            if git fetch --quiet --no-tags "${depth[@]}" -- origin "${SINCE#origin/}"; then SINCE=FETCH_HEAD; fi
          fi
          args+=(--since "$SINCE")
        fi

        # The project's own version goes first. Otherwise the action builds the one that it came with.
        hpurl=node_modules/hpurl/dist/cli/main.js
        if [ ! -f "$hpurl" ]; then
          hpurl="$GITHUB_ACTION_PATH/dist/cli/main.js"
          if [ ! -f "$hpurl" ]; then (cd "$GITHUB_ACTION_PATH" && npm ci --no-audit --no-fund); fi
        fi
        node "$hpurl" check "${args[@]}"

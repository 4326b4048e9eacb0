#!/usr/bin/env bash
# The body of the GitHub Action: builds apilint, fetches the merge base, lints.
set -euo pipefail

# action.yml caches this folder. The job's own Go caches are left alone.
state=$RUNNER_TEMP/apilint
export APILINT_CACHE=$state/results
export GOCACHE=$state/build
export GOMODCACHE=$state/modules
export GOTOOLCHAIN=auto
program=$RUNNER_TEMP/apilint-bin/apilint$(go env GOEXE)

# The type checker must be at least as new as the Go that the project uses.
build() {
  local toolchain
  toolchain=$(go env GOVERSION | grep -Eo '^go[0-9a-z.]+')
  GOTOOLCHAIN=$toolchain+auto GOWORK=off GOFLAGS='' GOOS='' GOARCH='' CGO_ENABLED=0 \
    go -C "$GITHUB_ACTION_PATH" build -trimpath -buildvcs=false -o "$program" ./cmd/apilint
}

# Deepens both sides until they meet. A complete clone is never made shallow.
fetch_merge_base() {
  local branch=$1 head depth extra
  local refspec=+refs/heads/$branch:refs/remotes/origin/$branch
  head=$(git rev-parse HEAD)
  for extra in 2 64 1024 all; do
    if git merge-base HEAD "refs/remotes/origin/$branch" >/dev/null 2>&1; then
      return
    elif [ "$(git rev-parse --is-shallow-repository)" = false ]; then
      git fetch --quiet --no-tags origin "$refspec"
      return
    elif [ "$extra" = all ]; then
      depth=--unshallow
    else
      depth=--depth=$(($(git rev-list --count HEAD) + extra))
    fi
    git fetch --quiet --no-tags "$depth" origin "$refspec" "$head"
  done
}

args=(-format github -tags "${INPUT_TAGS:-}")
base=${GITHUB_BASE_REF:-${MERGE_GROUP_BASE_REF:-}}
base=${base#refs/heads/}
if [ -n "$base" ] && [ "${INPUT_ONLY_NEW:-true}" != false ]; then
  fetch_merge_base "$base"
  args+=(-since "refs/remotes/origin/$base")
fi
read -r -d '' -a packages <<<"${INPUT_PACKAGES:-./...}" || true

build
"$program" "${args[@]}" "${packages[@]}"

#!/usr/bin/env bash
# Usage: steps.sh STEP. The steps of action.yml, in a script so that a test can run them.
set -euo pipefail
shopt -s nullglob

# GitHub checks out the whole of scn's repository to run its action.
source=$(cd "$(dirname "$0")/../../.." && pwd)
tool=$RUNNER_TEMP/scn-tool

target() {
  local processor=x86_64
  [ "$RUNNER_ARCH" = X64 ] || processor=aarch64
  case $RUNNER_OS in
    Linux) echo "$processor-unknown-linux-gnu" ;;
    macOS) echo "$processor-apple-darwin" ;;
    *) echo "$processor-pc-windows-msvc" ;;
  esac
}

# need PROGRAM PURPOSE. GitHub's own runners have these programs, but a container may not.
need() {
  command -v "$1" >/dev/null && return
  echo "::error::The scn action needs $1 to $2. Install it in an earlier step."
  exit 1
}

# The cache is keyed by the sources, since a branch names other ones from day to day. It is keyed by
# the image and its C library too, since a binary that was built on a newer one may not start.
names() {
  local sources image
  need git "name its cache"
  image=${ImageOS:-}-$(getconf GNU_LIBC_VERSION 2>/dev/null | tr -d ' ' || true)
  sources=$(cd "$source" && find Cargo.* src grammar/scn.pest scenarios -type f | sort |
    tr '\n' '\0' | xargs -0 cat | git hash-object --stdin)
  echo "cache=scn-$(target)-$image-$sources" >>"$GITHUB_OUTPUT"
  echo "artifact=scn-$NAME.${SHARD/\//-of-}" >>"$GITHUB_OUTPUT"
}

install() {
  local installed=("$tool"/bin/scn*) download
  download=$(mktemp -d "$RUNNER_TEMP/scn-download.XXXXXX")
  if [ ${#installed[@]} -gt 0 ]; then
    echo "scn is in the cache"
  elif [[ $SCN_REF == v[0-9]* ]] && need gh "download a release" &&
    gh release download "$SCN_REF" --repo "$SCN_REPOSITORY" --pattern "scn-$(target).*" --dir "$download"; then
    unpack "$download"
  else
    build
  fi
  echo "$tool/bin" >>"$GITHUB_PATH"
}

unpack() {
  local archive check=(sha256sum)
  archive=scn-$(target)
  [ "$RUNNER_OS" = Windows ] && archive+=.zip || archive+=.tar.gz
  [ "$RUNNER_OS" != macOS ] || check=(shasum -a 256)
  (cd "$1" && "${check[@]}" --check "$archive.sha256")
  mkdir -p "$tool/bin"
  case $archive in
    *.zip) unzip -q "$1/$archive" -d "$tool/bin" ;;
    *) tar -xzf "$1/$archive" -C "$tool/bin" ;;
  esac
}

# With scn's own toolchain, since the repository under test may pin an older one.
build() {
  local rust
  need rustup "build scn"
  rust=$(sed -n 's/^rust-version = "\([0-9.]*\)".*/\1/p' "$source/Cargo.toml")
  rustup toolchain install "$rust" --profile minimal --no-self-update
  (cd "$source" && cargo "+$rust" install --locked --path . --root "$tool")
}

# The newest green run of this workflow on the base branch. The arguments narrow the search.
green_run() {
  local workflow=${GITHUB_WORKFLOW_REF%%@*}
  gh run list --workflow "${workflow##*/}" --branch "$GITHUB_BASE_REF" --event push \
    --status success --limit 1 --json databaseId --jq '.[].databaseId' "$@"
}

# The commit that the pull request was merged into for this run. The event's base can be older than the
# merge's first parent. A shallow clone hides that parent from all but `cat-file`.
base_commit() {
  if git cat-file -e "$GITHUB_SHA" 2>/dev/null; then
    git cat-file commit "$GITHUB_SHA" | awk '$1 == "parent" && !seen++ { print $2 }'
  else
    echo "$BASE_SHA"
  fi
}

# The reports of the base commit, or else of an earlier one.
# A later commit may have scenarios that this run lacks, and they would count as gone.
baseline() {
  local merged='' run artifacts=''
  need gh "fetch the baseline"
  export GH_REPO=$GITHUB_REPOSITORY
  if git cat-file -e "$GITHUB_SHA" 2>/dev/null; then
    merged=$(TZ=UTC git log -1 --date=format-local:%Y-%m-%dT%H:%M:%SZ --format=%cd "$GITHUB_SHA")
  fi
  run=$(green_run --commit "$(base_commit)")
  [ -n "$run" ] || run=$(green_run ${merged:+"--created=<=$merged"})
  # This lists expired artifacts too, whose download then fails the job.
  [ -z "$run" ] ||
    artifacts=$(gh api --paginate "repos/$GH_REPO/actions/runs/$run/artifacts" --jq '.artifacts[].name')
  if [[ $'\n'$artifacts == *$'\n'"scn-$NAME."* ]]; then
    gh run download "$run" --pattern "scn-$NAME.*" --dir "$RUNNER_TEMP/scn-baseline/$NAME"
  else
    echo "::notice::The base branch has no green run of scn yet, so every failure counts."
  fi
}

gate() {
  local reports=$RUNNER_TEMP/scn-reports/$NAME flags=(--strict --format github) report
  for report in "$RUNNER_TEMP/scn-baseline/$NAME"/*/scn.json; do flags+=(--baseline "$report"); done
  [ "$SHARD" = 1/1 ] || flags+=("--shard=$SHARD")
  [ -z "$PROFILE" ] || flags+=("--profile=$PROFILE")
  [ "$ALLOW_GONE" != true ] || flags+=(--allow-gone)
  scn run "${flags[@]}" --report "json=$reports/scn.json" --report "junit=$reports/scn.xml" \
    --report "html=$reports/scn.html" --report "markdown=$GITHUB_STEP_SUMMARY"
}

# Whether the settings that apply here name an engine in this commit.
has_engine() {
  local folder=./ settings
  until [ -e "${folder}scn.toml" ] || [ -e "$folder.git" ] || [ "$folder" -ef / ]; do folder+=../; done
  settings=$(git show "$1:${folder}scn.toml" 2>/dev/null) && grep -Eq '^[[:space:]]*engine[[:space:]]*=' <<<"$settings"
}

# The seed is fixed, so that a job ends alike when it is run again.
stress() {
  local reports=$RUNNER_TEMP/scn-reports/$NAME base since=() status=0
  local search=(scn stress --seed 1 --keep-going --out "$reports/scn-failures" --report "markdown=$GITHUB_STEP_SUMMARY")
  [ "${SHARD%/*}" = 1 ] && grep -qs '"kind": *"engine"' "$reports/scn.json" || return 0
  [ -z "$PROFILE" ] || search+=("--profile=$PROFILE")
  if [ -n "$BASE_SHA" ]; then
    base=$(base_commit)
    git cat-file -e "$base" 2>/dev/null || git fetch --quiet --no-tags --depth 1 origin "$base"
    if has_engine "$base"; then
      since=(--since "$base")
    else
      echo "::notice::The base branch has no engine yet, so there is nothing to compare this one with."
    fi
  fi
  "${search[@]}" ${since[@]+"${since[@]}"} --report "html=$reports/stress.html" || status=$?
  if [ "$status" = 1 ] && [ ${#since[@]} -gt 0 ]; then
    if [ "$RULES_CHANGE" = true ]; then
      echo "::notice::The label rules-change accepts what the engine plays otherwise, but no fault of its own."
      printf '\n%s\n' "The label rules-change accepts these differences. The engine by itself:" >>"$GITHUB_STEP_SUMMARY"
      "${search[@]}" --out "$reports/scn-failures/alone"
      return
    fi
    echo "::error::scn stress failed: see the summary. If the rules are meant to change, add the label rules-change."
  fi
  return "$status"
}

"$1"

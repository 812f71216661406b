# shellcheck shell=bash
# Tools that are no system packages, for tests/run and .ci/lint. Source it from the repository's
# root. They are kept outside the tree, where every clone finds them.

tool_cache=${XDG_CACHE_HOME:-$HOME/.cache}/winnow-dev

heading() {
  printf '\n== %s\n' "$*"
}

# Prints the cache folder NAME for the tools that FILE pins; other pins get another folder.
pinned_folder() {
  echo "$tool_cache/$1-$(sha256sum <"$2" | cut -c1-12)"
}

# Puts the tools of tests/requirements.txt first on PATH.
use_python_tools() {
  local venv
  venv=$(pinned_folder python tests/requirements.txt)
  mkdir -p "$tool_cache"
  {
    flock 9 # A second caller would clear the folder while the first fills it.
    if [[ ! -e $venv/complete ]] || ! "$venv/bin/python" -c '' 2>/dev/null; then
      python3 -m venv --clear "$venv"
      "$venv/bin/pip" install --quiet --disable-pip-version-check -r tests/requirements.txt
      touch "$venv/complete"
    fi
  } 9>"$venv.lock"
  PATH=$venv/bin:$PATH
}

# Prints the home of a JDK of this major version that is installed or cached, if there is one.
find_jdk() {
  local home
  for home in /usr/lib/jvm/* "$tool_cache/jdk-$1"{/lib/jvm,}; do
    if [[ $("$home/bin/javac" -version 2>&1) =~ javac\ (1\.)?$1(\.|$) ]]; then
      echo "$home"
      return
    fi
  done
}

# Exports WINNOW_TEST_JAVA<version>, unless it is set or no such JDK can be had.
use_jdk() {
  local variable=WINNOW_TEST_JAVA$1 home
  home=${!variable:-$(find_jdk "$1")}
  if [[ -z $home ]] && command -v micromamba >/dev/null; then
    micromamba create --yes --quiet --prefix "$tool_cache/jdk-$1" \
      --override-channels --channel conda-forge "openjdk=$1" || true
    home=$(find_jdk "$1")
  fi
  if [[ -n $home ]]; then
    export "$variable=$home"
  else
    echo "warning: tests that need Java $1 will be skipped; set $variable to its home" >&2
  fi
}

# Exports WINNOW_TEST_GRADLE<version>, unless it is set or no such Gradle can be had.
use_gradle() {
  local variable=WINNOW_TEST_GRADLE$1 prefix=$tool_cache/gradle-$1
  [[ -z ${!variable:-} ]] || return 0
  if [[ ! -x $prefix/bin/gradle ]] && command -v micromamba >/dev/null; then
    # Without the JDK that it depends on: the default one runs it.
    micromamba create --yes --quiet --no-deps --prefix "$prefix" \
      --override-channels --channel conda-forge "gradle=$1" || true
  fi
  if [[ -x $prefix/bin/gradle ]]; then
    export "$variable=$prefix/bin/gradle"
  else
    echo "warning: tests that need Gradle $1 will be skipped; set $variable to its program" >&2
  fi
}

# Exports WINNOW_TEST_SEAWEEDFS, a real S3 server, unless it is set or none can be had.
use_seaweedfs() {
  local prefix=$tool_cache/seaweedfs
  [[ -z ${WINNOW_TEST_SEAWEEDFS:-} ]] || return 0
  if [[ ! -x $prefix/bin/weed ]] && command -v micromamba >/dev/null; then
    mkdir -p "$tool_cache"
    flock "$prefix.lock" micromamba create --yes --quiet --prefix "$prefix" \
      --override-channels --channel conda-forge "seaweedfs=4.18" >&2 || true
  fi
  if [[ -x $prefix/bin/weed ]]; then
    export WINNOW_TEST_SEAWEEDFS=$prefix/bin/weed
  else
    echo "warning: tests that need SeaweedFS will be skipped; set WINNOW_TEST_SEAWEEDFS to weed" >&2
  fi
}

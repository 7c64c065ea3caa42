# Sourced by the launchers: sets tenon_jdk to the home of a JDK 25, or exits with advice.
# It starts no process on the usual path, since every launch pays for it.

tenon_is_jdk25() {
  [ -x "$1/bin/java" ] && [ -r "$1/release" ] || return 1
  while IFS= read -r tenon_line; do
    case $tenon_line in JAVA_VERSION=\"25[.\"+-]*) return 0 ;; esac
  done <"$1/release"
  return 1
}

tenon_find_jdk() {
  if [ -n "${TENON_JDK:-}" ]; then
    tenon_jdk=$TENON_JDK
    tenon_is_jdk25 "$tenon_jdk" && return 0
    printf 'tenon: TENON_JDK is %s, which is not a JDK 25.\n' "$tenon_jdk" >&2
    return 1
  fi
  for tenon_jdk in "${JAVA_HOME:-}" /usr/lib/jvm/* /usr/lib64/jvm/* /usr/java/* /opt/java/* /opt/*jdk* \
    "${HOME:-}"/.sdkman/candidates/java/* "${HOME:-}"/.jdks/* "${CONDA_PREFIX:-}"/lib/jvm; do
    tenon_is_jdk25 "$tenon_jdk" && return 0
  done
  tenon_jdk=$(readlink -f "$(command -v java)")
  tenon_jdk=${tenon_jdk%/bin/java}
  tenon_is_jdk25 "$tenon_jdk"
}

tenon_find_jdk || {
  cat >&2 <<'END'
tenon: no JDK 25 found. Tenon needs exactly this release. Install one, for example with
    sudo apt install openjdk-25-jdk
or from https://adoptium.net/temurin/releases/?version=25, and set JAVA_HOME to it.
END
  exit 2
}

# shellcheck shell=bash
# Sourced by the other scripts. Each step runs again only when its inputs change.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
bin=$root/.venv/bin

fail() {
  echo "$1" >&2
  exit 1
}

# python_packages [EXTRA]: Estoc, editable, in .venv.
python_packages() {
  local stamp=$root/.venv/installed-${1:-run} wanted
  wanted=$(echo "$root" | cat - "$root/pyproject.toml" "$root/constraints.txt" | cksum)
  [[ -f $stamp && $(<"$stamp") == "$wanted" ]] && return
  python3 -c 'import sys; sys.exit(sys.version_info < (3, 11))' ||
    fail "Estoc needs Python 3.11 or later as python3: get it from python.org."
  echo "Installing Estoc's Python packages in .venv..." >&2
  [[ -x $bin/pip ]] || python3 -m venv "$root/.venv"
  "$bin/pip" install --quiet --disable-pip-version-check --constraint "$root/constraints.txt" \
    --editable "$root${1:+[$1]}" >&2
  # As pip does for a wheel: where Python may not write bytecode itself, each start would compile the source again.
  "$bin/python" -m compileall -q "$root/bridge" "$root/rules_core"
  echo "$wanted" >"$stamp"
}

node_packages() {
  local stamp=$root/node_modules/.installed
  cmp -s "$root/package-lock.json" "$stamp" && return
  command -v npm >/dev/null || fail "The module's checks need Node.js 20.19 or later: get it from nodejs.org."
  (cd "$root" && npm ci --silent)
  cp "$root/package-lock.json" "$stamp"
}

# Exports ESTOC_CHROMIUM, the browser that the tests drive.
browser() {
  local name
  [[ -n ${ESTOC_CHROMIUM:-} ]] && return
  for name in chromium-headless-shell chromium chromium-browser google-chrome; do
    ESTOC_CHROMIUM=$(command -v $name) && export ESTOC_CHROMIUM && return
  done
  [[ $(id -u) == 0 ]] && command -v apt-get >/dev/null ||
    fail "The tests need Chromium: install it (Debian: sudo apt-get install chromium) or set ESTOC_CHROMIUM to Chrome's path."
  apt-get update -qq
  DEBIAN_FRONTEND=noninteractive apt-get install -y -qq chromium-headless-shell fonts-dejavu-core >/dev/null
  ESTOC_CHROMIUM=$(command -v chromium-headless-shell)
  export ESTOC_CHROMIUM
}

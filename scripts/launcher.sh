# Sourced by the launcher and the hooks, with $root set. A plugin install copies the sources and never builds
# them, so this does it once.
program=$root/dist/dailies.cjs
needs_node='It needs Node.js 20.19 or later on PATH. Install that and start a new session.'
build_failed="Its install did not finish. The cause is in $root/.build/log."

# Node 20 parses these certificates before it runs anything, and we make no TLS connection. An issue command gets them back.
[ -z "$NODE_EXTRA_CA_CERTS" ] || export DAILIES_CA_CERTS="$NODE_EXTRA_CA_CERTS"
unset NODE_EXTRA_CA_CERTS

is_ready() { [ -f "$program" ] && command -v node >/dev/null; }

# A plugin that is used from a clone keeps its folder when the clone is updated.
is_outdated() { [ "$root/.git/logs/HEAD" -nt "$program" ]; }

is_built() { [ -f "$program" ] && ! is_outdated; }

has_node() {
  case $(node -v 2>/dev/null) in '' | v?.* | v1?.* | v20.?.* | v20.1[0-8].* | v21.* | v22.[0-2].*) return 1 ;; esac
}

# The client keeps a copy of each version. That is built only once, so it needs its build tools no longer.
drop_build_tools() {
  case $root in */plugins/cache/*/dailies/*)
    (trap '' HUP && cd "$root" && exec npm prune --omit=dev --ignore-scripts --no-save --offline --no-audit --no-fund) \
      </dev/null >>"$root/.build/log" 2>&1 &
    ;;
  esac
}

build() {
  rm -f "$root/.build/failed"
  if (cd "$root" && NODE_EXTRA_CA_CERTS=$DAILIES_CA_CERTS npm run build) </dev/null >"$root/.build/log" 2>&1; then
    drop_build_tools
  else
    : >"$root/.build/failed"
  fi
}

# The lock is a link that names its holder. In a sandbox it cannot be taken, so there this waits for a hook's build.
finish_install() {
  lock=$root/.build/lock
  self=$(exec sh -c 'echo $PPID')
  waits=0
  if [ ! -w "$root" ] && [ -z "$SANDBOX_RUNTIME" ]; then
    build_failed="It cannot build itself, because $root is not writable. Run \"npm run build\" there as its owner."
    return 1
  fi
  until is_built; do
    if mkdir -p "$root/.build" 2>/dev/null && ln -s "$self" "$lock" 2>/dev/null; then
      is_built || build
      rm -f "$lock"
      [ -f "$program" ] && [ ! -f "$root/.build/failed" ]
      return
    fi
    holder=$(readlink "$lock")
    if [ -n "$holder" ] && ! kill -0 "$holder" 2>/dev/null && [ "$(readlink "$lock")" = "$holder" ]; then
      rm -f "$lock" 2>/dev/null
    fi
    sleep 0.2
    waits=$((waits + 1))
    [ ! -f "$root/.build/failed" ] && [ $waits -lt 3000 ] || return 1
  done
}

# Sourced by run.sh while there is no Node or no build. A session must start without waiting for either.
root=$(cd "$root" && pwd)

json_text() { printf '%s' "$1" | tr '\n\t' '  ' | sed 's/[\\"]/\\&/g'; }

first_time() { (umask 077 && mkdir -p "$state" && set -C && : >"$state/$1") 2>/dev/null; }

# What the user must fix is shown once for each session.
tell_user() {
  (umask 077 && mkdir -p "$inbox") 2>/dev/null
  first_time "sessions/$session/told" && printf '{"systemMessage":"%s"}\n' "$(json_text "Dailies: $1")"
  exit 0
}

start_without_node() {
  (umask 077 && mkdir -p "$inbox")
  [ -z "$CLAUDE_ENV_FILE" ] ||
    printf "export PATH='%s':\"\$PATH\"\n" "$(printf '%s' "$root/scripts/bin" | sed "s/'/'\\\\''/g")" >>"$CLAUDE_ENV_FILE"
  guide=$(cat "$root/hooks/guide.txt")
  for mark in "$state/off"/*; do
    { read -r folder <"$mark"; } 2>/dev/null && case $(pwd -P)/ in "$folder"/*) guide= ;; esac
  done
  message='Dailies is finishing its install in the background.'
  [ ! -f "$root/.build/failed" ] || message="Dailies: $build_failed It is trying again."
  ! first_time welcomed-2 || message="$message $(cat "$root/hooks/welcome.txt") $home"
  if [ "$DAILIES_CLIENT" = codex ]; then
    printf '{"systemMessage":"%s"}\n' "$(json_text "$message")"
  else
    printf '{"hookSpecificOutput":{"hookEventName":"SessionStart","additionalContext":"%s","watchPaths":["%s"]},"systemMessage":"%s"}\n' \
      "$(json_text "$guide")" "$(json_text "$inbox")" "$(json_text "$message")"
  fi
  (trap '' HUP && finish_install && printf '%s' "$event" | node "$program" hook late-start) </dev/null >/dev/null 2>&1 &
  exit 0
}

has_node || tell_user "$needs_node"
[ "$hook" != session-start ] || [ -z "$session" ] || start_without_node
[ ! -f "$root/.build/failed" ] || tell_user "$build_failed"
case $hook in
  # The first is about to wait for the build anyway, and the agent waits for neither of the others.
  pre-tool-use | file-changed | cwd-changed) finish_install 2>/dev/null || exit 0 ;;
  *) exit 0 ;;
esac

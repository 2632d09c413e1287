#!/bin/sh
# Every hook starts here, and Node starts only when there is work. Usage: run.sh EVENT < event.json
hook=$1
case $0 in */hooks/run.sh) root=${0%/hooks/run.sh} ;; *) root=$(dirname "$0")/.. ;; esac

# Keep in step with dataHome() in lib/config/paths.ts.
case $XDG_DATA_HOME in /*) home=$XDG_DATA_HOME/dailies ;; *) home=$HOME/.local/share/dailies ;; esac
case $DAILIES_HOME in \~/*) home=$HOME/${DAILIES_HOME#??} ;; ?*) home=$DAILIES_HOME ;; esac
state=$home/state

# Recording goes on in the background. The ticket's time gives this event its place: see lib/sessions/capture/turns.ts.
case $hook in record*)
  [ -f "$root/dist/dailies.cjs" ] && command -v node >/dev/null || exit 0
  umask 077
  export DAILIES_TURN=$$${hook#record}
  { [ -d "$state/turns" ] || mkdir -p "$state/turns"; true >"$state/turns/$DAILIES_TURN"; } 2>/dev/null
  [ "$hook" = record-detached ] || exec "$root/dist/dailies.cjs" hook record
  event=$(cat)
  (trap '' HUP && printf '%s' "$event" | "$root/dist/dailies.cjs" hook record) >/dev/null 2>&1 &
  exit 0
  ;;
esac

# As sh, bash matches bytes twice as fast as characters. This is not exported.
: "${LC_ALL=C}"
event=$(cat)

# Cutting off a prefix costs sh the square of its length, so a key is looked for only near the start.
start=$event
[ ${#event} -le 4096 ] || start=$(printf %.4096s "$event")
after_key() { case $start in *\"$1\"*) rest=${event#*\"$1\"} ;; *) rest=$event ;; esac; }

holds_anything() { for entry in "$1"/*; do [ -e "$entry" ] && return; done; return 1; }

watcher_died() {
  { read -r pid <"$state/watcher.pid"; } 2>/dev/null || return 1
  # A process that nobody has reaped yet still takes signals.
  if [ -d /proc/self ]; then [ ! -e "/proc/$pid/exe" ]; else ! kill -0 "$pid" 2>/dev/null; fi
}

# Each line holds what a file of git's last ended with, and its path: see lib/devlog/landing/watch.ts.
main_moved() {
  for watch in "$state/sessions/$session/main-refs"/*; do
    [ -f "$watch" ] && while read -r was file; do
      now=none
      [ ! -f "$file" ] || while read -r line; do now=$line; done <"$file"
      [ "$now" = "$was" ] || return 0
    done <"$watch"
  done
  return 1
}

# Mirrors lib/claims/statements/stems.ts.
may_claim() {
  case $event in *'"last_assistant_message"'*) ;; *) return 1 ;; esac
  after_key last_assistant_message
  case $rest in
    *[Pp]ass* | *[Gg]reen* | *[Cc]lean* | *[Ss]ucce* | *[Cc]ompil* | *[Ll]int* | *[Bb]uilds* | *[Tt]ype[Cc]heck* | *[Tt]ype-[Cc]heck*) ;;
    *PASS* | *GREEN* | *CLEAN* | *SUCCE* | *COMPIL* | *LINT* | *BUILDS* | *CHECK* | *ERROR* | *ISSUES* | *OFFENSES* | *WARNINGS* | *FAIL*) ;;
    *[Hh]appy* | *[Ss]atisfied* | *uild\ [Ww]ork* | *uild\ [Nn]ow\ [Ww]ork* | *uild\ [Ss]till\ [Ww]ork*) ;;
    *HAPPY* | *SATISFIED* | *\ WORK* | *PROBLEMS* | *FINDINGS* | *VIOLATIONS* | *COMPLAINTS* | *EXIT* | *CODE\ 0*) ;;
    *[oO0]\ [Pp]roblems* | *[oO0]\ [Ff]indings* | *[oO0]\ [Vv]iolations* | *[oO0]\ [Cc]omplaints*) ;;
    *uild\ [Ii]s* | *out\ [Ee]rrors* | *out\ [Ii]ssues* | *out\ [Ww]arnings* | *ound\ [Nn]othing* | *orts\ [Nn]othing*) ;;
    *BUILD\ IS* | *NOTHING* | *xit\ 0* | *xits\ 0* | *xited\ 0* | *ode\ 0*) ;;
    *[oO0]\ [Ee]rrors* | *[oO0]\ [Ii]ssues* | *[oO0]\ [Oo]ffenses* | *[oO0]\ [Ww]arnings* | *ype\ [Ee]rror* | *cript\ [Ee]rror*) ;;
    *est\ [Ff]ailures* | *[oO0]\ [Ff]ail* | *\ [Oo][Kk]* | *✅* | *✓* | *✔* | *通* | *成功* | *パス* | *エラー*) ;;
    *) return 1 ;;
  esac
}

# Matches more than it must: a word that ends like an opener's name only costs a start of Node.
may_concern_us() {
  after_key command
  case $rest in
    *dailies[\ \\\']* | *open[\ \\\']* | *view[\ \\\']* | *play[\ \\\']*) ;;
    *eog[\ \\\']* | *eom[\ \\\']* | *feh[\ \\\']* | *xiv[\ \\\']* | *imv[\ \\\']* | *mpv[\ \\\']* | *vlc[\ \\\']*) ;;
    */dailies-stills/*) ;;
    *loupe* | *ristretto* | *totem* | *celluloid* | *evince* | *okular*) ;;
    *firefox* | *chromium* | *google-chrome* | *brave* | *microsoft-edge*) ;;
    *) return 1 ;;
  esac
}

# Node explains an event that has no usable session id.
session=
case $start in '{'*'"session_id":"'*\"* | '{'*'"session_id": "'*\"*)
  session=${start#*\"session_id\":*\"}
  session=${session%%\"*}
  ;;
esac
case $event in *'}') ;; *) session= ;; esac
case $session in '' | *[!A-Za-z0-9_-]*) session= ;; esac
inbox=$state/sessions/$session/inbox

# A prompt fetches what the person said on another machine, without waiting for it.
case $hook in user-prompt-submit | session-start)
  if holds_anything "$state/sync/remotes" && [ -f "$root/dist/dailies.cjs" ]; then
    (trap '' HUP && exec "$root/dist/dailies.cjs" background sync) </dev/null >/dev/null 2>&1 &
  fi
  ;;
esac

is_claim=
[ -z "$session" ] || case $hook in
  pre-tool-use) may_concern_us ;;
  user-prompt-submit) holds_anything "$inbox" || watcher_died ;;
  stop)
    holds_anything "$inbox" || holds_anything "$state/sessions/$session/asked" || main_moved || { may_claim && is_claim=1; }
    ;;
  before-wait) case $event in *dailies*\ ask\ *dailies*\ wa[it]* | *dailies*\ show\ *dailies*\ wa[it]*) ;; *) false ;; esac ;;
  post-tool-use | file-changed) holds_anything "$inbox" ;;
esac || exit 0

. "$root/scripts/launcher.sh"
is_ready || . "$root/hooks/before-build.sh"
# The earlier build serves until the new one is there.
if [ "$hook" = session-start ] && is_outdated; then (trap '' HUP && finish_install) </dev/null >/dev/null 2>&1 & fi
# A claim is read with some hundred patterns, which V8 would otherwise compile twice each, and is over before compiled
# functions would pay. Any flag slows the loading of Node's own modules, which other work needs. A Node that does not
# know one exits with 9.
if [ -n "$is_claim" ]; then
  node --no-regexp-tier-up --no-opt --no-sparkplug --no-rehash-snapshot "$program" hook stop <<END
$event
END
  [ $? -eq 9 ] || exit 0
fi
exec node "$program" hook "$hook" <<END
$event
END

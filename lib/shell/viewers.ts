import { flags, type Flags } from './flags.ts'

// Only flags that change how a file is presented are listed. Batch, headless and converting use is left
// alone because its flags are missing here.

const DESKTOP_VIEWER = flags('-f --fullscreen -s --slide-show --slideshow -n --new-instance --new-window')

const FEH = flags(
  `-F --fullscreen -Z --auto-zoom -. --scale-down -x --borderless -d --draw-filename -Y --hide-pointer
   -N --no-menus -q --quiet -z --randomize -n --reverse -p --preload -t --thumbnails -w --multiwindow
   --auto-rotate --force-aliasing --keep-zoom-vp --draw-tinted`,
  '-g --geometry -B --image-bg -D --slideshow-delay -R --reload -S --sort -^ --title --zoom',
)

const SXIV = flags('-a -b -f -p -q -t -Z --animate --no-bar --fullscreen --thumbnail', '-g -n -s -S -z -A -N')

const MPV = flags(
  `--loop --loop-file --loop-playlist --fs --fullscreen --no-fs --pause --keep-open --ontop --no-border --mute
   --no-audio --no-video --quiet --really-quiet --no-terminal --terminal --force-window --no-config --osc
   --no-osc --osd-level --shuffle --geometry --autofit --autofit-larger --autofit-smaller --window-scale
   --volume --speed --start --end --length --title --hwdec --scale --image-display-duration --msg-level
   --no-resume-playback --no-audio-display --player-operation-mode -fs -loop`,
)

const VLC = flags(
  `-f --fullscreen -L --loop -R --repeat -q --quiet --play-and-exit --play-and-pause --play-and-stop
   --no-audio --no-video-title-show --video-on-top --one-instance --start-paused`,
  '--start-time --stop-time --rate --width --height --zoom --video-title',
)

// The word after `-i` is the file, so it counts as a switch.
const FFPLAY = flags(
  '-i -autoexit -fs -an -vn -sn -nodisp -noborder -alwaysontop -hide_banner -nostats -exitonkeydown',
  '-x -y -ss -t -loop -volume -loglevel -v -window_title -left -top -showmode',
)

const BROWSER = flags(
  `--new-window -new-window --new-tab -new-tab --private-window -private-window --incognito --inprivate --kiosk
   --start-maximized --start-fullscreen --window-size --window-position --no-first-run --no-sandbox
   --no-default-browser-check --disable-gpu --allow-file-access-from-files`,
)

function each(names: string, known: Flags): [string, Flags][] {
  return names.split(' ').map((name) => [name, known])
}

/** Programs that put a file in front of a person, and the flags that a rewrite may drop. */
export const VIEWERS: ReadonlyMap<string, Flags> = new Map([
  ...each('xdg-open open gio wslview gnome-open kde-open', flags()),
  ...each('eog eom loupe gwenview ristretto totem celluloid evince okular', DESKTOP_VIEWER),
  ...each('feh', FEH),
  ...each('sxiv nsxiv', SXIV),
  ...each('imv', flags('-f -d -x', '-b -s -t -n -u')),
  ...each('display', flags('-immutable -auto-orient', '-geometry -resize -title -background -delay')),
  ...each('mpv', MPV),
  ...each('vlc', VLC),
  ...each('ffplay', FFPLAY),
  ...each('firefox chromium chromium-browser google-chrome google-chrome-stable', BROWSER),
  ...each('brave brave-browser microsoft-edge', BROWSER),
])

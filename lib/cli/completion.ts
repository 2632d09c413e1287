// The scripts only pass the line to `dailies complete`, so a saved copy never falls behind.
import { writeAll } from '../config/output.ts'
import { oneLine } from '../config/plain-text.ts'
import { either } from '../config/word-lists.ts'
import { type Arguments } from './arguments.ts'

/** Works in bash 3.2 too, which macOS has. */
const BASH = `_dailies() {
  local rest=\${COMP_LINE:0:COMP_POINT} words=() word kind value
  # Bash breaks words at "=" and ":" too, so they are joined again.
  for word in "\${COMP_WORDS[@]:0:COMP_CWORD+1}"; do
    [[ \${#words[@]} != 0 && $rest != [[:space:]]* ]] || words+=('')
    rest=\${rest#"\${rest%%[![:space:]]*}"}
    words[\${#words[@]}-1]+=\${rest:0:\${#word}}
    rest=\${rest:\${#word}}
  done
  word=\${words[\${#words[@]}-1]}
  COMPREPLY=()
  {
    read -r kind
    while IFS=$'\\t' read -r value _; do
      printf -v value %q "$value"
      COMPREPLY+=("\${value#"\${word%"$2"}"}")
    done
  } < <(words=("\${words[@]//\\\\/}"); dailies complete -- "\${words[@]:1}" 2>/dev/null)
  case $kind in
    words) compopt +o default 2>/dev/null ;;
    folders) compopt +o default -o dirnames 2>/dev/null ;;
  esac
  return 0
}
complete -o default -F _dailies dailies
`

const ZSH = `#compdef dailies
_dailies() {
  local -a lines found
  lines=("\${(@f)$(dailies complete -- "\${(@Q)words[2,CURRENT-1]}" "\${(Q)PREFIX}" 2>/dev/null)}")
  found=("\${(@)\${(@)\${(@)lines[2,-1]//\\\\/\\\\\\\\}//:/\\\\:}/$'\\t'/:}")
  case $lines[1] in
    words) _describe -V dailies found ;;
    files) compset -P 1 '--*='; _files ;;
    folders) compset -P 1 '--*='; _files -/ ;;
  esac
}
if [[ $funcstack[1] == _dailies ]]; then
  _dailies "$@"
else
  (( $+functions[compdef] )) || { autoload -Uz compinit && compinit }
  compdef _dailies dailies
fi
`

const FISH = `function __dailies_complete
    set -l words (commandline -opc)
    set -e words[1]
    set -l current (commandline -ct)
    set -l typed (string unescape -- "$current")
    set -l lines (dailies complete -- $words "$typed" 2>/dev/null)
    switch "$lines[1]"
        case words
            set -e lines[1]
            string join -- \\n $lines
        case files
            # A command that fish does not know gets its own completion of paths.
            complete -C "__dailies_path $current"
        case folders
            __fish_complete_directories "$current" ''
    end
end
complete -c dailies -e
complete -c dailies -f -k -a '(__dailies_complete)'
`

const SCRIPTS = new Map([
  ['bash', BASH],
  ['zsh', ZSH],
  ['fish', FISH],
])

export function run(args: Arguments): void {
  const shell = args.required(0, 'The shell')
  const script = SCRIPTS.get(shell)
  if (!script) throw args.misuse(`The shell is "${oneLine(shell)}". Give ${either([...SCRIPTS.keys()])}`)
  writeAll(1, script)
}

// Our paragraph in Codex's AGENTS.md.
import { quote } from '../shell/quote.ts'

const [BEGIN, END] = ['<!-- dailies: begin -->', '<!-- dailies: end -->']
const BLOCK = new RegExp(`(^|\\r?\\n)${BEGIN}[^]*?${END}(?:\\r?\\n)?`)

function block(program: string): string {
  return `${BEGIN}
Dailies is the user's live review page. If \`dailies\` is not on PATH, run it as \`${quote(program)}\`.
- When you make something to see or hear (image, video, audio, 3D model, HTML, PDF), run \`dailies show FILE... --title T\` instead of opening it or only giving its path.
- For a choice between such things, run \`dailies ask QUESTION a.png b.png\`, then \`dailies wait POST\`, and poll that until it ends. Ask questions that need only words in the terminal.
- The user's notes reach you as you work, and \`dailies feedback\` lists them. Answer with \`dailies reply NOTE TEXT\`, or show the fix with \`--resolves NOTE\`.
- When the user says 'this one', \`dailies context\` gives their selection. More: \`dailies guide\`.
${END}
`
}

/** Without `program`, takes it out. */
export function withInstructions(text: string, program: string | undefined): string {
  const ours = program === undefined ? '' : block(program)
  if (text.split(BEGIN).length > 2 || (text.includes(BEGIN) || text.includes(END)) !== BLOCK.test(text))
    throw new SyntaxError(`it should have one "${BEGIN}" and then one "${END}", or neither`)
  if (!BLOCK.test(text)) return text && ours ? `${text}\n${ours}` : text + ours
  return text.replace(BLOCK, (whole, lineBreak: string, at: number) => {
    const joinsTwoLines = at + whole.length < text.length
    return ours || joinsTwoLines ? lineBreak + ours : ''
  })
}

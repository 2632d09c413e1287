import { createSignal, type JSX, Show } from 'solid-js'
import { fault, obstacle, type Problem } from '../problem.ts'
import { words } from '../words.ts'
import { SourceView } from './source-view.tsx'

interface Drawing {
  url: string
  width: number
  height: number
}

async function draw(source: string): Promise<Record<'dark' | 'light', Drawing>> {
  const { default: mermaid } = await import('mermaid')
  mermaid.initialize({ securityLevel: 'strict' })
  const inTheme = async (theme: 'dark' | 'neutral'): Promise<Drawing> => {
    const { svg, width, height } = await mermaid.render('diagram', source, { config: { theme } })
    return { url: `data:image/svg+xml,${encodeURIComponent(svg)}`, width, height }
  }
  return { dark: await inTheme('dark'), light: await inTheme('neutral') }
}

function problemOf(error: unknown): Problem {
  const { code, message = '' } = error as { code?: string; message?: string }
  const isInSource = ['SYNTAX', 'SEMANTIC', 'UNSUPPORTED_DIAGRAM', 'LIMIT'].includes(code ?? '')
  return isInSource
    ? fault(({ diagram }) => diagram(message.split('\n')[0] ?? ''))
    : obstacle(({ renderer }) => renderer)
}

/** Shown as a picture, so that its styles, links and labels cannot touch the page. */
export function Diagram(props: { source: string; onFlaw: (problem: Problem) => void }): JSX.Element {
  const [drawings, setDrawings] = createSignal<Awaited<ReturnType<typeof draw>>>()
  const [problem, setProblem] = createSignal<Problem>()

  draw(props.source).then(setDrawings, (error: unknown) => {
    const found = setProblem(problemOf(error))
    if (found.inFile) props.onFlaw(found)
  })

  return (
    <figure class="document-diagram">
      <Show when={drawings()} keyed>
        {({ dark, light }) => (
          <picture>
            <source media="(prefers-color-scheme: light)" srcset={light.url} />
            <img src={dark.url} width={dark.width} height={dark.height} alt={words.diagram} />
          </picture>
        )}
      </Show>
      <Show when={problem()} keyed>
        {({ shown }) => (
          <>
            <figcaption>{shown}</figcaption>
            <SourceView text={props.source} format={{ kind: 'source' }} />
          </>
        )}
      </Show>
    </figure>
  )
}

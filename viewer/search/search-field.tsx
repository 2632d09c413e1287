import { createEffect, type JSX, Show } from 'solid-js'
import { LIMITS } from '../../schemas/limits.ts'
import { ALL_SCOPE } from '../../schemas/site.ts'
import { IconButton } from '../controls/icon-button.tsx'
import { Icon } from '../controls/icon.tsx'
import { isComposing } from '../keys/typing.ts'
import { route, searchFor } from '../route.ts'
import { scopeTitle } from '../state/scope-path.ts'
import { strings } from '../text/strings.ts'
import './search.css'

export function SearchField(): JSX.Element {
  let field!: HTMLInputElement

  createEffect(() => {
    const { query = '' } = route()
    if (field.value !== query) field.value = query
  })

  function handleKey(event: KeyboardEvent): void {
    if (isComposing(event) || !['Escape', 'Enter', 'ArrowDown'].includes(event.key)) return
    event.preventDefault()
    if (event.key === 'Escape') searchFor('')
    field.blur()
  }

  return (
    <div class="search" classList={{ active: Boolean(route().query) }} role="search">
      <Icon name="search" />
      <input
        ref={(element) => (field = element)}
        type="search"
        role="searchbox"
        enterkeyhint="search"
        autocomplete="off"
        autocapitalize="off"
        spellcheck={false}
        maxLength={LIMITS.searchLength}
        aria-label={strings.search.name}
        placeholder={route().scope === ALL_SCOPE ? strings.search.name : strings.search.within(scopeTitle())}
        // Half-converted syllables are not what the person is looking for.
        onInput={(event) => event.isComposing || searchFor(field.value)}
        onCompositionEnd={() => searchFor(field.value)}
        onKeyDown={handleKey}
      />
      <Show when={route().query} fallback={<kbd aria-hidden="true">/</kbd>}>
        <IconButton icon="close" label={strings.search.clear} onClick={() => searchFor('')} />
      </Show>
    </div>
  )
}

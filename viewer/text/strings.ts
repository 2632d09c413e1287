import { english, type Strings } from './english.ts'
import { translation } from './language.ts'

export const strings: Strings = translation ?? english

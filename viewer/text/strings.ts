import { english, type Strings } from './english.ts'
import { japanese } from './japanese.ts'
import { language } from './language.ts'

export const strings: Strings = language === 'ja' ? japanese : english

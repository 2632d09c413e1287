import './theme.css'
import './controls/buttons.css'
import { loadTranslation } from './text/language.ts'

// Words are plain values, so they must be there before any module that uses them runs.
void loadTranslation()
  .catch(console.warn)
  .then(() => import('./start.tsx'))

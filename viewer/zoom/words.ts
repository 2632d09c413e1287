// What the zoom controls say.
import { language } from '../text/language.ts'

const english = {
  name: 'Zoom',
  in: 'Zoom in',
  out: 'Zoom out',
  fit: 'Fit to the screen',
  actualSize: 'Actual size (100%)',
}

const japanese: typeof english = {
  name: 'ズーム',
  in: '拡大',
  out: '縮小',
  fit: '画面に合わせる',
  actualSize: '等倍（100%）',
}

export const words: typeof english = language === 'ja' ? japanese : english

import { language } from '../../text/language.ts'

const english = {
  surfaceHint: 'Click the model to point. Drag to turn it.',
  elementHint: 'Click an element to point at it',
  linesHint: 'Click or drag over lines. Shift extends.',
  soundHint: 'Click for a moment, or drag for a range',
  unreachable: 'This page cannot be pointed at',
  gone: 'The element of this note is no longer on the page',
  width: (pixels: number): string => `${pixels} px wide, as in the note`,
  fit: 'Fit to window',
}

const japanese: typeof english = {
  surfaceHint: 'モデルをクリックして指定します。ドラッグで回転します。',
  elementHint: '要素をクリックして指定します',
  linesHint: '行をクリックまたはドラッグします。Shift で範囲を広げます。',
  soundHint: 'クリックで時点、ドラッグで範囲を指定します',
  unreachable: 'このページでは場所を指定できません',
  gone: 'このコメントの要素はページにありません',
  width: (pixels) => `コメントと同じ幅 ${pixels} px`,
  fit: 'ウィンドウに合わせる',
}

export const pickingWords: typeof english = language === 'ja' ? japanese : english

// What the drawing layer and the controls for frames say.
import { language } from '../../text/language.ts'

const english = {
  pin: (number: number): string => `Pin ${number}`,
  tick: (number: number, frame: number): string => `Note ${number}, on frame ${frame}`,
  frame: 'Frame',
  position: (frame: number, last: number): string => `Frame ${frame}, from 0 to ${last}`,
  estimated: 'The frames of this file could not be read, so their numbers are estimated.',
  rangeStart: 'In',
  rangeStartHint: 'Start a range at this frame (I)',
  rangeEnd: 'Out',
  rangeEndHint: 'End the range at this frame (O)',
  rangeStartsAtShapes: (frame: number): string =>
    `The range starts at frame ${frame}, where you drew. To start elsewhere, undo the drawing first.`,
  displaced: 'A note has one frame, range or page, so this replaced your earlier mark. Undo brings it back.',
  sound: 'Sound',
}

const japanese: typeof english = {
  pin: (number) => `ピン ${number}`,
  tick: (number, frame) => `コメント ${number}（フレーム ${frame}）`,
  frame: 'フレーム',
  position: (frame, last) => `フレーム ${frame}（0〜${last}）`,
  estimated: 'このファイルのフレームを読み取れないため、番号は推定値です。',
  rangeStart: 'イン',
  rangeStartHint: 'このフレームから範囲を開始 (I)',
  rangeEnd: 'アウト',
  rangeEndHint: 'このフレームで範囲を終了 (O)',
  rangeStartsAtShapes: (frame) =>
    `範囲は図形を描いたフレーム ${frame} から始まります。始点を変えるには、先に図形を取り消してください。`,
  displaced:
    'コメントに付けられるフレーム・範囲・ページは 1 つのため、前の印を置き換えました。取り消すと元に戻ります。',
  sound: '音声',
}

export const drawingWords: typeof english = language === 'ja' ? japanese : english

// Why a file is not shown. The agent reads the English.
export const english = {
  retry: 'Try again',
  unreachable: 'This file did not load, because Dailies is not reachable.',
  refused: (status: number): string => `The store did not give this file (HTTP ${status}).`,
  renderer: 'The viewer for this file did not load.',
  webgl: 'This browser cannot show 3D models, because WebGL is unavailable.',
  needsFfmpeg:
    'Showing this format needs ffmpeg. Install it with “brew install ffmpeg” or “sudo apt install ffmpeg”.',
  notConverted: 'This browser cannot show this format, and the export holds no converted copy.',
  tooLarge: (limit: string): string =>
    `This file is too large to preview (over ${limit}). Download it instead.`,
  empty: 'This file is empty.',
  image: 'The browser cannot decode this image. It is damaged or incomplete.',
  frame: (name: string): string => `The frame ${name} cannot be decoded. It is damaged or incomplete.`,
  conversion: (reason: string): string => `This file could not be converted for display: ${reason}`,
  unplayable: 'This file does not play, even after conversion. It is damaged or has no content.',
  noPicture: 'This video has no picture.',
  noSound: 'This audio file holds no sound that can be played.',
  pdf: (reason: string): string => `This PDF could not be read: ${reason}`,
  password: 'This PDF is protected by a password.',
  model: (reason?: string): string => `This model did not load: ${reason ?? 'it is damaged or incomplete.'}`,
  notGltf2: 'This model is not glTF 2.0.',
  noGeometry: 'This model has no geometry.',
  missing: (names: string[]): string =>
    `Files that this refers to were not posted with it: ${names.join(', ')}`,
  diagram: (reason: string): string => `A Mermaid diagram is invalid. ${reason}`,
}

export type ProblemWords = typeof english

export const japanese: ProblemWords = {
  retry: '再試行',
  unreachable: 'Dailies に接続できないため、ファイルを読み込めませんでした。',
  refused: (status) => `ストアからファイルを取得できませんでした（HTTP ${status}）。`,
  renderer: 'このファイルのビューアーを読み込めませんでした。',
  webgl: 'WebGL が使えないため、このブラウザーでは 3D モデルを表示できません。',
  needsFfmpeg:
    'この形式の表示には ffmpeg が必要です。「brew install ffmpeg」や「sudo apt install ffmpeg」でインストールしてください。',
  notConverted: 'このブラウザーでは表示できない形式です。エクスポートに変換済みのコピーもありません。',
  tooLarge: (limit) => `${limit} を超えるためプレビューできません。ダウンロードしてご覧ください。`,
  empty: 'このファイルは空です。',
  image: '画像をデコードできません。破損しているか、途中で切れています。',
  frame: (name) => `フレーム ${name} をデコードできません。破損しているか、途中で切れています。`,
  conversion: (reason) => `表示用に変換できませんでした：${reason}`,
  unplayable: '変換しても再生できませんでした。破損しているか、中身がありません。',
  noPicture: 'この動画には映像がありません。',
  noSound: 'この音声ファイルには再生できる音が入っていません。',
  pdf: (reason) => `PDF を読み込めませんでした：${reason}`,
  password: 'この PDF はパスワードで保護されています。',
  model: (reason) => `モデルを読み込めませんでした：${reason ?? '破損しているか、途中で切れています。'}`,
  notGltf2: 'このモデルは glTF 2.0 形式ではありません。',
  noGeometry: 'このモデルにはジオメトリがありません。',
  missing: (names) => `参照しているファイルが投稿に含まれていません：${names.join('、')}`,
  diagram: (reason) => `Mermaid の図に誤りがあります。${reason}`,
}

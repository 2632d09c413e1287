// Why a file is not shown. The agent reads the English.
export const problems = {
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
  image: 'The browser cannot decode this image. It is damaged, incomplete or too large.',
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

export type ProblemWords = typeof problems

const MiB = 1024 * 1024

/** Each is far above real use. Input past one is refused before anything is stored. */
export const LIMITS = {
  fileBytes: 4096 * MiB,
  filesPerPost: 1000,
  /** A page's assets, a model's textures and a clip's frames, over the whole post. */
  sideFilesPerPost: 10_000,
  searchLength: 200,
  /** A note, a reply, an answer's words, a reason or an option's body. */
  textLength: 50_000,
  /** A title, a question, a label, a tag or a name. */
  lineLength: 2000,
  tagsPerPost: 100,
  questionsPerPost: 200,
  optionsPerQuestion: 1000,
  sheetBytes: MiB,
  /** Of a sheet, or of front matter that we did not write. */
  yamlNesting: 32,
  yamlPieces: 100_000,
  /** A longer one is not parsed. */
  shellLineLength: 100_000,
  recordBytes: 8 * MiB,
  hookEventBytes: 32 * MiB,
  /** A note's still, or one of its reference pictures. */
  pictureBytes: 8 * MiB,
  referencesPerNote: 6,
  shapesPerNote: 100,
  pointsPerStroke: 2000,
  notesPerReview: 200,
  /** Of a changed file. A larger one is listed, without its content. */
  editedTextBytes: 4 * MiB,
  editedFileBytes: 32 * MiB,
  changesPerSnapshot: 1000,
  /** Files that differ from git's index, or that it neither tracks nor ignores. */
  snapshotFiles: 20_000,
  pageMessageBytes: 32 * MiB,
} as const

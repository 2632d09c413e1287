// A reel's storyboard, and what its voice and render stages make of it. All of it is plain JSON.

export interface NarrationLine {
  /** A short sentence. It is spoken, and is its own caption. */
  text: string
  /** Ids of the evidence that supports it. */
  evidence: string[]
}

/** A picture, a clip or a sound. */
export interface SceneMedia {
  /** Absolute. Its extension does not matter. */
  path: string
  /** The file's name, as it is shown. */
  name: string
  mime: string
  /** For a frame sequence: the path of every frame, in order. */
  frames?: string[]
  fps?: number
}

interface Narrated {
  lines: NarrationLine[]
}

interface Headed extends Narrated {
  heading: string
  /** A few quiet words beside the heading, such as an issue key, a branch or a day. */
  tag?: string
}

/** Such as 12 and "commits". Four fit. */
export interface Count {
  value: number
  label: string
}

export interface TitleScene extends Narrated {
  kind: 'title'
  project: string
  period: string
  counts: Count[]
}

/** Five entries fit. */
export interface LandedScene extends Headed {
  kind: 'landed'
  entries: { title: string; issue?: string; commit?: string }[]
  /** How many more landed than are listed. */
  more?: number
}

/** Work that has no picture. */
export interface StoryScene extends Headed {
  kind: 'story'
  summary?: string
  /** Shown unless there is a diff. Seven fit. */
  files?: { path: string; added?: number; removed?: number }[]
  /** Each line starts with `+`, `-` or a space. Ten fit. */
  diff?: { path: string; lines: string[] }
}

export interface WipeScene extends Headed {
  kind: 'wipe'
  before: SceneMedia
  after: SceneMedia
}

/** Either kind shows any medium as what it is: a clip plays with its own sound, and a sound has a waveform. */
export interface MediaScene extends Headed {
  kind: 'picture' | 'clip'
  media: SceneMedia
}

/** The heading is the question. Four options fit, and a picked one is always among them. */
export interface DecisionScene extends Headed {
  kind: 'decision'
  options: { label: string; picked: boolean; media?: SceneMedia }[]
  /** What the person wrote with the answer. */
  comment?: string
}

/** A contradicted claim, beside its run. */
export interface ClaimScene extends Narrated {
  kind: 'claim'
  quote: string
  command: string
  /** Its last ten lines fit. */
  output: string
  tag?: string
}

export interface ClosingScene extends Narrated {
  kind: 'closing'
  heading: string
  detail?: string
  counts?: Count[]
}

export type Scene =
  | TitleScene
  | LandedScene
  | StoryScene
  | WipeScene
  | MediaScene
  | DecisionScene
  | ClaimScene
  | ClosingScene

export interface Storyboard {
  scenes: Scene[]
}

export interface VoicedLine {
  seconds: number
  /** The path of its speech. Without one, the line is a caption alone. */
  clip?: string
}

/** The result of the voice stage. */
export interface Narration {
  /** The voices that spoke. Empty when there are captions alone. */
  voices: string[]
  /** For each scene, its lines. */
  scenes: VoicedLine[][]
  /** What the person should be told, a sentence each. */
  warnings: string[]
}

/** The result of the render stage. Paths are absolute, and times are in seconds. */
export interface Film {
  video: string
  subtitles: string
  poster: string
  seconds: number
  width: number
  height: number
  /** For each scene, its place in the film and a JPEG of it. */
  scenes: { start: number; end: number; still: string }[]
  /** What the person should be told, such as a file that could not be decoded. */
  warnings: string[]
}

export interface StageOptions {
  /** Where the stage writes. It is made if need be, and a stage may be run in it again. */
  folder: string
  signal?: AbortSignal
  /** From 0 to 1. */
  onProgress?(share: number): void
}

/** For `voiceStoryboard(storyboard, options): Promise<Narration>`, in lib/reel/voice/voice.ts. */
export interface VoiceOptions extends StageOptions {
  /**
   * `auto` (the default), `none`, `say`, `flite`, `espeak-ng`, or a program and its arguments. That program gets a line
   * on stdin, and writes its sound to stdout, or to the file that an argument `{out}` stands for.
   */
  voice?: string | string[]
}

/** For `renderFilm(storyboard, narration, options): Promise<Film>`, in lib/reel/render/render.ts. */
export interface RenderOptions extends StageOptions {
  /** 1 is 1280×720. */
  scale?: number
}

export function mediaOf(scene: Scene): SceneMedia[] {
  if (scene.kind === 'wipe') return [scene.before, scene.after]
  if (scene.kind === 'decision') return scene.options.flatMap(({ media }) => media ?? [])
  return 'media' in scene ? [scene.media] : []
}

function wordsOn(scene: Scene): (string | undefined)[] {
  const spelled = (counts: Count[] = []): string[] => counts.map(({ value, label }) => `${value} ${label}`)
  switch (scene.kind) {
    case 'title':
      return [scene.project, scene.period, ...spelled(scene.counts)]
    case 'landed':
      return scene.entries.flatMap(({ title, issue, commit }) => [title, issue, commit])
    case 'story':
      return [
        scene.summary,
        ...(scene.files ?? []).map(({ path }) => path),
        scene.diff?.path,
        scene.diff?.lines.join('\n'),
      ]
    case 'decision':
      return [...scene.options.map(({ label }) => label), scene.comment]
    case 'claim':
      return [scene.quote, scene.command, scene.output]
    case 'closing':
      return [scene.detail, ...spelled(scene.counts)]
    default:
      return []
  }
}

/** Every text of the storyboard that the scene may show or speak, before any is shortened to fit. */
export function textOf(scene: Scene): string[] {
  return [
    'heading' in scene ? scene.heading : undefined,
    'tag' in scene ? scene.tag : undefined,
    ...wordsOn(scene),
    ...mediaOf(scene).map(({ name }) => name),
    ...scene.lines.map(({ text }) => text),
  ].filter((text): text is string => Boolean(text))
}

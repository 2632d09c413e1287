import { budgetFlag, modelFlag } from './model-flags.ts'
import { json, NEWEST_RUN, noOpen, period, to, type CommandSpec } from './spec.ts'

export const REEL_DOLLARS = 1

export const FOR_REELS = {
  reel: {
    group: 'Checking the work',
    operands: '[REPO|URL]',
    most: 1,
    summary: "Cut a period's work into a narrated film of about a minute",
    details:
      'It prints the paths of an MP4, its subtitles and a poster, and posts them for you to approve. It needs ffmpeg, and no model or network. What earlier reels told is skipped.',
    flags: {
      ...period('7d'),
      retell: { help: 'Include what earlier reels told' },
      without: { value: 'ID', help: 'Leave out this post, entry, commit or session (repeatable)' },
      to: to('FILE.mp4 or a folder. The subtitles and the poster go beside the video'),
      scale: { value: 'N', help: 'From 0.25 to 3, where 1 is 1280×720 (default: 1)' },
      voice: {
        value: 'VOICE',
        help: 'auto, none, say, flite, espeak-ng, or a command that speaks its input',
      },
      model: modelFlag('Let your agent pick, write and look at stills'),
      budget: budgetFlag(REEL_DOLLARS),
      resume: {
        value: 'RUN',
        implied: NEWEST_RUN,
        help: 'Continue a run at the stage that died, with its own options (default: the newest)',
      },
      'no-open': noOpen,
      json,
    },
    examples: [
      'dailies reel --since 7d',
      'dailies reel https://github.com/owner/name --since 30d --to week.mp4',
      'dailies reel --model --budget 0.50',
      'dailies reel --resume',
    ],
  },
} satisfies Record<string, CommandSpec>

import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { chromium, type Browser } from 'playwright-core'
import { onPath } from '../lib/config/on-path.ts'

/** Even without a window, each profile would load two pages for the address bar, which cost as much as ours. */
const UNWANTED_FEATURES = 'WebUIOmniboxPopup,WebUIOmniboxAimPopup'

/** A second `--disable-features` would replace Playwright's own, so this adds to that. */
const LAUNCHER = `#!/bin/sh
for word do
  shift
  case $word in --disable-features=*) word=$word,${UNWANTED_FEATURES} ;; esac
  set -- "$@" "$word"
done
exec "$CHROME_PATH" "$@"
`

export function findChromium(): string | undefined {
  const installed = ['google-chrome', 'google-chrome-stable', 'chromium', 'chromium-browser']
  const macOS = [
    '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
    '/Applications/Chromium.app/Contents/MacOS/Chromium',
  ]
  return process.env.CHROME_PATH ?? onPath(...installed, ...macOS, chromium.executablePath())
}

/** The same engine without a window's parts, which are a quarter of what a test costs. The benchmark uses the whole browser. */
export function findHeadlessShell(): string | undefined {
  return process.env.CHROME_PATH ?? onPath('chromium-headless-shell') ?? findChromium()
}

export async function launchChromium(
  program = findChromium(),
  flags: readonly string[] = [],
): Promise<Browser> {
  const home = mkdtempSync(join(tmpdir(), 'dailies-browser-'))
  process.on('exit', () => rmSync(home, { recursive: true, force: true }))
  const executablePath = join(home, 'launch')
  writeFileSync(executablePath, LAUNCHER, { mode: 0o755 })
  return chromium.launch({
    executablePath,
    args: ['--disable-quic', ...flags],
    // Under Playwright, its shared memory is files in TMPDIR.
    env: { PATH: process.env.PATH, HOME: home, TMPDIR: tmpdir(), CHROME_PATH: program },
  })
}

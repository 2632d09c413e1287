import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { chromium, type Browser } from 'playwright-core'
import { onPath } from '../lib/config/on-path.ts'

export function findChromium(): string | undefined {
  const installed = ['google-chrome', 'google-chrome-stable', 'chromium', 'chromium-browser']
  const macOS = [
    '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
    '/Applications/Chromium.app/Contents/MacOS/Chromium',
  ]
  return process.env.CHROME_PATH ?? onPath(...installed, ...macOS, chromium.executablePath())
}

export async function launchChromium(): Promise<Browser> {
  const home = mkdtempSync(join(tmpdir(), 'dailies-browser-'))
  process.on('exit', () => rmSync(home, { recursive: true, force: true }))
  return chromium.launch({
    executablePath: findChromium(),
    args: ['--disable-quic'],
    env: { PATH: process.env.PATH, HOME: home },
  })
}

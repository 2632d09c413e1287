// What the tests of each medium share.
import assert from 'node:assert/strict'
import { execFileSync } from 'node:child_process'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import type { TestContext } from 'node:test'
import type { Locator, Page } from 'playwright-core'
import { newProfile, withBrowser } from '../support/browser.ts'
import { needs, onPath } from '../support/needs.ts'
import { createWorld, type Project, until } from '../support/world.ts'
import { AGENT, connected, type Review } from './page.ts'

export const withFfmpeg = { ...needs('ffmpeg', onPath('ffmpeg')), ...withBrowser }

export interface Screening extends Review {
  /** The address of every request that the tab has made. */
  requests: string[]
}

/** A review by a live session. The test fails if any request is for another host than the watcher. */
export async function startScreening(t: TestContext, { env = {}, browser = {} } = {}): Promise<Screening> {
  const world = createWorld(t, env)
  const project = world.project()
  await project.hook('SessionStart', AGENT.session, { source: 'startup' })
  const { url } = await project.json(['open'])
  const profile = await newProfile(world, browser)
  const requests: string[] = []
  const refused = new Set<string>()
  profile.on('request', (request) => requests.push(request.url()))
  // Chromium announces a request even when a content security policy stops it from being sent.
  profile.on(
    'requestfailed',
    (request) => request.failure()?.errorText === 'csp' && refused.add(request.url()),
  )
  t.after(() => {
    const sent = requests.filter((address) => address.startsWith('http') && !refused.has(address))
    assert.deepEqual([...new Set(sent.map((address) => new URL(address).origin))], [new URL(url).origin])
  })
  const page = await profile.newPage()
  await page.goto(url)
  await connected(page)
  return { world, project, page, requests }
}

/** Makes a file in the project from one of ffmpeg's own sources. */
export function generate(project: Project, name: string, source: string, ...options: string[]): Buffer {
  const path = join(project.path, name)
  execFileSync('ffmpeg', ['-v', 'error', '-f', 'lavfi', '-i', source, ...options, path], { stdio: 'pipe' })
  return readFileSync(path)
}

export function writeFiles(project: Project, files: Record<string, string | Uint8Array>): void {
  for (const [name, content] of Object.entries(files)) project.write(name, content)
}

export const property = (element: Locator, name: string): Promise<unknown> =>
  element.evaluate((node, key) => Reflect.get(node, key), name)

export const style = (element: Locator, name: string): Promise<string> =>
  element.evaluate((node, key) => getComputedStyle(node).getPropertyValue(key), name)

/** The colour in the middle of a canvas or a picture. */
export function centreOf(element: Locator): Promise<number[]> {
  return element.evaluate((node: HTMLCanvasElement) => {
    const canvas = new OffscreenCanvas(3, 3).getContext('2d')
    canvas?.drawImage(node, 0, 0, 3, 3)
    return [...(canvas?.getImageData(1, 1, 1, 1).data.subarray(0, 3) ?? [])]
  })
}

/** Scrolls to a file, and gives its stage. */
export async function stageOf(page: Page, name: string): Promise<Locator> {
  const stage = page.getByRole('group', { name, exact: true }).locator('.stage')
  await stage.evaluate((node) => node.scrollIntoView({ block: 'center' }))
  return stage
}

/** The files that the page has reported as broken. */
export function reported({ world }: Review): string[] {
  return world
    .subjects()
    .flatMap((subject: string) => /^failure: (.+) could not/.exec(subject)?.[1] ?? [])
    .toSorted()
}

/** Waits for exactly these files to be reported, and gives what the agent then reads. */
export async function toldOf(review: Review, ...names: string[]): Promise<string> {
  await until(() => reported(review).length >= names.length, `reports of ${names.join(', ')}`)
  assert.deepEqual(reported(review), names.toSorted())
  return review.project.ok(['feedback'], AGENT)
}

// Playwright drives only its own builds of Firefox and WebKit. This drives the installed ones, by the W3C protocol.
import { once } from 'node:events'
import { type AddressInfo, createServer } from 'node:net'
import { until, type World } from '../support/world.ts'

export const DRIVERS = { firefox: 'geckodriver', webkit: 'WebKitWebDriver' }
export const ENTER = '\uE007'
export const ESCAPE = '\uE00C'

type Element = Record<string, string>
type Shares = [across: number, down: number]

async function freePort(): Promise<number> {
  const server = createServer()
  await once(server.listen(0, '127.0.0.1'), 'listening')
  const { port } = server.address() as AddressInfo
  await once(server.close(), 'close')
  return port
}

async function call<Result>(method: string, url: string, body?: object): Promise<Result> {
  const headers = { 'content-type': 'application/json' }
  const response = await fetch(url, { method, headers, body: body && JSON.stringify(body) })
  const { value } = await response.json()
  if (!response.ok) throw new Error(`${value.error}: ${value.message}`)
  return value
}

export class Browser {
  private session = ''

  static async start(world: World, driver: string): Promise<Browser> {
    const port = await freePort()
    const { DISPLAY, XAUTHORITY } = process.env
    world.start(driver, [`--port=${port}`], { env: { DISPLAY, XAUTHORITY } })
    const origin = `http://127.0.0.1:${port}`
    await until(() => call('GET', `${origin}/status`).catch(() => false), `${driver} to listen`)
    const { sessionId } = await call<{ sessionId: string }>('POST', `${origin}/session`, { capabilities: {} })
    const browser = new Browser()
    browser.session = `${origin}/session/${sessionId}`
    world.cleanups.push(() => call('DELETE', browser.session))
    await browser.post('window/rect', { width: 1280, height: 900 })
    return browser
  }

  private post<Result>(path: string, body: object = {}): Promise<Result> {
    return call('POST', `${this.session}/${path}`, body)
  }

  open(url: string): Promise<void> {
    return this.post('url', { url })
  }

  /** Waits for a displayed element that matches the selector, holds the text and meets the condition on `node`. */
  find(selector: string, text = '', condition = 'true'): Promise<Element> {
    const script = `return [...document.querySelectorAll(arguments[0])].find((node) =>
      node.getClientRects().length && node.textContent.includes(arguments[1]) && (${condition}))`
    const look = (): Promise<Element> => this.post('execute/sync', { script, args: [selector, text] })
    return until(look, `${selector} ${text} where ${condition}`, 60_000)
  }

  /** Presses the mouse at the first place in the element, and lets go at the last. */
  async drag(element: Element, ...places: Shares[]): Promise<void> {
    const script = `arguments[0].scrollIntoView({ block: 'nearest', behavior: 'instant' })
      return arguments[0].getBoundingClientRect().toJSON()`
    const box = await this.post<DOMRect>('execute/sync', { script, args: [element] })
    const [first, ...rest] = places.map(([across, down]) => ({
      type: 'pointerMove',
      x: Math.round(box.x + across * box.width),
      y: Math.round(box.y + down * box.height),
    }))
    const actions = [first, { type: 'pointerDown', button: 0 }, ...rest, { type: 'pointerUp', button: 0 }]
    await this.post('actions', { actions: [{ type: 'pointer', id: 'mouse', actions }] })
  }

  async click(selector: string, text = ''): Promise<void> {
    await this.drag(await this.find(selector, text), [0.5, 0.5])
  }

  /** Into whatever has the focus. */
  async type(keys: string): Promise<void> {
    const actions = Array.from(keys).flatMap((value) => ['keyDown', 'keyUp'].map((type) => ({ type, value })))
    await this.post('actions', { actions: [{ type: 'key', id: 'keyboard', actions }] })
  }

  async screenshot(): Promise<Buffer> {
    return Buffer.from(await call<string>('GET', `${this.session}/screenshot`), 'base64')
  }
}

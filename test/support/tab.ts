// A tab without a browser: the watcher's HTTP and WebSocket interface, used as the page uses it.
import { once } from 'node:events'
import { runInNewContext } from 'node:vm'
import { WebSocket } from 'ws'
import { until } from './world.ts'

export async function connectTab(world, link) {
  const { origin, hash } = new URL(link)
  const code = new URLSearchParams(hash.slice(1)).get('code')
  const { token } = await (
    await fetch(`${origin}/api/sign-in`, { method: 'POST', body: JSON.stringify({ code }) })
  ).json()
  const socket = new WebSocket(`${origin.replace('http', 'ws')}/live?token=${token}`, { origin })
  const messages = []
  socket.on('message', (text) => messages.push(JSON.parse(text))).on('error', () => {})
  world.cleanups.push(() => socket.terminate())
  await once(socket, 'message')
  return {
    origin,
    token,
    socket,
    messages,
    async send(message) {
      const from = messages.length
      socket.send(typeof message === 'string' ? message : JSON.stringify(message))
      return until(() => messages.slice(from).find(({ type }) => type === 'stored' || type === 'refused'))
    },
    async data(name, query = '') {
      const script = await (
        await fetch(`${origin}/data/${name}.js?token=${token}&q=${encodeURIComponent(query)}`)
      ).text()
      return structuredClone(runInNewContext(script, { dailiesData: (_, value) => value }))
    },
  }
}

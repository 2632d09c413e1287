// A scripted stand-in for the Messages API, on loopback. It is the only part of the client tests that is not real.
import { once } from 'node:events'
import { createServer } from 'node:http'
import { json } from 'node:stream/consumers'
import { until } from './world.ts'

export const bash = (command, more = {}) => ({ tool: 'Bash', input: { command, ...more } })
export const say = (text) => ({ text })

function textOf(content) {
  if (typeof content === 'string') return content
  return (content ?? []).map((part) => part.text ?? textOf(part.content)).join('\n')
}

function picturesIn(parts) {
  return parts.flatMap(({ type, source, content }) =>
    type === 'image' ? Buffer.from(source.data, 'base64') : Array.isArray(content) ? picturesIn(content) : [],
  )
}

function eventsFor(turn, model, id) {
  const [block, delta] = turn.tool
    ? [
        { type: 'tool_use', id: `toolu_${id}`, name: turn.tool, input: {} },
        { type: 'input_json_delta', partial_json: JSON.stringify(turn.input) },
      ]
    : [
        { type: 'text', text: '' },
        { type: 'text_delta', text: turn.text },
      ]
  const usage = { input_tokens: 10, output_tokens: 10 }
  return [
    {
      type: 'message_start',
      message: { id: `msg_${id}`, type: 'message', role: 'assistant', model, content: [], usage },
    },
    { type: 'content_block_start', index: 0, content_block: block },
    { type: 'content_block_delta', index: 0, delta },
    { type: 'content_block_stop', index: 0 },
    { type: 'message_delta', delta: { stop_reason: turn.tool ? 'tool_use' : 'end_turn' }, usage },
    { type: 'message_stop' },
  ]
}

export class Model {
  /** Each is a turn, or a function from the news to one. */
  turns = []
  /** For when they have run out. */
  otherwise = say('ok')
  /** An HTTP status with which every request is turned down. */
  refusal
  /** For each request: what is new since the model last spoke, the whole conversation, and its pictures. */
  heard = []
  url

  static async start(world) {
    const model = new this()
    const server = createServer((request, response) => {
      if (model.refusal) return void response.writeHead(model.refusal).end('{"error":{"message":"Refused"}}')
      model.answer(request, response).catch((error) => response.writeHead(400).end(String(error)))
    })
    await once(server.listen(0, '127.0.0.1'), 'listening')
    world.cleanups.push(() => server.close().closeAllConnections())
    model.url = `http://127.0.0.1:${server.address().port}`
    return model
  }

  will(...turns) {
    this.turns.push(...turns)
  }

  /** Waits for a request whose news matches, and gives that news. */
  async hears(pattern) {
    const match = () => this.heard.find(({ news }) => pattern.test(news))
    return (await until(match, `the model to hear ${pattern}`, 120_000)).news
  }

  /** How often the text stands in the conversation as the model last saw it. */
  timesTold(text) {
    return (this.heard.at(-1)?.all ?? '').split(text).length - 1
  }

  turnAfter(heard) {
    this.heard.push(heard)
    const next = this.turns.shift() ?? this.otherwise
    return typeof next === 'function' ? next(heard.news, heard) : next
  }

  async answer(request, response) {
    if (request.url.split('?')[0] !== '/v1/messages') return void response.writeHead(404).end('{}')
    const body = await json(request)
    const { messages, tools, model } = body
    let turn = say('ok')
    // A request without tools is the client's own housekeeping, such as naming the session.
    if (tools?.length) {
      const toModel = (list) =>
        list
          .filter(({ role }) => role !== 'assistant')
          .map(({ content }) => textOf(content))
          .join('\n')
      const news = toModel(messages.slice(messages.findLastIndex(({ role }) => role === 'assistant') + 1))
      turn = await this.turnAfter({
        news,
        all: toModel(messages),
        pictures: picturesIn(messages),
        request: body,
      })
    }
    response.writeHead(200, { 'content-type': 'text/event-stream' })
    for (const event of eventsFor(turn, model, crypto.randomUUID().replaceAll('-', ''))) {
      response.write(`event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`)
    }
    response.end()
  }
}

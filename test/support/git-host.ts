// A git host on loopback: git's own smart-HTTP backend, behind a password and a limit on a blob's size.
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { writeFileSync } from 'node:fs'
import { createServer } from 'node:http'
import { join } from 'node:path'
import { BareRemote } from './machines.ts'

export const CREDENTIALS = 'dev:a-test-password'

const REFUSE_LARGE_BLOBS = `#!/bin/sh
while read -r old new ref; do git rev-list --objects --no-object-names "$new" --not --all; done |
  git cat-file --batch-check='%(objectsize)' |
  awk '$1 > 100000000 { print "A file is over the limit of 100 MB."; exit 1 }'
`

export class GitHost extends BareRemote {
  url = ''
  /** Anyone may read. */
  isPublic = false
  /** A push is cut off once it has sent this many bytes. */
  cutAfter = Infinity
  /** The next push that passes 1 MB stands still there for this long. */
  stallMs = 0
  requests = 0
  bytesReceived = 0

  static async start(world) {
    const host = new GitHost(world, 'host.git')
    writeFileSync(join(host.path, 'hooks/pre-receive'), REFUSE_LARGE_BLOBS, { mode: 0o755 })
    const server = createServer((request, response) => void host.serve(request, response))
    await once(server.listen(0, '127.0.0.1'), 'listening')
    host.url = `http://127.0.0.1:${server.address().port}/host.git`
    world.cleanups.push(() => server.close().closeAllConnections())
    return host
  }

  /** As a user would, with git's own credential store. */
  signIn({ home }) {
    writeFileSync(join(home, '.gitconfig'), '[credential]\nhelper = store\n')
    writeFileSync(join(home, '.git-credentials'), `${this.url.replace('//', `//${CREDENTIALS}@`)}\n`)
  }

  async serve(request, response) {
    this.requests++
    const isKnown = request.headers.authorization === `Basic ${btoa(CREDENTIALS)}`
    if (!isKnown && !(this.isPublic && !request.url.includes('receive-pack')))
      return response.writeHead(401, { 'www-authenticate': 'Basic realm="git"' }).end()
    const [path, query = ''] = request.url.split('?')
    const backend = spawn('git', ['http-backend'], {
      stdio: ['pipe', 'pipe', 'ignore'],
      env: {
        ...this.world.env,
        GIT_PROJECT_ROOT: this.world.folder,
        GIT_HTTP_EXPORT_ALL: '1',
        REMOTE_USER: 'dev',
        PATH_INFO: path,
        QUERY_STRING: query,
        REQUEST_METHOD: request.method,
        CONTENT_TYPE: request.headers['content-type'] ?? '',
        HTTP_CONTENT_ENCODING: request.headers['content-encoding'] ?? '',
        GIT_PROTOCOL: request.headers['git-protocol'] ?? '',
      },
    })
    let [head, received] = [Buffer.alloc(0), 0]
    backend.stdin.on('error', () => {})
    request.on('close', () => backend.stdin.end())
    request.on('data', (chunk) => {
      this.bytesReceived += chunk.length
      if ((received += chunk.length) > this.cutAfter) return request.destroy()
      backend.stdin.write(chunk)
      if (received < 1e6 || this.stallMs === 0) return
      setTimeout(() => request.resume(), this.stallMs, request.pause())
      this.stallMs = 0
    })
    for await (const chunk of backend.stdout) {
      if (response.headersSent) response.write(chunk)
      else if ((head = Buffer.concat([head, chunk])).includes('\r\n\r\n')) {
        const end = head.indexOf('\r\n\r\n')
        const headers = Object.fromEntries(
          head
            .toString('latin1', 0, end)
            .split('\r\n')
            .map((line) => line.split(': ')),
        )
        response.writeHead(Number.parseInt(headers.Status ?? '200'), headers).write(head.subarray(end + 4))
      }
    }
    response.end()
  }
}

import { once } from 'node:events'
import { createServer, request } from 'node:http'
import type { AddressInfo } from 'node:net'
import { buffer } from 'node:stream/consumers'
import { seededRandom } from '@dueq/core/random.ts'

export interface PoorLine {
  url: string
  /** The share of requests that is dropped, and of the replies to the rest. 1 is offline. */
  loss: number
  /** A larger request is answered with 413. */
  maxBytes: number
  /** What became of each batch that was posted while the line was up. */
  batches: {
    bytes: number
    text: string
    token?: string
    fate: 'request lost' | 'reply lost' | 'answered'
  }[]
  close(): Promise<void>
}

/** A poor line to a server on loopback. It carries no WebSockets. */
export async function startProxy(port: number): Promise<PoorLine> {
  const random = seededRandom(1)
  const server = createServer(async (incoming, outgoing) => {
    const { method, url: path, headers } = incoming
    const { loss, batches } = proxy
    const body = await buffer(incoming).catch(() => undefined)
    if (!body || loss === 1) return outgoing.destroy()
    if (body.length > proxy.maxBytes) {
      const page = { 'content-type': 'text/html', 'access-control-allow-origin': '*' }
      return outgoing.writeHead(413, page).end('<h1>Request Entity Too Large</h1>')
    }
    // The first two batches meet one fate each, so that every run has both.
    const turn = method === 'POST' && loss > 0 ? batches.length : -1
    const losesRequest = turn === 0 || (turn !== 1 && random() < loss)
    const losesReply = turn === 1 || random() < loss
    const fate = losesRequest ? 'request lost' : losesReply ? 'reply lost' : 'answered'
    const [text, token] = [`${body.subarray(0, 2000)}`, headers.authorization?.split(' ')[1]]
    if (method === 'POST') batches.push({ bytes: body.length, text, token, fate })
    if (losesRequest) return outgoing.destroy()

    const onward = request({ host: '127.0.0.1', port, method, path, headers }, (reply) => {
      if (losesReply) return void reply.resume().on('end', () => outgoing.destroy())
      // Chromium quietly repeats a request that fails on a connection that it has used before.
      outgoing.writeHead(reply.statusCode as number, { ...reply.headers, connection: 'close' })
      reply.pipe(outgoing)
    })
    onward.on('error', () => outgoing.destroy()).end(body)
  })
  server.on('upgrade', (_, socket) => socket.destroy())
  await once(server.listen(0, '127.0.0.1'), 'listening')
  const proxy: PoorLine = {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    loss: 0,
    maxBytes: Infinity,
    batches: [],
    close() {
      server.closeAllConnections()
      return new Promise((resolve) => server.close(() => resolve()))
    },
  }
  return proxy
}

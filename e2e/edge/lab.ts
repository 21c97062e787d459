import { PROTOCOL_VERSION } from '@dueq/core/protocol/messages.ts'
import { decodeFrame, encodeFrame } from '@dueq/edge/wire/frame.ts'
import { test as base, expect } from '@playwright/test'
import { type ClientQueueOptions, openQueue } from 'dueq/client'
import { type Edge, startEdge } from '../support/edge.ts'

export const SECRET = 'a-secret-that-only-these-tests-know'
const BINDINGS = { '': 'QUEUES', '/runner': 'RUNNERS', '/bulk': 'BULK', '/small': 'SMALL' }

export const frameOf = (operations, rest = {}) =>
  encodeFrame({ protocol: PROTOCOL_VERSION, operations, ...rest })

/** One test's way to workerd, with a queue name of its own. */
export class Lab {
  readonly edge: Edge
  readonly name = crypto.randomUUID()
  /** Where the API in use is mounted. */
  mount = ''
  readonly #opened: { close(): unknown }[] = []

  constructor(edge: Edge) {
    this.edge = edge
  }

  get url() {
    return this.edge.url + this.mount
  }

  open(options: Partial<ClientQueueOptions> = {}, name: string = this.name) {
    const queue = openQueue(name, { url: this.url, token: SECRET, ...options })
    this.#opened.push(queue)
    return queue
  }

  /** A request as curl would make it. A path with no leading slash is on this test's queue. */
  async http(line: string, body?: unknown, headers = {}) {
    const [method, path] = line.split(' ')
    const address = path.startsWith('/') ? path : `/queues/${encodeURIComponent(this.name)}/${path}`
    const isRaw = typeof body === 'string' || body instanceof Uint8Array
    const given = Object.entries({ authorization: `Bearer ${SECRET}`, ...headers })
    const response = await fetch(this.url + address, {
      method,
      body: isRaw ? body : JSON.stringify(body),
      headers: given.filter(([, value]) => value !== undefined),
    })
    const bytes = new Uint8Array(await response.arrayBuffer())
    const text = new TextDecoder().decode(bytes)
    const type = response.headers.get('content-type') ?? ''
    const json = type.includes('frame')
      ? decodeFrame(bytes)
      : type.includes('json') && JSON.parse(text)
    return { status: response.status, headers: response.headers, text, json }
  }

  /** A socket that the test speaks on by hand. What it hears piles up in `heard`. */
  async socket(token = SECRET) {
    const protocols = ['dueq.v1', `dueq.bearer.${Buffer.from(token).toString('base64url')}`]
    const address = `${this.url.replace('http', 'ws')}/queues/${this.name}/socket`
    const socket = new WebSocket(address, protocols)
    socket.binaryType = 'arraybuffer'
    this.#opened.push(socket)
    const heard = []
    let wake = () => {}
    const hear = (message) => {
      heard.push(message)
      wake()
    }
    socket.onmessage = ({ data }) => {
      if (typeof data !== 'string') hear(decodeFrame(new Uint8Array(data)))
      else hear(data === 'pong' ? data : JSON.parse(data))
    }
    socket.onclose = ({ code }) => hear({ closed: code })
    await new Promise((onopen, onerror) => Object.assign(socket, { onopen, onerror }))
    const say = (message) =>
      socket.send(
        typeof message === 'string' || message instanceof Uint8Array
          ? message
          : JSON.stringify(message),
      )
    const next = async () => {
      while (heard.length === 0) await new Promise<void>((resolve) => (wake = resolve))
      return heard.shift()
    }
    const ask = (message) => {
      say(message)
      return next()
    }
    return { socket, heard, say, next, ask }
  }

  /** Calls a method of the queue's object. */
  probe(method: string, ...args: unknown[]) {
    return this.call('/probe', BINDINGS[this.mount] ?? 'QUEUES', this.name, method, ...args)
  }

  /** Calls a method of a `Queue` inside the Worker. */
  rpc(method: string, ...args: unknown[]) {
    return this.call('/rpc', BINDINGS[this.mount] ?? 'QUEUES', this.name, method, ...args)
  }

  async call(path: string, ...args: unknown[]) {
    const response = await fetch(this.edge.url + path, {
      method: 'POST',
      body: JSON.stringify(args),
    })
    const { value, error } = await response.json()
    if (error) throw Object.assign(new Error(), error)
    return value
  }

  reset() {
    return expect(this.probe('reset')).rejects.toThrow('reset by a test')
  }

  async close() {
    await Promise.all(this.#opened.map((each) => each.close()))
  }
}

function startLab(): Promise<Edge> {
  return startEdge({
    entry: new URL('./workers/lab.ts', import.meta.url),
    objects: {
      QUEUES: 'Probed',
      RUNNERS: 'Runner',
      BULK: 'Bulk',
      MISTYPED: 'Mistyped',
      SMALL: 'Small',
      BROKEN: 'Broken',
    },
    vars: { DUEQ_TOKEN: SECRET },
    quiet: true,
  })
}

export const test = base.extend<{ lab: Lab }, { edge: Edge }>({
  edge: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from it.
    async ({}, use) => {
      const edge = await startLab()
      await use(edge)
      await edge.stop()
    },
    { scope: 'worker' },
  ],
  async lab({ edge }, use) {
    const lab = new Lab(edge)
    await use(lab)
    await lab.close()
    expect(edge.output()).not.toContain(SECRET)
  },
})

export const codeOf = (call: Promise<unknown>) =>
  call.then(
    () => 'no error',
    ({ code }) => code,
  )
export const range = (length: number) => Array.from({ length }, (_, at) => at)
export const until = (read: () => unknown) => expect.poll(read, { intervals: [25, 50, 100] })

/** The status and the JSON of a request, or only the status if there is no content. */
export const curl = (lab: Lab) => async (line: string, body?: unknown, headers?: object) => {
  const { status, json } = await lab.http(line, body, headers)
  return status === 204 ? status : { status, ...json }
}
export const failure = (status: number, code: string, says = '') => ({
  status,
  error: { code, message: expect.stringContaining(says) },
})

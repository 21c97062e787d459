import { invalid, QueueError } from '@dueq/core/errors.ts'
import { toBytes } from '@dueq/core/items/payload.ts'
import { checkFunction } from '@dueq/core/queue/arguments.ts'
import type { Bytes } from '@dueq/core/storage/store.ts'
import { systemClock } from '@dueq/core/time/clock.ts'
import { toBase64Url } from '../wire/base64url.ts'
import { FRAME_TYPE } from '../wire/frame.ts'
import { ALLOW_COOKIES } from '../wire/headers.ts'
import { BEARER_PROTOCOL, POLL_MS, SUBPROTOCOL } from '../wire/socket-messages.ts'
import { unavailable } from './doubt.ts'
import { explainFetchFailure } from './fetch-failure.ts'
import { errorOf } from './http-failure.ts'

/** How to reach a `queueApi`. */
export interface EndpointOptions {
  /** Where it is served, without `/queues`. In a browser it may be relative to the page. */
  url: string | URL
  /** The API's secret or a signed token. A function is asked before each request, so cache it. */
  token?: string | (() => string | undefined | Promise<string | undefined>)
  /** Makes the requests in place of the global `fetch`, as a service binding's can. */
  fetch?: (url: string, init: RequestInit) => Promise<Response>
}

export type Confirm = () => Promise<void>

/** For how long a reply is taken to show that a browser's line works. */
const TRUST_LINE_MS = 2000
const PING_PATH = '/ping'
const CONNECT_TIMEOUT_MS = 10_000
const GET_TIMEOUT_MS = POLL_MS + 20_000

function parseUrl(text: string): URL | undefined {
  try {
    return new URL(text, (globalThis as { location?: { href: string } }).location?.href)
  } catch {
    return undefined
  }
}

function baseOf(url: string | URL): string {
  const text = typeof url === 'string' || url instanceof URL ? String(url).trim() : ''
  const parsed = text ? parseUrl(text) : undefined
  if (!parsed || !/^https?:$/.test(parsed.protocol)) {
    throw invalid("url must be the address of a queueApi, like 'https://queues.example.com'.")
  }
  if (parsed.username || parsed.password || parsed.search) {
    throw invalid('url must hold no password or query. Give credentials as token.')
  }
  return parsed.origin + parsed.pathname.replace(/\/$/, '')
}

/** Makes the requests to one `queueApi`, and says of each failure what is known. */
export class Endpoint {
  readonly #base: string
  readonly #token: EndpointOptions['token']
  readonly #fetch: NonNullable<EndpointOptions['fetch']>
  readonly #queue: string
  #answeredAt = -Infinity
  /** Whether a page of this origin may send its cookies. Known after the first probe. */
  #mayUseCookies: boolean | undefined

  constructor({ url, token, fetch: given }: EndpointOptions, queue = '') {
    if (given !== undefined) checkFunction(given, 'fetch')
    if ((token as unknown) instanceof Promise) throw invalid('token is a Promise. Await it first.')
    if (token !== undefined && typeof token !== 'string')
      checkFunction(token, 'token, if not text,')
    this.#base = baseOf(url)
    this.#token = token
    this.#fetch = (address, init) => (given ?? fetch)(address, init)
    this.#queue = queue
  }

  /** `confirm` runs once the token is known, and can stop the request by throwing. */
  async post(path: string, frame: Bytes, signal: AbortSignal, confirm?: Confirm): Promise<Bytes> {
    const headers = { ...(await this.#headers()), 'content-type': FRAME_TYPE }
    await this.#probe(signal)
    await confirm?.()
    const response = await this.#request(path, { method: 'POST', headers, body: frame, signal })
    const isFrame = response.headers.get('content-type') === FRAME_TYPE
    if (!isFrame) throw await errorOf(response, this.#queue)
    return new Uint8Array(await response.arrayBuffer())
  }

  /** `undefined` for a reply with no content. */
  async get<T>(path: string, query: object, signal?: AbortSignal): Promise<T | undefined> {
    const given = Object.entries(query).filter(([, value]) => value !== undefined)
    if (this.#mayUseCookies === undefined) await this.#probe(signal)
    return this.#read(`${path}?${new URLSearchParams(given)}`, await this.#headers(), signal)
  }

  /** Rejects without saying why, since browsers are not told. A request will find out. */
  async openSocket(path: string): Promise<WebSocket> {
    const token = await this.#bearer()
    const bearer = token ? [BEARER_PROTOCOL + toBase64Url(toBytes(token))] : []
    const socket = new WebSocket(this.#base.replace('http', 'ws') + path, [SUBPROTOCOL, ...bearer])
    return new Promise((resolve, reject) => {
      const refuse = (): void => reject(unavailable('no socket could be opened'))
      const cancel = systemClock.setTimer(() => {
        refuse()
        socket.close()
      }, CONNECT_TIMEOUT_MS)
      for (const type of ['open', 'error', 'close']) {
        socket.addEventListener(type, () => {
          cancel()
          if (type === 'open') resolve(socket)
          else refuse()
        })
      }
    })
  }

  /**
   * A browser's fetch fails in the same way whether the request or its reply was lost. So unless
   * the line has just worked, a request with no effect goes first: if that fails, nothing was sent.
   * It goes without cookies, and its reply says whether the others may have them.
   */
  async #probe(signal: AbortSignal | undefined): Promise<void> {
    const onLine = (globalThis as { navigator?: { onLine?: boolean } }).navigator?.onLine
    if (onLine === undefined || (onLine && Date.now() - this.#answeredAt < TRUST_LINE_MS)) return
    await this.#read(PING_PATH, {}, signal, CONNECT_TIMEOUT_MS).catch((error: QueueError) => {
      // The app's own middleware wants the token that a probe does not carry. So the line works.
      if (error.code === 'UNAUTHORIZED') return
      // A browser does not say whether it was CORS that stopped a request.
      const page = (globalThis as { origin?: string }).origin
      const mayBeCors = onLine && error.cause instanceof TypeError
      if (mayBeCors && page && page !== new URL(this.#base).origin) {
        error.message += `. If the server is up, add ${page} to queueApi's cors.`
      }
      throw error
    })
  }

  async #read<T>(
    path: string,
    headers: Record<string, string>,
    signal: AbortSignal | undefined,
    timeoutMs = GET_TIMEOUT_MS,
  ): Promise<T | undefined> {
    const stop = new AbortController()
    const abort = (): void => {
      // In Node 20 an aborted fetch may never settle, and the timer would keep the process alive.
      cancel()
      stop.abort(new Error('no reply came'))
    }
    const cancel = systemClock.setTimer(abort, timeoutMs)
    signal?.addEventListener('abort', abort)
    try {
      signal?.throwIfAborted()
      const response = await this.#request(path, { headers, signal: stop.signal })
      if (response.status === 204) return undefined
      const isJson = response.headers.get('content-type')?.startsWith('application/json')
      if (response.ok && isJson) return (await response.json()) as T
      throw await errorOf(response, this.#queue)
    } catch (error) {
      throw error instanceof QueueError ? error : unavailable(error)
    } finally {
      cancel()
      signal?.removeEventListener('abort', abort)
    }
  }

  async #request(path: string, init: RequestInit): Promise<Response> {
    this.#answeredAt = -Infinity
    try {
      const isProbe = path === PING_PATH
      const cookies: RequestInit | undefined =
        this.#mayUseCookies && !isProbe ? { credentials: 'include' } : undefined
      const response = await this.#fetch(this.#base + path, {
        ...init,
        ...cookies,
        redirect: 'manual',
      })
      if (isProbe) this.#mayUseCookies = response.headers.get(ALLOW_COOKIES) === 'true'
      if (response.ok) this.#answeredAt = Date.now()
      return response
    } catch (error) {
      throw explainFetchFailure(error)
    }
  }

  async #headers(): Promise<Record<string, string>> {
    const token = await this.#bearer()
    return token ? { authorization: `Bearer ${token}` } : {}
  }

  async #bearer(): Promise<string | undefined> {
    let token: unknown = this.#token
    try {
      if (typeof token === 'function') token = await token()
    } catch (cause) {
      if (cause instanceof QueueError) throw cause
      throw new QueueError('UNAVAILABLE', 'The token function failed; see the cause.', { cause })
    }
    if (token === undefined || token === null) return undefined
    // Checked here, since fetch would put a bad token in its error.
    if (typeof token === 'string' && /^[ -~]*$/.test(token.trim())) return token.trim()
    throw invalid('token must be text that a header can hold: ASCII, on one line.')
  }
}

import type { Codec, PushOptions } from '../api/options.ts'
import { invalid, messageOf, QueueError } from '../errors.ts'
import { decodeItem } from '../items/decode.ts'
import { encodeItem } from '../items/encode.ts'
import { checkOptions } from '../queue/arguments.ts'
import type { FetchOptions, RequestChanges, SendOptions, StoredRequest } from './api.ts'
import { readBody, refusePlainData } from './body.ts'
import { jobNameFor, scopeTo } from './owners.ts'
import { HTTP_BACKOFF } from './policy.ts'

const FETCH_OPTIONS = [
  'cache',
  'credentials',
  'mode',
  'redirect',
  'referrer',
  'referrerPolicy',
] as const
const PUSH_OPTIONS = [
  'eta',
  'timeZone',
  'delay',
  'priority',
  'key',
  'replace',
  'maxDelay',
  'inOrder',
  'remember',
  'group',
  'groupFailure',
  'after',
  'expires',
  'maxAttempts',
  'backoff',
] as const
const OWN_OPTIONS = ['method', 'headers', 'body', 'json', 'meta', 'owner', 'signal'] as const
const SECRET_HEADERS = ['Authorization', 'Proxy-Authorization', 'Cookie', 'X-API-Key']

/** How the queue encodes its items. */
interface Encoding {
  maxBytes: number
  codec?: Codec<unknown>
}

function pick<T extends object, Key extends keyof T>(from: T, keys: readonly Key[]): Pick<T, Key> {
  const given = keys.filter((key) => from[key] !== undefined)
  return Object.fromEntries(given.map((key) => [key, from[key]])) as Pick<T, Key>
}

function headersOf(headers: Headers): Record<string, string> {
  return Object.fromEntries([...headers].map(([name, value]) => [name.toLowerCase(), value]))
}

/** What a relative URL is relative to, in a page or its workers. */
export function baseUrl(): string | undefined {
  const scope = globalThis as { document?: { baseURI?: string }; location?: { href: string } }
  return scope.document?.baseURI ?? scope.location?.href
}

/** Takes its snapshot at once, as `fetch` does, and then reads the body. */
export async function captureRequest(
  input: string | URL | Request,
  options: SendOptions,
  encoding: Encoding,
): Promise<StoredRequest> {
  const known = [...OWN_OPTIONS, ...FETCH_OPTIONS, ...PUSH_OPTIONS]
  checkOptions({ ...options, signal: options.signal ?? undefined }, known)
  try {
    const given = typeof input === 'object' && 'method' in input ? input : undefined
    const headers = new Headers(options.headers ?? given?.headers)
    const body = bodyOf(options, headers) ?? undefined
    const url = new URL(given?.url ?? `${input}`, baseUrl()).href
    const method = (options.method ?? given?.method ?? 'GET').toUpperCase()
    const fetchOptions = fetchOptionsOf(options, given)
    checkRequest(url, headers)
    // The platform refuses now what it would refuse at each attempt, such as a GET with a body.
    const standIn = body === undefined && !given?.body ? undefined : 'body'
    new Request(url, { ...fetchOptions, method, body: standIn } as RequestInit)

    const { type, content } = readBody(body ?? given, encoding.maxBytes)
    if (type && !headers.has('content-type')) headers.set('content-type', type)
    const head = { url, method, headers: headersOf(headers), ...pick(options, ['meta', 'backoff']) }
    const [stored, bytes] = await Promise.all([copyOf(head, encoding), content])
    if (Object.keys(fetchOptions).length > 0) stored.fetchOptions = fetchOptions
    if (bytes.length > 0) stored.body = bytes
    return stored
  } catch (cause) {
    if (cause instanceof QueueError) throw cause
    const message = `The request cannot be stored: ${messageOf(cause)}`
    throw new QueueError('INVALID_ARGUMENT', message, { cause })
  }
}

/** Copies by the queue's own encoding, so that `meta` may hold just what an item may. */
async function copyOf(request: StoredRequest, encoding: Encoding): Promise<StoredRequest> {
  return decodeItem(await encodeItem(request, encoding), encoding.codec) as StoredRequest
}

/** The body that the options give. For `json` it sets the content type, unless there is one. */
function bodyOf<Body>({ body, json }: { body?: Body; json?: unknown }, headers: Headers) {
  refusePlainData(body)
  if (json === undefined) return body
  if (body !== undefined) throw invalid('Give body or json, not both.')
  if (!headers.has('content-type')) headers.set('content-type', 'application/json')
  return JSON.stringify(json)
}

function fetchOptionsOf(options: SendOptions, given: Request | undefined): FetchOptions {
  const { redirect = 'follow' } = options
  if (redirect !== 'follow') throw invalid("redirect can only be 'follow'. Otherwise one fails.")
  const credentials = (given as FetchOptions | undefined)?.credentials
  const inherited = credentials && credentials !== 'same-origin' ? { credentials } : {}
  if ((options.mode as string) === 'no-cors') {
    throw invalid("mode cannot be 'no-cors': it hides whether the server took the request.")
  }
  return { ...inherited, ...pick(options, FETCH_OPTIONS) }
}

function checkRequest(url: string, headers: Headers): void {
  if (!/^https?:/.test(url)) throw invalid(`The URL must be http or https; got "${url}".`)
  const secret = SECRET_HEADERS.find((name) => headers.has(name))
  if (secret) {
    throw invalid(
      `The ${secret} header would be stored on disk, and go stale there. ` +
        "Return it from the outbox's credentials option instead.",
    )
  }
}

/** The push options for a request of `owner`'s. */
export function pushOptionsOf(
  options: SendOptions,
  owner: string | null | undefined,
  defaults: { maxAttempts?: unknown; backoff?: unknown } = {},
): PushOptions {
  const { priority, key, group, ...rest } = pick(options, PUSH_OPTIONS)
  return {
    // Any number of tabs may die while sending it, and none holds up its line for long.
    maxAttempts: defaults.maxAttempts === undefined ? Infinity : undefined,
    backoff: defaults.backoff === undefined ? { max: HTTP_BACKOFF.maxMs } : undefined,
    groupFailure: group === undefined ? 'continue' : undefined,
    // A save that waits for more typing keeps its place. One with a time of its own does not.
    inOrder: rest.replace ? rest.eta === undefined : undefined,
    ...rest,
    name: jobNameFor(owner),
    group: scopeTo(owner ?? undefined, group),
    key: key === undefined ? undefined : scopeTo(owner ?? undefined, key),
    priority: /^(high|low|auto)$/.test(`${priority}`) ? undefined : (priority as number),
  }
}

export function withChanges(request: StoredRequest, changes: RequestChanges): StoredRequest {
  const headers = new Headers(request.headers)
  new Headers(changes.headers).forEach((value, name) => void headers.set(name, value))
  return {
    ...request,
    url: new URL(changes.url ?? request.url, request.url).href,
    method: changes.method?.toUpperCase() ?? request.method,
    body: bodyOf(changes, headers) ?? request.body,
    headers: headersOf(headers),
  }
}

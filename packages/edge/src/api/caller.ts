import { QueueError } from '@dueq/core/errors.ts'
import { toBytes, toText } from '@dueq/core/items/payload.ts'
import type { Action } from '@dueq/core/protocol/operations.ts'
import type { Bytes } from '@dueq/core/storage/store.ts'
import { checkUnexpired, Forbidden, type Grant, lacks } from '../access/grant.ts'
import { covers, readToken } from '../access/token.ts'
import { fromBase64Url, toBase64Url } from '../wire/base64url.ts'
import { BEARER_PROTOCOL } from '../wire/socket-messages.ts'
import type { Authorize, QueueApiOptions } from './options.ts'
import { isFromStranger } from './origins.ts'

/** How long `authorize`'s yes holds on a socket. The client then opens another, and it is asked. */
const AUTHORIZED_MS = 5 * 60_000

/** Whoever made a request. */
export interface Caller {
  may(queue: string, action: Action): Promise<boolean>
  /** Whether it may ask for the names that begin with `prefix`. It sees those that it may read. */
  mayList(prefix: string): Promise<boolean>
  /** The error for an action that it may not do. */
  refusal(action: Action): QueueError
  expiresAt?: number
  /** Sets it apart from every other caller, if anything does. Known after a `may`. */
  identity: string | undefined
}

function unauthorized(message: string): QueueError {
  return new QueueError('UNAUTHORIZED', message)
}

export async function digestOf(data: string | Bytes): Promise<string> {
  const bytes = typeof data === 'string' ? toBytes(data) : data
  return toBase64Url(new Uint8Array(await crypto.subtle.digest('SHA-256', bytes)))
}

/** Always compares as many bytes as were given, so the time taken shows no partial match. */
function isSame(given: string, secret: string): boolean {
  const [a, b] = [toBytes(given), toBytes(secret)]
  const isAsLong = a.length === b.length
  const subtle = crypto.subtle as unknown as { timingSafeEqual(a: Bytes, b: Bytes): boolean }
  return subtle.timingSafeEqual(a, isAsLong ? b : a) && isAsLong
}

export function protocolsOf({ headers }: Request): string[] {
  return (headers.get('sec-websocket-protocol') ?? '').split(',').map((each) => each.trim())
}

export function bearerOf({ headers }: Request): string | undefined {
  return /^bearer +(.+)$/i.exec(headers.get('authorization') ?? '')?.[1]
}

/** Moves a socket's token to where `authorize` looks for every other request's. */
function withBearerHeader(request: Request): Request {
  const bearer = protocolsOf(request).find((each) => each.startsWith(BEARER_PROTOCOL))
  if (!bearer) return request
  try {
    const headers = new Headers(request.headers)
    const token = toText(fromBase64Url(bearer.slice(BEARER_PROTOCOL.length)))
    headers.set('authorization', `Bearer ${token}`)
    return new Request(request, { headers })
  } catch {
    throw unauthorized("The socket's token is not in base64url.")
  }
}

async function holderOf(token: string, secret: string): Promise<Caller | undefined> {
  if (isSame(token, secret)) {
    return { may: async () => true, mayList: async () => true, refusal: lacks, identity: 'secret' }
  }
  const claims = await readToken(secret, token)
  if (!claims) return undefined
  checkUnexpired(claims)
  const { actions, expiresAt, subject } = claims
  return {
    may: async (queue, action) => actions.includes(action) && covers(claims, queue),
    mayList: async () => actions.includes('read'),
    refusal: lacks,
    expiresAt,
    identity: subject === undefined ? `token ${token}` : `subject ${subject}`,
  }
}

function askedCaller<Env>(request: Request, env: Env, authorize: Authorize<Env>): Caller {
  const credentials = ['authorization', 'cookie'].map((name) => request.headers.get(name))
  const caller: Caller = {
    async may(queue, action) {
      let answer: Awaited<ReturnType<Authorize>>
      try {
        answer = await authorize(request, queue, action, env)
      } catch (error) {
        // Its message may quote the token, so neither the caller nor the log is given it.
        const kind = error instanceof Error ? error.name : typeof error
        throw unauthorized(`The API's authorize function threw (${kind}), which counts as no.`)
      }
      if (typeof answer !== 'object' || typeof answer?.subject !== 'string') return answer === true
      caller.identity = `subject ${answer.subject}`
      return true
    },
    mayList: (prefix) => caller.may(prefix, 'read'),
    refusal: (action) => unauthorized(`The API did not authorize "${action}". Check the token.`),
    expiresAt: Date.now() + AUTHORIZED_MS,
    identity: credentials.some(Boolean) ? `credentials ${JSON.stringify(credentials)}` : undefined,
  }
  return caller
}

/** Throws unless the request has a valid token, or there is an `authorize` to ask. */
export async function identify<Env>(
  given: Request,
  env: Env,
  options: QueueApiOptions<Env> & { origins: readonly string[] },
): Promise<Caller> {
  const { token: setting = Object(env).DUEQ_TOKEN, authorize, origins } = options
  const found: unknown = typeof setting === 'function' ? await setting(env) : setting
  const secret = typeof found === 'string' ? found.trim() : ''
  if (!secret && !authorize) {
    throw unauthorized(
      'This API is closed. Set the secret DUEQ_TOKEN, or give queueApi a token or authorize.',
    )
  }
  const request = withBearerHeader(given)
  const token = bearerOf(request)
  const holder = secret && token ? await holderOf(token, secret) : undefined
  if (holder) return holder
  if (!authorize) {
    throw unauthorized(
      token
        ? 'The token is not valid.'
        : 'Give openQueue a token, or send "Authorization: Bearer TOKEN".',
    )
  }
  // Any page can make a browser send its cookies, on a form or a socket, but not this header.
  const hasOwnHeader = bearerOf(given) !== undefined
  const isOpenToAll = origins.includes('*') && !given.headers.has('cookie')
  if (!hasOwnHeader && !isOpenToAll && isFromStranger(given, origins)) {
    throw new Forbidden("This page's origin may not call the API. Add it to queueApi's cors.")
  }
  return askedCaller(request, env, authorize)
}

/** Those of the `wanted` actions that the caller may do to a queue. Throws if there are none. */
export async function grantFor(
  caller: Caller,
  queue: string,
  wanted: readonly Action[],
): Promise<Grant> {
  const answers = await Promise.all(wanted.map((action) => caller.may(queue, action)))
  const actions = wanted.filter((_, at) => answers[at])
  if (actions.length === 0) throw caller.refusal(wanted[0] ?? 'manage')
  return { actions, expiresAt: caller.expiresAt }
}

import { invalid } from '@dueq/core/errors.ts'
import type { Bytes } from '@dueq/core/storage/store.ts'
import { fromBase64Url, toBase64Url } from '../wire/base64url.ts'
import { bearerOf } from './caller.ts'

// A server cannot tell that a caller behind a proxy has gone. So a request that has waited never
// takes a job: it is redirected to itself, and only a caller that is still there comes back.
//
// A 307 has the caller repeat its POST, which some clients refuse to do, Python's urllib among
// them. They all follow a 303, with a GET, so then the body goes in the address.

const PARAMETER = 'comeback'
const ADDED = new RegExp(`[?&]${PARAMETER}=(\\d{1,2})-(\\d{1,15})(?:-([\\w-]*))?$`)
/** Some HTTP clients follow no more than ten redirects. */
const MAX_TURNS = 8
/** Many proxies take no address of over 8 KB. */
const MAX_CARRIED_BYTES = 4096

/** Where a wait stands when its request is made again. */
export interface WaitSoFar {
  turns: number
  until: number
}

/** Any page can make a browser send a GET with its cookies, but not with this header. */
function mayTakeByGet(request: Request): boolean {
  return bearerOf(request) !== undefined
}

/** Thrown by a take whose wait has ended with a job in sight. */
export class ComeBack extends Error {
  readonly #soFar: WaitSoFar

  constructor(soFar: WaitSoFar) {
    super('A job is due. Follow this redirect, as curl does with -L, or send the request again.')
    this.#soFar = soFar
  }

  /** The address is relative, since a proxy may have changed the start of the path. */
  toResponse(request: Request, { pathname, search }: URL, body: Bytes): Response {
    const { turns, until } = this.#soFar
    // Only `fetch` sends this header, and it follows a 307.
    const repeatsPost = request.method === 'POST' && request.headers.has('sec-fetch-mode')
    const isByGet = !repeatsPost && mayTakeByGet(request) && body.length <= MAX_CARRIED_BYTES
    const added = [turns, until, ...(isByGet ? [toBase64Url(body)] : [])].join('-')
    const route = pathname.slice(pathname.lastIndexOf('/') + 1)
    const location = `${route}${search}${search ? '&' : '?'}${PARAMETER}=${added}`
    const status = isByGet ? 303 : 307
    return Response.json({ message: this.message }, { status, headers: { location } })
  }
}

export function mayWaitAgain({ turns }: WaitSoFar): boolean {
  return turns < MAX_TURNS
}

/** Whether this is the GET that follows a 303. No other GET takes a job. */
export function isComebackByGet(request: Request): boolean {
  const carriesBody = ADDED.exec(request.url)?.[3] !== undefined
  return request.method === 'GET' && carriesBody && mayTakeByGet(request)
}

/** Parts an address into the one that the caller first gave, and what a redirect added to it. */
export function readComeback(address: string): { url: URL; soFar: WaitSoFar; body?: Bytes } {
  const url = new URL(address)
  const [added, turns = 0, until = Infinity, body] = ADDED.exec(url.search) ?? []
  if (added) url.search = url.search.slice(0, -added.length)
  const soFar = { turns: Number(turns), until: Number(until) }
  try {
    return { url, soFar, body: body === undefined ? undefined : fromBase64Url(body) }
  } catch {
    throw invalid(`${PARAMETER} must be as the redirect gave it.`)
  }
}

import { invalid } from '@dueq/core/errors.ts'
import type { MiddlewareHandler } from 'hono'
import { cors } from 'hono/cors'
import { ALLOW_COOKIES } from '../wire/headers.ts'

const PREFLIGHT_SECONDS = 86_400

/** The origins of the `cors` option as browsers spell them. */
export function toOrigins(option: string | readonly string[] = []): string[] {
  return [option].flat().map((given) => {
    if (given === '*') return given
    const url = typeof given === 'string' && URL.canParse(given) ? new URL(given) : undefined
    if (url?.host) return `${url.protocol}//${url.host}`
    throw invalid(`cors takes origins like 'https://app.example.com', or '*'; got "${given}".`)
  })
}

/** Whether a page of an origin that is not named made this request. */
export function isFromStranger({ headers, url }: Request, origins: readonly string[]): boolean {
  const origin = headers.get('origin')
  if (origin === null || headers.get('sec-fetch-site') === 'same-origin') return false
  return origin !== new URL(url).origin && !origins.includes(origin)
}

/** Lets pages of these origins call. Only one that is named may send cookies, if they are of use. */
export function allowOrigins(origins: string[], takesCookies: boolean): MiddlewareHandler {
  const shared = { maxAge: PREFLIGHT_SECONDS, exposeHeaders: ['retry-after', ALLOW_COOKIES] }
  const named = origins.filter((origin) => origin !== '*')
  const forNamed = cors({ ...shared, origin: named, credentials: takesCookies })
  const forOthers = cors({ ...shared, origin: origins.includes('*') ? '*' : [] })
  return (c, next) => (named.includes(c.req.header('origin') ?? '') ? forNamed : forOthers)(c, next)
}

import { invalid } from '@dueq/core/errors.ts'
import type { Context, Next } from 'hono'
import { matchedRoutes, routePath } from 'hono/route'
import { errorResponse } from './error-response.ts'

// Mounted in another Hono app, the API shares that app's parameters, routes and fallbacks.

/** Sets dueq's parameters apart from those of the mount, which may be `/org/:id`. */
const PREFIX = 'dueq_'

/** A path such as `/jobs/:id`, as it is given to Hono. */
export function withOwnParams(path: string): string {
  return path.replaceAll('/:', `/:${PREFIX}`)
}

export function ownParamsOf({ req }: Context): Record<string, string> {
  const own = Object.entries(req.param()).filter(([name]) => name.startsWith(PREFIX))
  return Object.fromEntries(own.map(([name, value]) => [name.slice(PREFIX.length), value]))
}

export function noSuchRoute({ req }: Context): Response {
  const message = `There is no such ${req.method} route. GET /openapi.json lists them, with their methods.`
  return errorResponse(invalid(message), req.raw, 404)
}

/** Whether the app has a route for this very address, and not only a fallback such as `*`. */
function appHasRoute(c: Context): boolean {
  const later = matchedRoutes(c).slice(c.req.routeIndex + 1)
  return later.some(({ path }) => !path.endsWith('*'))
}

/** For `/queues/*`. A mounted app's `notFound` is never asked. */
export async function refuseUnknown(c: Context, next: Next): Promise<Response | undefined> {
  if (!appHasRoute(c)) return noSuchRoute(c)
  await next()
  return undefined
}

/**
 * For the rest of the mount, which the app's fallbacks may serve. But a page is no answer to a
 * program, which would take its 200 for success.
 */
export async function refuseStrayPage(c: Context, next: Next): Promise<void> {
  const { method, headers } = c.req.raw
  const isFromProgram =
    !headers.get('accept')?.includes('text/html') &&
    (headers.has('authorization') || !['GET', 'HEAD'].includes(method))
  const isWholeSite = !/\/[^:*]/.test(routePath(c))
  const mayBeStray = isFromProgram && !isWholeSite && !appHasRoute(c)
  await next()
  if (!mayBeStray) return
  const type = c.res.headers.get('content-type') ?? ''
  if (c.res.status === 404 ? type.includes('json') : !type.includes('html')) return
  // Otherwise Hono would copy the page's headers to the error.
  c.res = undefined
  c.res = noSuchRoute(c)
}

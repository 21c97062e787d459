import { invalid } from '@dueq/core/errors.ts'
import { checkFunction, checkOptions } from '@dueq/core/queue/arguments.ts'
import { type Context, Hono } from 'hono'
import { checkNamespace, type QueueNamespace } from '../remote/stub.ts'
import { checkEdgeName } from '../wire/names.ts'
import { readBody } from './body.ts'
import { identify } from './caller.ts'
import * as clientRoutes from './client-routes.ts'
import { isComebackByGet } from './comeback.ts'
import { errorResponse } from './error-response.ts'
import {
  noSuchRoute,
  ownParamsOf,
  refuseStrayPage,
  refuseUnknown,
  withOwnParams,
} from './mounting.ts'
import { openApiDocument } from './openapi.ts'
import type { QueueApiOptions } from './options.ts'
import { allowOrigins, toOrigins } from './origins.ts'
import { mayRedirect, serve } from './route.ts'
import { FLOW_ROUTES } from './routes/flow.ts'
import { JOB_ROUTES } from './routes/job.ts'
import { QUEUE_ROUTES } from './routes/queue.ts'
import type { QueueVisit, Visit } from './visit.ts'

const ROUTES = [...FLOW_ROUTES, ...JOB_ROUTES, ...QUEUE_ROUTES]

function namespaceIn<Env>(
  env: Env,
  { namespace = 'QUEUES' }: QueueApiOptions<Env>,
): QueueNamespace {
  if (typeof namespace === 'string' && !Object(env)[namespace]) {
    throw invalid(`The Worker has no binding ${namespace}. Bind QueueObject to that name.`)
  }
  const find = typeof namespace === 'string' ? () => Object(env)[namespace] : namespace
  const found: unknown = 'getByName' in find ? find : find(env)
  checkNamespace(found)
  return found
}

/** Hono reads a bad escape as it stands, which would give one queue two addresses. */
function checkEscapes(url: string): void {
  if (!url.includes('%')) return
  try {
    decodeURIComponent(new URL(url).pathname)
  } catch {
    throw invalid('The path has a % that does not begin an escape of UTF-8. Write % as %25.')
  }
}

/**
 * The HTTP API of the queues in one namespace, as a Hono app: export it as the Worker, or mount it
 * with `app.route(path, queueApi())`. It refuses everyone until it has a token or `authorize`.
 */
export function queueApi<Env extends object = object>(
  options: QueueApiOptions<Env> = {},
): Hono<{ Bindings: Env }> {
  checkOptions(options, ['namespace', 'token', 'authorize', 'cors'])
  if (options.authorize !== undefined) checkFunction(options.authorize, 'authorize')
  const origins = toOrigins(options.cors)
  const app = new Hono<{ Bindings: Env }>()

  const guarded = (answer: (visit: Visit) => Promise<Response>) => async (c: Context) => {
    const request = c.req.raw
    try {
      const caller = await identify(request, c.env, { ...options, origins })
      checkEscapes(request.url)
      const response = await answer({
        request,
        caller,
        params: ownParamsOf(c),
        readBody: (maxBytes) => readBody(c.req, maxBytes),
        namespace: namespaceIn(c.env, options),
      })
      if (!response.webSocket) response.headers.set('cache-control', 'no-store')
      return response
    } catch (error) {
      return errorResponse(error, request)
    }
  }
  const onQueue = (answer: (visit: QueueVisit) => Promise<Response>) =>
    guarded((visit) => {
      const { queue } = visit.params
      checkEdgeName(queue)
      return answer({ ...visit, queue })
    })
  const queuePath = (rest: string): string => withOwnParams(`/queues/:queue${rest}`)

  // Browsers do not apply CORS to sockets, and an upgrade's headers cannot be added to.
  app.get(queuePath('/socket'), onQueue(clientRoutes.socket))
  if (origins.length > 0) {
    const allow = allowOrigins(origins, options.authorize !== undefined)
    for (const path of ['/ping', '/openapi.json']) app.use(path, allow)
    // It copies each response. These are never cached, so a caller that is no page can do without.
    app.use('/queues/*', (c, next) => (c.req.raw.headers.has('origin') ? allow(c, next) : next()))
  }
  app.get('/ping', (c) => c.body(null, 204, { 'cache-control': 'no-store' }))
  app.get('/queues', guarded(clientRoutes.names))
  app.post(queuePath('/batch'), onQueue(clientRoutes.batch))
  app.get(queuePath('/watch'), onQueue(clientRoutes.watch))
  for (const route of ROUTES) {
    const handler = onQueue((visit) => serve(route, visit))
    app.on(route.method, queuePath(route.path), handler)
    if (!mayRedirect(route)) continue
    app.get(queuePath(route.path), (c, next) => (isComebackByGet(c.req.raw) ? handler(c) : next()))
  }
  app.get('/openapi.json', (c) => {
    const base = new URL('.', c.req.url).href.slice(0, -1)
    return Response.json(openApiDocument(ROUTES, base))
  })
  app.use('/queues/*', refuseUnknown)
  app.use('*', refuseStrayPage)
  app.notFound(noSuchRoute)
  return app
}

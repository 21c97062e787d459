import { invalid, QueueError } from '@dueq/core/errors.ts'
import { checkFunction, checkOptions } from '@dueq/core/queue/arguments.ts'
import { type Context, Hono } from 'hono'
import { cors } from 'hono/cors'
import { checkNamespace, type QueueNamespace } from '../remote/stub.ts'
import { checkEdgeName } from '../wire/names.ts'
import { identify } from './caller.ts'
import * as clientRoutes from './client-routes.ts'
import { errorResponse } from './error-response.ts'
import { openApiDocument } from './openapi.ts'
import type { QueueApiOptions } from './options.ts'
import { toOrigins } from './origins.ts'
import { serve } from './route.ts'
import { FLOW_ROUTES } from './routes/flow.ts'
import { JOB_ROUTES } from './routes/job.ts'
import { QUEUE_ROUTES } from './routes/queue.ts'
import type { QueueVisit, Visit } from './visit.ts'

const ROUTES = [...FLOW_ROUTES, ...JOB_ROUTES, ...QUEUE_ROUTES]
const PREFLIGHT_SECONDS = 86_400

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
    const params = c.req.param() as Record<string, string>
    try {
      const caller = await identify(request, c.env, { ...options, origins })
      checkEscapes(request.url)
      const response = await answer({
        request,
        caller,
        params,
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

  // Browsers do not apply CORS to sockets, and an upgrade's headers cannot be added to.
  app.get('/queues/:queue/socket', onQueue(clientRoutes.socket))
  if (origins.length > 0) {
    const origin = origins.includes('*') ? '*' : origins
    const allow = cors({ origin, maxAge: PREFLIGHT_SECONDS, exposeHeaders: ['retry-after'] })
    for (const path of ['/ping', '/openapi.json']) app.use(path, allow)
    // It copies each response. These are never cached, so a caller that is no page can do without.
    app.use('/queues/*', (c, next) => (c.req.raw.headers.has('origin') ? allow(c, next) : next()))
  }
  app.get('/ping', (c) => c.body(null, 204, { 'cache-control': 'no-store' }))
  app.get('/queues', guarded(clientRoutes.names))
  app.post('/queues/:queue/batch', onQueue(clientRoutes.batch))
  app.get('/queues/:queue/watch', onQueue(clientRoutes.watch))
  for (const route of ROUTES) {
    app.on(
      route.method,
      `/queues/:queue${route.path}`,
      onQueue((visit) => serve(route, visit)),
    )
  }
  app.get('/openapi.json', (c) => {
    const base = new URL('.', c.req.url).href.slice(0, -1)
    return Response.json(openApiDocument(ROUTES, base))
  })
  app.notFound(({ req }) => {
    const message = `There is no such ${req.method} route. GET /openapi.json lists them, with their methods.`
    return errorResponse(new QueueError('INVALID_ARGUMENT', message), req.raw, 404)
  })
  return app
}

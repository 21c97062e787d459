// An app of a user's own, with the API mounted among its middleware, routes and pages.
import { queueApi } from 'dueq/edge'
import { Hono } from 'hono'
import { cors } from 'hono/cors'
import { secureHeaders } from 'hono/secure-headers'

const reading = (read) => async (c, next) => {
  if (c.req.method === 'POST') await read(c.req).catch(() => {})
  await next()
}
const signedIn = ({ req, text }, next) =>
  req.header('authorization') ? next() : text('Sign in', 401)

export const site = new Hono()
  .use(secureHeaders())
  .use(
    '/site/text/*',
    reading((req) => req.text()),
  )
  .use(
    '/site/json/*',
    reading((req) => req.json()),
  )
  .use(
    '/site/form/*',
    reading((req) => req.parseBody()),
  )
  .use(
    '/site/raw/*',
    reading((req) => req.raw.text()),
  )
  .use('/site/private/*', cors(), signedIn)
  .route('/site/t/:tenant', queueApi())
  .route('/site/org/:id', queueApi())
  .route('/site/all/:queue/:key/:schedule', queueApi())
  .route('/site/text', queueApi())
  .route('/site/json', queueApi())
  .route('/site/form', queueApi())
  .route('/site/raw', queueApi())
  .route('/site/private', queueApi())
  .route('/', new Hono().basePath('/site/queues').route('/v1', queueApi()))
  .post('/site/t/:tenant/queues/:name/audit', (c) => c.html(`audit of ${c.req.param('name')}`))
  .post('/site/t/:tenant/form', (c) => c.html('thanks'))
  .all('*', (c) => (c.req.path.endsWith('/proxied') ? c.json('proxied') : c.html('<p>The app')))

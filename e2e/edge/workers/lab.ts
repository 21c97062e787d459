// A Worker with the API in several guises, and ways for a test to reach inside.
import { listQueues, openQueue, queueApi } from 'dueq/edge'
import { Hono } from 'hono'
import { failing, tries } from './failing.ts'
import { site } from './site.ts'

export { Broken } from './failing.ts'
export { Bulk, Mistyped, Probed, Runner, Small } from './objects.ts'

/** Ann may do anything to her own queues. A cookie says who is calling as well as a token does. */
function authorize(request: Request, queue: string) {
  const credential = request.headers.get('authorization') ?? request.headers.get('cookie') ?? ''
  if (credential.includes('explosive')) throw new Error(`could not verify ${credential}`)
  return /\bann-\d+$/.test(credential) && queue.startsWith('ann/') && { subject: 'ann' }
}

/** The origins of a test's pages are not known until it runs. */
function withCors({ req, env }) {
  const cors = req
    .param('ports')
    .split(',')
    .map((port) => (port === 'any' ? '*' : `http://127.0.0.1:${port}`))
  return new Hono().route('/cors/:ports', queueApi({ authorize, cors })).fetch(req.raw, env)
}

export default new Hono()
  .post('/probe', async ({ env, req, json }) => {
    const [binding, name, method, ...args] = await req.json()
    return env[binding]
      .getByName(name)
      [method](...args)
      .then(
        (value) => json({ value }),
        (error) => json({ error: { message: error.message } }),
      )
  })
  .post('/rpc', async ({ env, req, json }) => {
    const [binding, name, method, ...args] = await req.json()
    const namespace = binding === 'FAILING' ? failing(env) : env[binding]
    try {
      if (method === 'listQueues')
        return json({ value: await listQueues({ namespace, prefix: name }) })
      return json({ value: await openQueue(name, { namespace })[method](...args) })
    } catch ({ code, message }) {
      return json({ error: { code, message } })
    }
  })
  .post('/tries', async ({ req, json }) => json({ value: tries[(await req.json())[0]] }))
  .all('/site/*', ({ req, env }) => site.fetch(req.raw, env))
  .all('/cors/:ports/*', withCors)
  .route('/runner', queueApi({ namespace: 'RUNNERS' }))
  .route('/bulk', queueApi({ namespace: (env) => env.BULK }))
  .route('/mistyped', queueApi({ namespace: 'MISTYPED' }))
  .route('/small', queueApi({ namespace: 'SMALL' }))
  .route('/failing', queueApi({ namespace: failing }))
  .route('/broken', queueApi({ namespace: 'BROKEN' }))
  .route('/unbound', queueApi({ namespace: 'MISSING' }))
  .route('/closed', queueApi({ token: () => undefined }))
  .route('/asked', queueApi({ authorize, cors: 'HTTPS://App.Example/' }))
  .route('/tokens', queueApi({ cors: 'http://127.0.0.1:1' }))
  .route('/anyone', queueApi({ authorize: () => true, cors: '*' }))
  .route('/', queueApi())
  .all('/app/*', ({ html }) => html('<p>The app'))

// A Worker that serves the queue API, and runs the suites that must be run from inside.
// Its objects are held to production's rules.
import { DurableObject } from 'cloudflare:workers'
import { SqlStore } from '@dueq/edge/object/sql-store.ts'
import { listQueues, openQueue, QueueObject, queueApi } from 'dueq/edge'
import { storeCases } from 'dueq/testing'
import { Hono } from 'hono'
import { type Backend, EDGE_SIZES } from '../../packages/core/conformance/backend.ts'
import { resultOf, runSuite } from '../../packages/core/conformance/run.ts'
import { strict, strictWorker } from '../edge/strict/strict.ts'

export const EvictableQueue = strict(QueueObject)

class Stores extends DurableObject {
  run(at: number) {
    const { name, run } = storeCases[at]
    const open = () => new SqlStore(this.ctx.storage, { maxBytes: () => Infinity })
    return resultOf(name, () => run(open, { exclusive: true, largestBytes: EDGE_SIZES.callBytes }))
  }
}

export const StoreBench = strict(Stores)

/** The call that ends an object fails with it. Any other outcome means that it lives on. */
async function evict(namespace, name: string): Promise<void> {
  const outcome = await namespace.getByName(name).evict().catch(String)
  if (!outcome?.includes('evicted')) throw new Error(`The object was not evicted: ${outcome}`)
}

const app = new Hono()
  .post('/evict', async ({ env, req, body }) => {
    await evict(env.QUEUES, await req.json())
    return body(null, 204)
  })
  .post('/suite/store', async ({ env, json }) => {
    const results = storeCases.map((_, at) => env.STORES.getByName(`${at}`).run(at))
    return json(await Promise.all(results))
  })
  .post('/suite/queue', async ({ env: { QUEUES: namespace }, req, json }) => {
    const backend: Backend = {
      ...EDGE_SIZES,
      transports: ['rpc'],
      open: (name, options) => openQueue(name, { ...options, namespace }),
      evict: (name) => evict(namespace, name),
      listQueues: (prefix) => listQueues({ namespace, prefix }),
    }
    return json(await runSuite(backend, await req.json()))
  })
  .route('/', queueApi())

export default strictWorker(app)

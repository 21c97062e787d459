// Objects that fail, for real or as only Cloudflare's own can.
import { QueueObject } from 'dueq/edge'

/** How often each queue's object was started or called. */
export const tries: Record<string, number> = {}
const count = (name: string) => (tries[name] = (tries[name] ?? 0) + 1)

export class Broken extends QueueObject {
  constructor(ctx, env) {
    super(ctx, env)
    count(ctx.id.name)
    throw new Error('STRIPE_KEY is not set')
  }
}

const ERRORS = {
  overloaded: { message: 'Durable Object is overloaded.', overloaded: true },
  memory: { message: 'The isolate exceeded its memory limit.', overloaded: true, retryable: true },
  deploy: { message: 'Reset because its code was updated.', retryable: true },
  internal: { message: 'internal error' },
}

/** For a queue named `KIND TIMES …`, the first TIMES calls throw that kind of error. */
export const failing = (env) => ({
  getByName: (name: string) => ({
    async dueqCall(...args) {
      const [kind, times] = name.split(' ')
      if (count(name) <= Number(times)) throw Object.assign(new Error(), ERRORS[kind])
      return env.QUEUES.getByName(name).dueqCall(...args)
    },
  }),
})

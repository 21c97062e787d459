// The routes of a Worker whose objects are strict: any method of any object, and the API of each.
import { queueApi } from 'dueq/edge'
import { Hono } from 'hono'
import { strictWorker } from '../strict/strict.ts'
import { overloads } from '../strict/subrequests.ts'

/** What the objects have done. It outlives an eviction, and reading it starts no object. */
const logs: Record<string, unknown[]> = {}
const names = new Map<string, string>()
/** Switches that tests set, by the object's name. */
export const flags: Record<string, unknown> = {}

/** An object that an alarm woke may not have been told its name. */
export function nameOf({ id }): string {
  if (id.name) names.set(`${id}`, id.name)
  return names.get(`${id}`)
}

export function note(ctx, line: unknown) {
  logs[nameOf(ctx)] ??= []
  logs[nameOf(ctx)].push(line)
}

export const sleep = (ms: number) => new Promise((resolve) => setTimeout(resolve, ms))

const answer = (work) => async (context) => {
  try {
    return context.json({ value: await work(context.env, ...(await context.req.json())) })
  } catch ({ code, message }) {
    return context.json({ error: { code, message } })
  }
}

export const probes = strictWorker(
  new Hono()
    .post(
      '/probe',
      answer((env, binding, name, method, ...args) =>
        env[binding].getByName(name)[method](...args),
      ),
    )
    .post(
      '/log',
      answer((_, name) => logs[name] ?? []),
    )
    .post(
      '/flag',
      answer((_, name, value) => Object.assign(flags, { [name]: value })[name]),
    )
    .post(
      '/overload',
      answer((_, name, calls) => void overloads.set(name, calls)),
    )
    .all('/:binding/*', ({ env, req }) => {
      const binding = req.param('binding')
      return new Hono().route(`/${binding}`, queueApi({ namespace: binding })).fetch(req.raw, env)
    }),
)

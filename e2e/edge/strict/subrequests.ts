import { afterIo, EVICTED, lives } from './scope.ts'

/** On the Free plan (/workers/platform/limits/#subrequests). */
const LIMITS = { external: 50, internal: 1000 }
/** A request may pass through 16 Workers (/workers/observability/errors/#loop-limit). */
const MAX_DEPTH = 16

// workerd's source has no text for these errors. They are as users report them from production.
const TOO_MANY = 'Too many subrequests by single Worker invocation.'
const TOO_DEEP =
  'Subrequest depth limit exceeded. This request recursed through Workers too many times.'

/** Throws as io/limit-enforcer.h's newSubrequest does. Returns the depth of the new request. */
function count(kind: keyof typeof LIMITS): number {
  const life = lives.getStore()
  if (!life) return 1
  if (++life.subrequests[kind] > LIMITS[kind]) throw new Error(TOO_MANY)
  if (life.depth >= MAX_DEPTH) throw new Error(TOO_DEEP)
  return life.depth + 1
}

export function limitFetch() {
  const realFetch = fetch
  globalThis.fetch = async (...args) => {
    count('external')
    return afterIo(realFetch(...args))
  }
}

/** How many more calls to the object of each name are turned away. */
export const overloads = new Map<string, number>()

/**
 * A transient failure is `retryable`, a call that is turned away is `overloaded`, and an exception
 * breaks its stub (/durable-objects/best-practices/error-handling/).
 */
function strictStub(stub, name: string) {
  let broken: unknown
  const call = async (method: string, args: unknown[]) => {
    const depth = count('internal')
    if (broken) throw broken
    try {
      if (overloads.get(name)) {
        overloads.set(name, overloads.get(name) - 1)
        throw Object.assign(new Error('Durable Object is overloaded.'), { overloaded: true })
      }
      return await afterIo(
        method === 'fetch' ? stub.fetch(...args) : stub.callAtDepth(depth, method, args),
      )
    } catch (error) {
      if (error.message.includes(EVICTED)) error.retryable = true
      broken = error
      throw error
    }
  }
  return new Proxy(
    {},
    {
      get: (_, method: string) => (method === 'then' ? undefined : (...args) => call(method, args)),
    },
  )
}

const limited = new WeakSet()

/** Applies the rules to each Durable Object binding. All of their classes must be strict. */
export function limitBindings(env) {
  for (const namespace of Object.values(env)) {
    if (!namespace.getByName || limited.has(namespace)) continue
    limited.add(namespace)
    const getByName = namespace.getByName.bind(namespace)
    namespace.getByName = (name: string) => strictStub(getByName(name), name)
  }
  return env
}

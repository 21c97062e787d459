import type { Queue } from '../api/queue.ts'
import { inQueue, messageOf, QueueError } from '../errors.ts'
import type { OperationOf } from '../protocol/operations.ts'
import { refuseExtra } from '../queue/arguments.ts'
import { linkOf } from '../queue/create.ts'
import { toItem } from '../queue/decoding.ts'
import { type OptionsFor, pushOperation } from '../queue/pushing.ts'
import { describeIssues } from './shape.ts'
import type { JobDefinition, JobOptions, JobQueue, Jobs, JobTypes } from './types.ts'

/** Ties some definitions to a queue. */
export function jobQueue(
  queue: Queue,
  known: Map<string, JobDefinition>,
  { names, handle }: Omit<Jobs<JobTypes>, 'on'>,
): JobQueue<JobTypes> {
  const link = linkOf(queue)
  const refusal = (message: string, cause?: unknown): QueueError =>
    new QueueError('INVALID_ARGUMENT', message, { queue: queue.name, cause })

  function definitionOf(name: string): JobDefinition {
    const definition = known.get(name)
    if (definition) return definition
    throw refusal(`Unknown job "${String(name)}". The jobs are: ${[...known.keys()].join(', ')}.`)
  }

  /** Checks the snapshot, which is what a handler will get, whatever becomes of the original. */
  async function check(name: string, push: OperationOf<'push'>): Promise<OperationOf<'push'>> {
    const { schema } = definitionOf(name)
    for (const [at, payload] of push.items.entries()) {
      const field = push.items.length > 1 ? `items[${at}]` : 'item'
      const { issues } = await (async () =>
        schema['~standard'].validate(toItem(link, payload)))().catch((cause) => {
        throw refusal(`The schema of "${name}" threw on ${field}: ${messageOf(cause)}`, cause)
      })
      if (issues) throw refusal(describeIssues(name, field, issues), issues)
    }
    return push
  }

  async function pushMany(
    name: string,
    items: Iterable<unknown>,
    options?: OptionsFor<unknown>,
    ...extra: unknown[]
  ) {
    definitionOf(name)
    try {
      refuseExtra(extra)
      const push = Promise.resolve(pushOperation(link, items, options))
      // The call is made now, so it keeps its turn while a schema takes its time.
      return await link.connection.call<'push'>(
        push.then((ready) => check(name, named(ready, name))),
      )
    } catch (error) {
      throw inQueue(error, queue.name)
    }
  }

  async function push(
    name: string,
    item: unknown,
    options?: JobOptions,
    ...extra: unknown[]
  ): Promise<string> {
    if (typeof options === 'function') throw refusal('Options must be an object.')
    return (await pushMany(name, [item], options, ...extra))[0] as string
  }

  const callOf =
    (name: string) =>
    (...given: [unknown, JobOptions?]) =>
      push(name, ...given)
  return {
    call: Object.fromEntries([...known.keys()].map((name) => [name, callOf(name)])),
    push,
    pushMany,
    async result(name, ...given) {
      definitionOf(name)
      return queue.result(...given)
    },
    work(options = {}, ...extra: unknown[]) {
      refuseExtra(extra)
      const wanted = options.names ?? names
      if (!Array.isArray(wanted)) throw refusal('names must be an array.')
      if (wanted.length === 0) throw refusal('There is no job to run. Give one a handler.')
      for (const name of wanted) {
        if (!definitionOf(name).handler) throw refusal(`The job "${name}" has no handler.`)
      }
      return queue.work(handle, { ...options, names: wanted })
    },
  }
}

function named(push: OperationOf<'push'>, name: string): OperationOf<'push'> {
  if (push.each) return { ...push, each: push.each.map((options) => ({ ...options, name })) }
  return { ...push, options: { ...push.options, name } }
}

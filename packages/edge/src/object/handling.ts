import type { Job } from '@dueq/core/api/job.ts'
import type { WorkOptions } from '@dueq/core/api/options.ts'
import type { Consumer, Queue, RunningJob } from '@dueq/core/api/queue.ts'
import type { Outlook } from '@dueq/core/engine/engine.ts'
import { invalid, messageOf, QueueError } from '@dueq/core/errors.ts'
import { checkCount, checkOptions, toWaitMs } from '@dueq/core/queue/arguments.ts'
import { linkOf } from '@dueq/core/queue/create.ts'
import { toJobs } from '@dueq/core/queue/decoding.ts'
import { runMany } from '@dueq/core/queue/runners.ts'
import { systemClock } from '@dueq/core/time/clock.ts'
import { toMilliseconds } from '@dueq/core/time/duration.ts'
import type { Admission } from './admission.ts'
import type { Task } from './chore.ts'

/** A handler that hangs would otherwise keep its job, and its object awake, for ever. */
const DEFAULT_TIMEOUT = '15 minutes'
const DEFAULT_BATCH_SIZE = 100
const FAILURES_PER_COMMIT = 100

/** How an object runs its handler: as `work` does, but `timeout` defaults to 15 minutes. */
export interface ObjectWorkOptions extends Omit<WorkOptions, 'limit' | 'untilEmpty' | 'signal'> {
  /** The most jobs in one call of `handleMany`. Default 100. */
  batchSize?: number
}

/** What a subclass of `QueueObject` may define, or `attachQueue` be given. */
export interface Handlers<T> {
  workOptions: ObjectWorkOptions
  handle?(item: T, job: RunningJob<T>): unknown
  handleMany?(items: T[], jobs: RunningJob<T>[]): unknown
  onFailed?(job: Job<T>): unknown
}

/** What the tasks that call a subclass's handlers need of their object. */
interface TaskContext<T> {
  handlers: Handlers<T>
  admission: Admission
  queue(): Queue<T>
  /** As of the last commit. */
  outlook(): Outlook | undefined
}

export function checkHandlers<T>({ workOptions, handle, handleMany }: Handlers<T>): void {
  if (handle && handleMany) throw invalid('It has both handle and handleMany. Remove one.')
  const known = ['concurrency', 'timeout', 'lease', 'names', 'onError', 'batchSize'] as const
  const { concurrency, batchSize, timeout, lease } = checkOptions(workOptions, known)
  checkCount(concurrency ?? 1, 'concurrency')
  checkCount(batchSize ?? 1, 'batchSize')
  toWaitMs(timeout ?? 1, 'timeout')
  toMilliseconds(lease ?? 1, 'lease')
}

/** A mistake in a subclass would leave every job waiting, so its callers must hear of it. */
export function faultIn<T>(handlers: Handlers<T>): QueueError | undefined {
  try {
    checkHandlers(handlers)
    return undefined
  } catch (cause) {
    const message = `The QueueObject cannot run jobs until its class is corrected. ${messageOf(cause)}`
    return new QueueError('UNAVAILABLE', message, { cause })
  }
}

function startConsumer<T>({ handlers, admission, queue }: TaskContext<T>): Consumer {
  const fault = faultIn(handlers)
  if (fault) throw fault
  const {
    batchSize = DEFAULT_BATCH_SIZE,
    timeout = DEFAULT_TIMEOUT,
    ...rest
  } = handlers.workOptions
  const options = { ...rest, timeout, untilEmpty: true }
  const admitted = async <Result>(jobs: RunningJob<T>[], run: () => Result): Promise<Result> => {
    try {
      return await run()
    } catch (error) {
      throw admission.excuse(error)
    } finally {
      admission.onReturn(jobs)
    }
  }
  if (!handlers.handleMany) {
    return queue().work((item, job) => admitted([job], () => handlers.handle?.(item, job)), options)
  }
  const judge = runMany(handlers.handleMany.bind(handlers))
  const handleMany = async (_: T[], jobs: RunningJob<T>[]): Promise<unknown[]> =>
    (await admitted(jobs, () => judge(jobs))).map((verdict) =>
      'error' in verdict
        ? { status: 'rejected', reason: admission.excuse(verdict.error) }
        : verdict.result,
    )
  return queue().workMany(batchSize, handleMany, options)
}

/** Runs `handle` or `handleMany` until no job is due. */
export function jobsTask<T>(context: TaskContext<T>): Task {
  const { handlers, admission, outlook } = context
  return {
    isNeeded() {
      const { available = [], saturated } = outlook() ?? {}
      const { names = available } = handlers.workOptions
      return !saturated && names.some((name) => available.includes(name))
    },
    run: () => startConsumer(context).done.finally(() => admission.onIdle()),
  }
}

/** Tells `onFailed` of each failure in order. One on which it throws goes to the back of the line. */
export function failuresTask<T>({ handlers, queue, outlook }: TaskContext<T>): Task {
  return {
    isNeeded: () => outlook()?.hasFailures === true,
    async run() {
      const link = linkOf(queue())
      const page = await link.connection.call({ op: 'failures', count: FAILURES_PER_COMMIT })
      const errors = new Map<number, unknown>()
      for (const [at, job] of toJobs<T>(link, page).entries()) {
        await tellOfFailure(handlers, job).catch((error) => errors.set(at, error))
      }
      const { through } = page
      const again = [...errors.keys()]
      if (through) await link.connection.call({ op: 'confirmFailures', through, again })
      // The chore reports it, and rests before the next round.
      if (errors.size > 0) throw errors.values().next().value
    },
  }
}

async function tellOfFailure<T>(handlers: Handlers<T>, job: Job<T>): Promise<void> {
  const timeoutMs = toWaitMs(handlers.workOptions.timeout ?? DEFAULT_TIMEOUT, 'timeout')
  let cancelTimer: (() => void) | undefined
  await new Promise((resolve, reject) => {
    const timeUp = (): void => reject(new QueueError('TIMEOUT', `onFailed hung on job ${job.id}.`))
    cancelTimer = systemClock.setTimer(timeUp, timeoutMs)
    Promise.resolve(handlers.onFailed?.(job)).then(resolve, reject)
  }).finally(() => cancelTimer?.())
}

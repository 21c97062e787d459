import { messageOf } from '@dueq/core/errors.ts'
import { exitCodeFor, Interruption } from './failure.ts'

const STOP_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP', 'SIGQUIT'] as const
/**
 * Signals this close together are one request. A Ctrl-C reaches both this process and npx, which
 * passes its own on.
 */
const REPEAT_MS = 1000
/** How long an interrupted command may take to clean up, as it may wait for a server that is down. */
const CLEANUP_MS = 5000

type Listener = (signal: NodeJS.Signals) => void

let listener: Listener = dieBy
let lastHeardAt = -Infinity

function hear(signal: NodeJS.Signals): void {
  if (performance.now() - lastHeardAt < REPEAT_MS) return
  lastHeardAt = performance.now()
  listener(signal)
}

/** Acts as if this signal had come, unless one already has. */
export function requestStop(signal: NodeJS.Signals): void {
  if (lastHeardAt === -Infinity) hear(signal)
}

/** While `run` runs, a request to stop calls `onStop` and does not end the process. */
export async function withStopListener<T>(onStop: Listener, run: () => Promise<T>): Promise<T> {
  listener = onStop
  // These stay afterwards, since the repeat of a signal may come after `run` has ended.
  for (const signal of STOP_SIGNALS) process.off(signal, hear).on(signal, hear)
  try {
    return await run()
  } finally {
    listener = dieBy
  }
}

/** A request to stop aborts the signal of `run`, which then has a short time to clean up. */
export async function interruptible<T>(run: (signal: AbortSignal) => Promise<T>): Promise<T> {
  const controller = new AbortController()
  let interruption: Interruption | undefined
  const interrupt = (signal: NodeJS.Signals): void => {
    if (interruption) dieBy(signal)
    interruption = new Interruption(signal)
    controller.abort(interruption)
    setTimeout(dieBy, CLEANUP_MS, signal).unref()
  }
  try {
    return await withStopListener(interrupt, () => run(controller.signal))
  } catch (error) {
    throw interruption ? new Interruption(interruption.signal, messageOf(error)) : error
  }
}

/** Rejects when `signal` aborts, and leaves `work` to itself. */
export function unlessAborted<T>(work: Promise<T>, signal: AbortSignal): Promise<T> {
  return new Promise((resolve, reject) => {
    const onAbort = (): void => reject(signal.reason)
    if (signal.aborted) onAbort()
    signal.addEventListener('abort', onAbort)
    work.then(resolve, reject).finally(() => signal.removeEventListener('abort', onAbort))
  })
}

/**
 * Ends this process by the signal itself. A shell stops a script or a loop only for that, and an
 * ordinary exit would wait for a write that is blocked.
 */
export function dieBy(signal: NodeJS.Signals): never {
  process.off(signal, hear)
  // Windows cannot send these signals, and the first process of a container ignores its own.
  if (process.platform !== 'win32') process.kill(process.pid, signal)
  process.exit(exitCodeFor(signal))
}

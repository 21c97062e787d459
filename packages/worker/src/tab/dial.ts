import { invalid, messageOf, QueueError } from '@dueq/core/errors.ts'
import { PROTOCOL_VERSION } from '@dueq/core/protocol/messages.ts'
import { randomId, systemRandom } from '@dueq/core/random.ts'
import { setDeadline } from '@dueq/idb/deadline.ts'
import { hasLocks, holdLock, whenFree } from '@dueq/idb/locks.ts'
import { wrap } from 'comlink'
import { KNOCK, type Service, type WorkerService } from '../protocol.ts'
import { inPlace } from './in-place.ts'
import { type Dialer, Line } from './line.ts'

type StartWorker = () => SharedWorker

/** A worker that died while starting says nothing, so a silent one is started once more. */
const GREETING_DEADLINES_MS = [4000, 8000]

const inThisThread = inPlace(loadHost)
const workerDialers = new WeakMap<StartWorker, Dialer>()

/** Bundlers find the script only if this is written out just so. */
function defaultWorker(): SharedWorker {
  return new SharedWorker(new URL('./worker.js', import.meta.url), {
    type: 'module',
    name: 'dueq-2' satisfies `dueq-${typeof PROTOCOL_VERSION}`,
  })
}

/** The way to the engine that the option `worker` asks for. The same option gives the same one. */
export function dialerFor(worker: unknown = defaultWorker): Dialer {
  if (worker === false) return inThisThread
  if (typeof worker !== 'function') {
    throw invalid('worker must be false, or a function such as () => new SharedWorker(url).')
  }
  const start = worker as StartWorker
  const dialer = workerDialers.get(start) ?? throughWorker(start)
  workerDialers.set(start, dialer)
  return dialer
}

/** Connects to the SharedWorker, or failing that to an engine in this thread. */
function throughWorker(start: StartWorker): Dialer {
  let hasWarned = false
  const warn = (cause: unknown): undefined => {
    if (hasWarned) return
    hasWarned = true
    console.warn(
      `dueq: the SharedWorker could not start (${messageOf(cause)}), so the engine runs in this ` +
        'tab. If your bundler leaves out its script, give openQueue the option worker.',
    )
  }
  return {
    kind: 'shared-worker',
    dial: async () => (await dialWorker(start).catch(warn)) ?? inThisThread.dial(),
  }
}

/** `undefined` where the platform allows no worker. Rejects if this one cannot be used. */
async function dialWorker(start: StartWorker): Promise<Line | undefined> {
  if (typeof SharedWorker === 'undefined' || typeof indexedDB === 'undefined') return undefined
  // Without locks nobody would notice the worker's death. An app's own may have other work to do.
  if (!hasLocks()) return void (start === defaultWorker || start())
  for (const deadlineMs of GREETING_DEADLINES_MS) {
    const line = await greet(start, deadlineMs)
    if (line) return line
  }
  throw new Error("it did not answer: its script must import 'dueq/worker'")
}

/** `undefined` if the worker stays silent. Rejects if it cannot be used. */
async function greet(start: StartWorker, deadlineMs: number): Promise<Line | undefined> {
  const tabLock = `dueq-tab:${randomId(systemRandom)}`
  const release = await holdLock(tabLock)
  const { port1, port2 } = new MessageChannel()
  const service = wrap(port1) as unknown as WorkerService
  const ending = new AbortController()
  const line = new Line('shared-worker', service, () => {
    ending.abort()
    release()
  })
  let cancel: (() => void) | undefined
  let workerLock: string | undefined
  try {
    workerLock = await new Promise<string | undefined>((resolve, reject) => {
      const worker = start()
      worker.addEventListener('error', () => reject(new Error('its script did not load')))
      worker.port.postMessage(KNOCK, [port2])
      cancel = setDeadline(() => resolve(undefined), deadlineMs)
      service.greet(tabLock).then((answer) => {
        if (answer.protocol === PROTOCOL_VERSION) resolve(answer.workerLock)
        else reject(new Error('it is from another release'))
      }, reject)
    })
  } finally {
    cancel?.()
    if (workerLock) whenFree(workerLock, () => line.break(), ending.signal)
    else line.break()
  }
  return workerLock ? line : undefined
}

async function loadHost(): Promise<() => Service> {
  try {
    return (await import('../host/install.ts')).installHost()
  } catch (cause) {
    const advice =
      'registration' in globalThis
        ? "In a service worker, import openQueue from 'dueq/service-worker'."
        : 'Reload the page: the site has been updated, or is offline with a script not cached.'
    const message = `The queue's engine could not be loaded. ${advice} (${messageOf(cause)})`
    throw new QueueError('UNAVAILABLE', message, { cause })
  }
}

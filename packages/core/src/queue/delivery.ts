import { fromWireError, hasCode, messageOf, QueueError } from '../errors.ts'
import type { Answer, Batch, Reply } from '../protocol/messages.ts'
import type { Transport } from '../protocol/transport.ts'
import { setAwakeTimer } from '../time/awake-timer.ts'
import { type Clock, sleep } from '../time/clock.ts'

/** For how long a batch that may have arrived is sent again. Its receipt lasts much longer. */
const RESEND_WINDOW_MS = 2 * 60_000
/** For how long a batch that surely has not arrived is tried again. */
const UNAVAILABLE_WINDOW_MS = 2000
/** Each attempt that times out gives the next this much longer, in case the line is just slow. */
const TIMEOUT_STEP_MS = 20_000
const SLOWEST_UPLOAD_BYTES_PER_MS = 60
const FIRST_PAUSE_MS = 20
const LONGEST_PAUSE_MS = 2000

export interface Route {
  name: string
  transport: Transport
  clock: Clock
  /** Awaited just before a batch leaves under fresh credentials. A throw stops it. */
  confirm?(): Promise<void>
}

class NoReply extends Error {}

function attempt(route: Route, batch: Batch, timeoutMs: number): Promise<Reply> {
  const { transport, clock, confirm } = route
  // An engine in this thread always answers, and a test's clock may leap while it works.
  if (transport.kind === 'direct') return transport.send(batch, () => {})
  return new Promise((resolve, reject) => {
    let cleanUp: (() => void) | undefined
    const onGiveUp = (given: () => void): void => {
      cleanUp = given
    }
    const reply = transport.send(batch, onGiveUp, confirm)
    const giveUp = (): void => {
      reject(new NoReply(`no reply came within ${Math.round(timeoutMs / 1000)} seconds`))
      cleanUp?.()
    }
    // A page that thaws may find the reply waiting.
    const cancel = setAwakeTimer(clock, giveUp, timeoutMs)
    reply.then(resolve, reject).finally(cancel)
  })
}

/** Sends a batch until it is answered. Rejects with a `QueueError` that says what is known. */
export async function deliver(route: Route, batch: Batch, bytes: number): Promise<Answer> {
  const { name, clock } = route
  const startedAt = clock.now()
  let waitedMs = 0
  let timeoutMs = TIMEOUT_STEP_MS + bytes / SLOWEST_UPLOAD_BYTES_PER_MS
  let mayHaveArrived = false
  for (let pauseMs = FIRST_PAUSE_MS; ; pauseMs = Math.min(2 * pauseMs, LONGEST_PAUSE_MS)) {
    let error: unknown
    try {
      const copy: Batch = mayHaveArrived ? { ...batch, resent: true } : batch
      const reply = await attempt(route, copy, timeoutMs)
      if (!reply.error) return reply
      error = fromWireError(reply.error, name)
    } catch (caught) {
      error = caught
    }
    if (error instanceof NoReply) {
      waitedMs += timeoutMs
      timeoutMs += TIMEOUT_STEP_MS
    }
    mayHaveArrived ||= !(error instanceof QueueError) || error.code === 'OUTCOME_UNKNOWN'
    if (hasCode(error, 'CLOSED')) throw error
    if (!mayHaveArrived && !hasCode(error, 'UNAVAILABLE')) throw error

    const isFinal =
      batch.number === undefined ||
      Object(error).retryable === false ||
      hasCode(error, 'UNAUTHORIZED', 'NEWER_FORMAT', 'INVALID_ARGUMENT', 'TOO_LARGE')
    if (!isFinal) await sleep(clock, pauseMs)
    waitedMs += pauseMs
    // Checked after the pause: a device that slept may have outlived its receipt.
    const elapsedMs = Math.max(waitedMs, clock.now() - startedAt)
    // A tab that cannot load its engine, as after a deploy, has to be reloaded. Waiting is no use.
    const hasNoEngine = route.transport.kind === 'shared-worker' && hasCode(error, 'UNAVAILABLE')
    const windowMs = mayHaveArrived && !hasNoEngine ? RESEND_WINDOW_MS : UNAVAILABLE_WINDOW_MS
    if (!isFinal && elapsedMs < windowMs) continue
    if (!mayHaveArrived) throw error
    throw new QueueError(
      'OUTCOME_UNKNOWN',
      `The call may or may not have taken effect: ${messageOf(error)}`,
      { queue: name, cause: error },
    )
  }
}

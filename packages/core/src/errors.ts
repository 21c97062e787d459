/** What went wrong, in a form that a program can act on. The same on every backend. */
export type ErrorCode =
  /** An argument or option is wrong. Nothing was stored. */
  | 'INVALID_ARGUMENT'
  /** A stated limit was passed. Nothing was stored. */
  | 'TOO_LARGE'
  /** The lease expired, was settled, or its job was removed. Nothing changed. */
  | 'LEASE_LOST'
  /** The queue holds `maxLength` jobs. */
  | 'QUEUE_FULL'
  /** There is no room for more. The queue can still be drained and cleared. */
  | 'STORAGE_FULL'
  /** Storage failed or holds a damaged record. The call had no effect. */
  | 'STORAGE'
  /** The queue could not be reached. The call had no effect. */
  | 'UNAVAILABLE'
  /** No reply came. The call may or may not have taken effect. */
  | 'OUTCOME_UNKNOWN'
  | 'NOT_FOUND'
  | 'UNAUTHORIZED'
  /** The data or the message comes from a newer dueq, and was left untouched. */
  | 'NEWER_FORMAT'
  /** This `Queue` was closed, or the queue was destroyed. */
  | 'CLOSED'
  /** The job that `result` waited for failed for good. `cause` is its error. */
  | 'JOB_FAILED'
  /** The job was cancelled. */
  | 'CANCELLED'
  /** A handler or a wait for a result ran out of time. */
  | 'TIMEOUT'
  /** A bug in dueq. `cause` has its stack. The call had no effect. */
  | 'INTERNAL'

/** Every error that dueq raises. */
export class QueueError extends Error {
  override readonly name = 'QueueError'
  readonly code: ErrorCode
  /** The name of the queue, where one is involved. */
  queue: string | undefined

  constructor(code: ErrorCode, message: string, options: { queue?: string; cause?: unknown } = {}) {
    super(message, options)
    this.code = code
    this.queue = options.queue
  }
}

/** A `QueueError` as plain data, since neither comlink nor RPC keeps an error's class. */
export interface WireError {
  code: ErrorCode
  message: string
  cause?: { name: string; message: string; stack?: string }
}

/** The name of the `cause` of a `LEASE_LOST` whose job was cancelled. */
export const CANCELLATION = 'Cancelled'

export function invalid(message: string): QueueError {
  return new QueueError('INVALID_ARGUMENT', message)
}

/** Names the queue in an error that was raised without knowing it. */
export function inQueue(error: unknown, queue: string): unknown {
  if (error instanceof QueueError) error.queue ??= queue
  return error
}

/** Starts `call` at once, so that calls keep their order, and names the queue in its errors. */
export async function runInQueue<T>(queue: string, call: () => Promise<T>): Promise<T> {
  try {
    return await call()
  } catch (error) {
    throw inQueue(error, queue)
  }
}

export function hasCode(error: unknown, ...codes: ErrorCode[]): error is QueueError {
  return error instanceof QueueError && codes.includes(error.code)
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error)
}

/** A store's faults are `QueueError`s by the time they get here, so any other error is a bug. */
export function toQueueError(error: unknown): QueueError {
  if (error instanceof QueueError) return error
  const message = `This is a bug in dueq. Please report it with its cause: ${messageOf(error)}`
  return new QueueError('INTERNAL', message, { cause: error })
}

/** Only a bug keeps its stack. */
export function toWireError(error: unknown): WireError {
  const { code, message, cause } = toQueueError(error)
  if (!(cause instanceof Error)) return { code, message }
  const stack = code === 'INTERNAL' && { stack: cause.stack }
  return { code, message, cause: { name: cause.name, message: cause.message, ...stack } }
}

export function fromWireError({ code, message, cause }: WireError, queue: string): QueueError {
  if (!cause) return new QueueError(code, message, { queue })
  return new QueueError(code, message, { queue, cause: Object.assign(new Error(), cause) })
}

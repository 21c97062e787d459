import { constants } from 'node:os'
import { type ErrorCode, QueueError } from '@dueq/core/errors.ts'

export const EXIT = {
  failed: 1,
  usage: 2,
  nothing: 3,
  unauthorized: 4,
  unreachable: 5,
  // As shells have them.
  cannotRun: 126,
  commandNotFound: 127,
} as const

const EXIT_BY_CODE: Partial<Record<ErrorCode, number>> = {
  INVALID_ARGUMENT: EXIT.usage,
  TOO_LARGE: EXIT.usage,
  NOT_FOUND: EXIT.nothing,
  UNAUTHORIZED: EXIT.unauthorized,
  UNAVAILABLE: EXIT.unreachable,
}

/** Ends the command with a message and an exit code. */
export class Failure extends Error {
  readonly exitCode: number

  constructor(exitCode: number, message: string) {
    super(message)
    this.exitCode = exitCode
  }
}

/** Ends the command with a message, and then by the signal that cut it short. */
export class Interruption extends Failure {
  readonly signal: NodeJS.Signals

  constructor(signal: NodeJS.Signals, message = 'Interrupted.') {
    super(exitCodeFor(signal), message)
    this.signal = signal
  }
}

export function misuse(message: string): Failure {
  return new Failure(EXIT.usage, message)
}

export function exitCodeFor(signal: NodeJS.Signals): number {
  return 128 + constants.signals[signal]
}

export function exitCodeOf(error: unknown): number {
  if (error instanceof Failure) return error.exitCode
  return (error instanceof QueueError && EXIT_BY_CODE[error.code]) || EXIT.failed
}

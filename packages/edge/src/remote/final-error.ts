import { QueueError } from '@dueq/core/errors.ts'

/** A failure that sending the call again at once would not mend, or would make worse. */
export class FinalError extends QueueError {
  readonly retryable = false
}

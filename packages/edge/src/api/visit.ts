import type { Bytes } from '@dueq/core/storage/store.ts'
import type { QueueNamespace } from '../remote/stub.ts'
import type { Caller } from './caller.ts'

/** One request to the API, from a caller that has been identified. */
export interface Visit {
  request: Request
  caller: Caller
  namespace: QueueNamespace
  readBody(maxBytes: number): Promise<Bytes>
  /** The parameters of dueq's own part of the path, decoded. */
  params: Record<string, string>
}

/** A visit to one queue. */
export interface QueueVisit extends Visit {
  queue: string
}

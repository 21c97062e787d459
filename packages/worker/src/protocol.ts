import type { WireError } from '@dueq/core/errors.ts'
import {
  type Batch,
  type Notice,
  PROTOCOL_VERSION,
  type Reply,
  type WatchLevel,
} from '@dueq/core/protocol/messages.ts'
import type { Durability } from '@dueq/idb/schema.ts'

// A host is built as a bundle by itself, with its own copy of every class. So only plain data
// crosses between it and a caller, even when they share a thread.

/** One open `Queue`, as its host knows it. */
export interface Caller {
  queue: string
  session: string
  durability: Durability
}

/** The next notice of a watch, or its end. */
export interface WatchStep {
  notice?: Notice
  error?: WireError
}

/** What a host does for the queues of one tab or worker. No method rejects. */
export interface Service {
  /**
   * Keeps the queue's engine running until `close`, and returns the leases of dead sessions.
   * `departed` are sessions whose pages were left or hidden. It gives those that can be forgotten.
   */
  open(caller: Caller, departed: string[]): Promise<string[]>
  execute(caller: Caller, batch: Batch): Promise<Reply>
  /** Starts a watch and gives its first step. Notices merge until the next is asked for. */
  watch(id: number, queue: string, level: WatchLevel): Promise<WatchStep>
  nextStep(id: number): Promise<WatchStep>
  unwatch(id: number): Promise<void>
  /** Has the engines look at the time again. */
  wakeUp(): Promise<void>
  close(caller: Caller): Promise<void>
  /** Closes everything. A late `execute` still runs. */
  end(): Promise<void>
}

/** A `Service` in a SharedWorker. */
export interface WorkerService extends Service {
  /** The tab names a lock that it holds, and learns of one that the worker holds for life. */
  greet(tabLock: string): Promise<{ protocol: number; workerLock: string }>
}

/** The message that brings a SharedWorker the port on which to serve a tab. */
export const KNOCK = 'dueq:connect'

/** Where a thread that hosts engines keeps the function that makes a `Service`. */
export const HOST: unique symbol = Symbol.for(`dueq.host.${PROTOCOL_VERSION}`)
export type HostScope = { [HOST]?: () => Service }

/** What a session that may hold leases says of its page. */
export type SessionState = 'holding' | 'hidden' | 'frozen' | 'departed'
export type SessionWord = [state: SessionState, session: string]
export const sessionChannel = (queue: string): string => `dueq-sessions:${queue}`

/** A session holds this lock from before its first reserve, so that its death is noticed. */
export const sessionLock = (queue: string, session: string): string =>
  `dueq-session:${JSON.stringify(queue)}${session}`

/** A session holds this one while its page is frozen, for the engines that start meanwhile. */
export const frozenLock = (queue: string, session: string): string =>
  `dueq-frozen:${JSON.stringify(queue)}${session}`

/** Ends a session's leases. It is sent by no session, and so leaves no receipt. */
export function abandonBatch(holder: string, crashed: boolean): Batch {
  return { protocol: PROTOCOL_VERSION, operations: [{ op: 'abandon', holder, crashed }] }
}

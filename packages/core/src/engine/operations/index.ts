import { invalid } from '../../errors.ts'
import type { OperationName } from '../../protocol/operations.ts'
import type { Call } from '../call.ts'
import { accept } from '../forwarding/accept.ts'
import { backlog, route } from '../forwarding/destinations.ts'
import { seal } from '../forwarding/seal.ts'
import { settle } from '../forwarding/settle.ts'
import type { Transaction } from '../transaction.ts'
import { dump, dumpKeys } from '../transfer/dump.ts'
import { restore } from '../transfer/restore.ts'
import { clear } from './clear.ts'
import { cancel, reschedule, retry, retryAll } from './edit.ts'
import { confirmFailures, failures } from './failures.ts'
import type { Handler } from './handler.ts'
import { get, list, outcome, peek, stats } from './inspect.ts'
import { push, replayPush } from './push.ts'
import { schedule, schedules, unschedule } from './schedule.ts'
import { configure, pause, resume } from './settings.ts'
import { abandon, ack, extend, fail, holders, progress, reconnect, release } from './settle.ts'
import { pop, replayPop, replayReserve, reserve } from './take.ts'

export const HANDLERS: { [Name in OperationName]: Handler<Name> } = {
  push,
  pop,
  reserve,
  ack,
  release,
  fail,
  extend,
  progress,
  abandon,
  reconnect,
  holders,
  stats,
  get,
  peek,
  list,
  outcome,
  cancel,
  reschedule,
  retry,
  retryAll,
  clear,
  pause,
  resume,
  configure,
  schedule,
  unschedule,
  schedules,
  failures,
  confirmFailures,
  route,
  backlog,
  seal,
  accept,
  settle,
  dump,
  dumpKeys,
  restore,
  // The engine runs it itself, since it deletes the receipts with everything else.
  destroy() {
    throw invalid('destroy must be alone in its batch.')
  },
}

/**
 * For the operations that keep a stub in their receipt: rebuilds the answer from it, or returns
 * `undefined` to have the operation run again.
 */
export const REPLAYS: Partial<
  Record<OperationName, (tx: Transaction, stub: never, call: Call) => Promise<unknown>>
> = { push: replayPush, pop: replayPop, reserve: replayReserve, seal: async () => undefined }

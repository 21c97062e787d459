import type { Outcome } from '../protocol/messages.ts'
import type { Operation, OperationOf, Results } from '../protocol/operations.ts'

// Calls for one job each cost the engine far less as one operation. Only those that end a batch
// are joined, since some may have to be sent again, and nothing may have run ahead of them.

/** The engine cannot divide an operation between commits. */
const MAX_JOINED_CALLS = 2000
const MAX_JOINED_BYTES = 2 ** 22

export interface Joinable {
  operation: Operation
  bytes: number
  /** Set once it has been part of an operation that failed. */
  goesAlone?: boolean
}

/** Equal for operations that can be joined, and false for one that cannot. */
function kindOf(operation: Operation): string | false {
  const { op } = operation
  if (op === 'push') {
    const { items, each, destination } = operation
    return items.length === 1 && !each && (destination ? JSON.stringify(destination) : op)
  }
  return (op === 'pop' || op === 'reserve') && operation.count === 1 && JSON.stringify(operation)
}

/** Where the calls begin that end a batch and can be joined. Its length if there are none. */
export function firstJoined(calls: Joinable[]): number {
  const kind = calls.length > 1 && kindOf((calls.at(-1) as Joinable).operation)
  let first = calls.length
  for (let bytes = 0; kind && first > 0 && calls.length - first < MAX_JOINED_CALLS; first--) {
    const call = calls[first - 1] as Joinable
    bytes += call.bytes
    if (call.goesAlone || bytes > MAX_JOINED_BYTES || kindOf(call.operation) !== kind) break
  }
  return first < calls.length - 1 ? first : calls.length
}

export function join(calls: Joinable[]): Operation {
  const first = (calls[0] as Joinable).operation
  if (first.op !== 'push') return { ...first, count: calls.length } as Operation
  const pushes = calls.map(({ operation }) => operation as OperationOf<'push'>)
  const items = pushes.map(({ items }) => items[0] as string)
  return pushes.every(({ options }) => options === first.options)
    ? { ...first, items }
    : { ...first, items, options: undefined, each: pushes.map(({ options = {} }) => options) }
}

/** Each call's part of the outcome. Calls past the end have had no effect, and must go again. */
export function shareOut(calls: Joinable[], outcome: Outcome): Outcome[] {
  if (outcome.error) {
    // The fault may be of one call only.
    for (const call of calls) call.goesAlone = true
    return []
  }
  if (Array.isArray(outcome.value)) return outcome.value.map((id) => ({ value: [id] }))
  const { items, jobs = [], token, mayHaveMore } = outcome.value as Results['reserve']
  return (mayHaveMore ? items : calls).map((_, at) => ({
    value: { items: items.slice(at, at + 1), jobs: jobs.slice(at, at + 1), token },
  }))
}

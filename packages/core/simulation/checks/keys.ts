import { isWaiting } from '../../src/engine/job-record.ts'
import type { Commit } from '../commits.ts'
import type { World } from '../world.ts'
import { mustPrecede } from './order.ts'

/** A key has one waiting job, whose item only a later `replace` of the same key changes. */
export function checkKeys({ ledger }: World): (commit: Commit) => void {
  return ({ before, after }) => {
    const keys = new Set<string>()
    for (const [id, job] of after) {
      if (job.key !== undefined && isWaiting(job)) {
        ledger.check(!keys.has(job.key), `two jobs wait under the key ${job.key}`)
        keys.add(job.key)
      }
      const [old, entry] = [ledger.entryOf(before.get(id)), ledger.entryOf(job)]
      if (!old || !entry || old === entry) continue
      const { key, replace } = entry.options
      ledger.check(replace && key === old.options.key, `job ${id} lost its item to another push`)
      ledger.check(!before.get(id)?.attempt, `job ${id} was given a new item after a delivery`)
      for (const other of after.values()) {
        const late = before.has(other.id) && isWaiting(other) ? ledger.entryOf(other) : undefined
        const countsOnIt = late?.options.inOrder && mustPrecede(old, late)
        ledger.check(!countsOnIt, `job ${id} was replaced, though job ${other.id} counts on it`)
      }
    }
  }
}

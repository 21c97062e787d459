import { dropFromCache } from '../src/storage/page-cache.ts'
import { simulateBulk } from './bulk.ts'
import { simulateDamage } from './damage.ts'
import { simulateForwarding } from './forwarding.ts'
import { simulateWork } from './working.ts'
import { World } from './world.ts'

export interface Report {
  digest: number
  tally: Record<string, number>
}

/** A run in bulk costs as much as dozens of the others. */
function scenarioOf(seed: number): (world: World) => Promise<void> {
  if (seed % 200 === 50) return simulateBulk
  if (seed % 8 === 6) return simulateDamage
  return seed % 4 === 0 ? simulateForwarding : simulateWork
}

/** Runs one seed, and throws at the first promise that is broken. */
export async function simulate(seed: number): Promise<Report> {
  // What an earlier run left in the cache would decide when this one reads from disk.
  dropFromCache('')
  const world = new World(seed)
  await scenarioOf(seed)(world)
  const { ledger, tally, scheduler } = world
  return { digest: ledger.history.digest, tally: { ...tally, steps: scheduler.steps } }
}

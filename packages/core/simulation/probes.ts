import assert from 'node:assert/strict'
import { type Client, LONG_JOB } from './client.ts'
import { type Entry, SLOT_ITEM } from './ledger.ts'
import type { World } from './world.ts'

// Checks of progress, for a drained queue with a waiting consumer and no more faults. Nobody calls
// the queue while they wait, so it has to wake by itself.

type Probe = (world: World, client: Client, everyone: Client[]) => Promise<void>

const YEAR_MS = 365 * 86_400_000

const isDone = ({ ledger }: World, entry?: Entry): boolean =>
  ledger.story(entry?.id)?.fate === 'done'

const waitOutlastsStepBack: Probe = async (world, client) => {
  const { scheduler, dice } = world
  const [entry] = client.push(1, { delay: 5000 })
  await scheduler.run(2000)
  scheduler.jump(-dice.pick([10_000, YEAR_MS]))
  await scheduler.run(4000)
  assert(isDone(world, entry), 'a step back made a wait longer')
}

const waitOutlastsStepAndReturn: Probe = async (world, client) => {
  const { scheduler } = world
  const [entry] = client.push(1, { delay: 20_000 })
  for (const byMs of [-YEAR_MS, YEAR_MS]) {
    await scheduler.run(1000)
    scheduler.jump(byMs)
    client.push(1, {})
  }
  await scheduler.run(15_000)
  assert(!isDone(world, entry), 'a step back that was put right made a wait shorter')
  await scheduler.run(5000)
  assert(isDone(world, entry), 'a step back that was put right made a wait longer')
}

const hiddenTabKeepsLease: Probe = async (world, client, everyone) => {
  const { scheduler, dice, ledger } = world
  for (const each of everyone) each.isHidden = true
  const [entry] = client.push(1, { name: LONG_JOB })
  await scheduler.run(1500)
  scheduler.jump(dice.pick([0, -YEAR_MS, YEAR_MS]))
  await scheduler.run(65_000)
  for (const each of everyone) each.isHidden = false
  assert.deepEqual(ledger.story(entry?.id)?.leases, ['done'], 'a live holder lost its job')
}

const cutOffHolderGoesOn: Probe = async (world, client, everyone) => {
  const { scheduler, ledger } = world
  const [entry] = client.push(1, { name: LONG_JOB })
  await scheduler.run(500)
  const { lengthMs = 0 } = ledger.jobs.get(entry?.id as string)?.lease ?? {}
  for (const { line } of everyone) line.cut = 'refused'
  await scheduler.run(lengthMs)
  for (const { line } of everyone) line.cut = undefined
  // Another consumer may get to it first, and run it for twice its own lease.
  await scheduler.run(70_000)
  assert(isDone(world, entry), 'a job was not finished after an outage')
  const consumers = everyone.flatMap((each) => (each.isOpen ? each.consumers : []))
  const isKept = ledger.story(entry?.id)?.leases.length === 1
  assert(isKept || consumers.length > 1, 'a lapsed lease was not taken up again')
}

const scheduleOutlastsFailure: Probe = async (world, client) => {
  const { scheduler, dice, ledger } = world
  const { size } = ledger.history.stories
  const recipe = { item: SLOT_ITEM, every: 10_000, group: 'slots', expires: 1000 }
  // The first slot expires during the pause.
  void client.call((queue) => Promise.all([queue.pause(), queue.schedule('probe', recipe)]))
  await scheduler.run(12_000)
  scheduler.jump(dice.pick([0, -YEAR_MS, YEAR_MS]))
  void client.call((queue) => queue.resume())
  await scheduler.run(21_000)
  void client.call((queue) => queue.unschedule('probe'))
  await scheduler.run(1000)
  const slots = [...ledger.history.stories.values()].slice(size)
  assert(slots.filter(({ fate }) => fate === 'done').length >= 2, 'a schedule has stopped')
  void client.clear('failed')
  await scheduler.run(1000)
}

export const PROBES: Probe[] = [
  waitOutlastsStepBack,
  waitOutlastsStepAndReturn,
  hiddenTabKeepsLease,
  cutOffHolderGoesOn,
  scheduleOutlastsFailure,
]

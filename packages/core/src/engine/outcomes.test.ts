import { expect, test } from 'vitest'
import { Driver } from '../../simulation/driver.ts'
import { OUTCOME_BUDGET_BYTES } from '../limits.ts'

const HOUR = 3_600_000
const DAY = 24 * HOUR
const LARGE = `j"${'r'.repeat(60_000)}"`
const FILLS_BUDGET = Math.ceil(OUTCOME_BUDGET_BYTES / LARGE.length)

async function run(queue, options, result) {
  const id = await queue.push('j0', options)
  await queue.call({ op: 'ack', ...(await queue.reserve()), result })
  return id
}

async function keepLargeResults(queue, count) {
  for (let at = 0; at < count; at++) await run(queue, {}, LARGE)
}

const stateOf = (queue, job) =>
  queue.call({ op: 'outcome', job }).then(
    ({ state }) => state,
    ({ code }) => code,
  )

test('the id of a remembered key stays good, though the next job is kept for less', async () => {
  const queue = new Driver()
  const id = await run(queue, { key: 'k', remember: '90 days' })
  await run(queue)
  await queue.pass(80 * DAY)
  expect(await queue.push('j0', { key: 'k' })).toBe(id)
  expect(await stateOf(queue, id)).toBe('done')
})

test('a result counts against the budget once, however many jobs come after it', async () => {
  const queue = new Driver()
  const earlier = await run(queue, {}, 'j1')
  const parent = await run(queue, {}, LARGE)
  for (let at = 0; at < FILLS_BUDGET + 10; at++) {
    await queue.push('j1', { after: [parent] })
    await queue.call({ op: 'pop', count: 1 })
  }
  await queue.pass(HOUR)
  expect([await stateOf(queue, earlier), await stateOf(queue, parent)]).toEqual(['done', 'done'])
})

test('the budget drops no new outcome along with an old one of its block or key', async () => {
  const queue = new Driver()
  const slow = await queue.push('j0')
  const { token } = await queue.call({ op: 'reserve', count: 1, lease: '1 day' })
  const old = await run(queue, { key: 'k' }, 'j1')
  await keepLargeResults(queue, FILLS_BUDGET - 10)
  await queue.pass(HOUR)
  await queue.call({ op: 'ack', id: slow, token })
  await run(queue, { key: 'k' }, 'j2')
  await keepLargeResults(queue, 20)
  await queue.pass(1000)
  expect(await stateOf(queue, old)).toBe('NOT_FOUND')
  expect([await stateOf(queue, slow), await stateOf(queue, { key: 'k' })]).toEqual(['done', 'done'])

  await keepLargeResults(queue, FILLS_BUDGET + 1)
  await queue.pass(HOUR)
  expect(await stateOf(queue, slow)).toBe('NOT_FOUND')
  expect(await stateOf(queue, { key: 'k' })).toBe('NOT_FOUND')
})

test('a result that was needed when its turn came is dropped in a later turn', async () => {
  const queue = new Driver()
  const parent = await run(queue, {}, 'j1')
  const child = await queue.push('j1', { after: [parent], delay: '1 day' })
  await keepLargeResults(queue, FILLS_BUDGET + 1)
  await queue.pass(HOUR)
  await queue.call({ op: 'cancel', job: child })
  expect(await stateOf(queue, parent)).toBe('done')
  await keepLargeResults(queue, FILLS_BUDGET + 1)
  await queue.pass(HOUR)
  expect(await stateOf(queue, parent)).toBe('NOT_FOUND')
})

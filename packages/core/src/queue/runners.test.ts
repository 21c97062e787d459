import { expect, test } from 'vitest'
import { openQueue } from '../memory.ts'

/** What becomes of three jobs, given to `handler` as one batch: each one's result or error. */
async function outcomesOf(handler) {
  const q = openQueue('jobs', { maxAttempts: 1 })
  const ids = await q.pushMany(['a', 'b', 'c'])
  await q.workMany(3, handler, { untilEmpty: true, onError() {} }).done
  const outcomeOf = (id) => q.result(id).catch(({ cause }) => `failed: ${cause.message}`)
  return Promise.all(ids.map(outcomeOf))
}

const send = async (item) => (item === 'b' ? Promise.reject(new Error('no b')) : item + item)

test.each([
  ['Promise.allSettled', (items) => Promise.allSettled(items.map(send))],
  ['an array of promises', (items) => items.map(send)],
  ['results and errors', (items) => Promise.all(items.map((item) => send(item).catch((e) => e)))],
])('%s fails only the job that was rejected', async (_, handler) => {
  expect(await outcomesOf(handler)).toEqual(['aa', 'failed: no b', 'cc'])
})

test('a rejection needs no Error for its reason', async () => {
  const handler = () => Promise.allSettled([1, Promise.reject('no'), Promise.reject()])
  expect(await outcomesOf(handler)).toEqual([1, 'failed: no', 'failed: undefined'])
})

test('a rejection among fewer entries than jobs fails them all', async () => {
  const handler = () => Promise.allSettled(['a', 'b'].map(send))
  expect(await outcomesOf(handler)).toEqual(Array(3).fill('failed: no b'))
})

test('a hole in the array is a job that is done', async () => {
  const handler = () => Object.assign(new Array(3), { 1: new Error('no b') })
  expect(await outcomesOf(handler)).toEqual([undefined, 'failed: no b', undefined])
})

test('a result with a status of its own stays a result', async () => {
  const results = [{ status: 'rejected', reason: 'spam' }, { status: 'fulfilled' }, [1]]
  expect(await outcomesOf(() => Promise.allSettled(results))).toEqual(results)
})

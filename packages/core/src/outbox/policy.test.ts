import { expect, test } from 'vitest'
import { ManualClock, openQueue } from '../memory.ts'
import { PermanentError, RetryLater } from '../queue/verdicts.ts'
import { checkResponse, judgeStatus, retryAfterMs } from './policy.ts'

const answer = (status, headers?) => new Response(null, { status, headers })

test.each([
  ['done', [200, 201, 204, 299]],
  ['retry', [408, 425, 429, 500, 503, 599]],
  ['unauthorized', [401]],
  ['refused', [0, 302, 400, 403, 404, 409, 422]],
])('%s is the verdict on %j', (verdict, statuses) => {
  expect(statuses.map(judgeStatus)).toEqual(statuses.map(() => verdict))
})

test.each([
  [{ 'retry-after': '120' }, 120_000],
  [{ 'retry-after': ' 1.5 ' }, 1500],
  [{ 'retry-after': '0' }, 1000],
  [{ 'retry-after': '99999999999' }, 86_400_000],
  [{ 'retry-after': 'Mon, 04 Jan 2027 09:01:00 GMT' }, 60_000],
  [{ 'retry-after': 'Mon Jan  4 09:01:00 2027' }, 60_000],
  [
    { 'retry-after': 'Mon, 04 Jan 2027 15:00:30 GMT', date: 'Mon, 04 Jan 2027 15:00:00 GMT' },
    30_000,
  ],
  [{ 'retry-after': 'soon' }, undefined],
  [{}, undefined],
])('%j asks for a pause of %s ms', (headers, pauseMs) => {
  expect(retryAfterMs(answer(503, headers), Date.parse('2027-01-04T09:00:00Z'))).toBe(pauseMs)
})

test('checkResponse gives a work handler the verdicts', () => {
  const verdict = (response, job?) => {
    try {
      return checkResponse(response, job)
    } catch (error) {
      return error
    }
  }
  const created = answer(201)
  expect(verdict(created)).toBe(created)
  expect(verdict(answer(422))).toBeInstanceOf(PermanentError)
  expect(verdict(answer(401))).toBeInstanceOf(RetryLater)
  expect(verdict(answer(429, { 'retry-after': '7' })).delayMs).toBe(7000)
  expect(verdict(answer(503)).delayMs).toBeLessThanOrEqual(1000)
  expect(verdict(answer(503), { attempt: 5 }).delayMs).toBeGreaterThanOrEqual(12_000)
})

test.each([
  [500, {}, {}, 'Error'],
  [502, {}, {}, 'Error'],
  [500, { 'retry-after': '5' }, {}, 'RetryLater'],
  [503, {}, {}, 'RetryLater'],
  [503, {}, { maxAttempts: 5 }, 'Error'],
  [429, {}, { maxAttempts: 5 }, 'RetryLater'],
  [409, {}, {}, 'PermanentError'],
  [409, { 'retry-after': '5' }, {}, 'Error'],
  [409, {}, { attempt: 2, failures: 1 }, 'Error'],
  [409, {}, { attempt: 11, failures: 10 }, 'PermanentError'],
])('checkResponse of a %i with %j, for the job %j, throws %s', (status, headers, job, name) => {
  const check = () => checkResponse(answer(status, headers), { attempt: 1, ...job })
  expect(check).toThrow(expect.objectContaining({ name }))
})

test('under checkResponse a plain 500 is heard and ends as failed, and a 503 is waited out', async () => {
  const clock = new ManualClock()
  const heard = []
  const queue = openQueue('hooks', { clock, onError: (error) => heard.push(error) })
  const [broken, down] = await queue.pushMany([500, 503])
  const headers = (status) => (status === 503 ? { 'retry-after': '3600' } : {})
  queue.work((status, job) => void checkResponse(answer(status, headers(status)), job))
  await clock.advance('10 days')
  expect(await queue.get(broken)).toMatchObject({ state: 'failed' })
  expect(await queue.get(down)).toMatchObject({ state: 'delayed', failures: 0 })
  expect(heard[0]).toMatchObject({ status: 500 })
  await queue.close()
})

import { expect } from 'chai'
import { type JobError, PermanentError } from 'dueq'
import type { Cases } from '../backend.ts'
import { quietly, refused, take } from '../helpers.ts'

function fetchFailure(): Error {
  const refusal = Object.assign(new Error('connect refused'), { code: 'ECONNREFUSED', port: 443 })
  const cause = new AggregateError([refusal], 'No address answered')
  return Object.assign(new Error('The upload failed', { cause }), { status: 503 })
}

function expectWhole(error: unknown): void {
  expect(error).nested.include({
    message: 'The upload failed',
    status: 503,
    'cause.name': 'AggregateError',
    'cause.errors[0].code': 'ECONNREFUSED',
    'cause.errors[0].port': 443,
  })
}

export const errors: Cases = {
  async "a job's error keeps its causes, inner errors and plain fields"({ q, reopen }) {
    const id = await q.push(1, { backoff: '1h' })
    await (await take(q)).fail(fetchFailure())
    expectWhole((await (await reopen()).get(id))?.error)
  },

  async "result gives a handler's error whole, as errors"({ q }) {
    q.work(() => {
      throw new PermanentError('Gave up', { cause: fetchFailure() })
    }, quietly)
    const { cause } = await refused(q.result(await q.push(1)), 'JOB_FAILED', 'Gave up')
    expect((cause as JobError).cause).instanceOf(Error)
    expectWhole((cause as JobError).cause)
  },
}

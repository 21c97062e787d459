import type { Found, JobRef } from '@dueq/core/api/job.ts'
import { notFound } from '@dueq/core/engine/operations/inspect.ts'
import { invalid } from '@dueq/core/errors.ts'
import * as field from '@dueq/core/protocol/fields.ts'
import type { Notice } from '@dueq/core/protocol/messages.ts'
import * as v from 'valibot'
import type { PlainCall } from '../plain-call.ts'
import { showField, showJobs, toPayload } from '../plain-values.ts'
import { fieldsOf, type Route, route } from '../route.ts'
import * as shape from '../shapes.ts'

// The routes on one job, which is named by `/jobs/:id` or by `/keys/:key`.

const GONE = 'It may be done, or have been removed.'

function refOf({ id, key }: Record<string, string>): JobRef {
  return id ?? { key: key as string }
}

function unlessMissing(found: Found, job: JobRef): object {
  if (found === 'missing') throw notFound(job, GONE)
  return { found }
}

async function outcomeOf(call: PlainCall, job: JobRef, wait: unknown): Promise<object> {
  let id = ''
  const isWanted = ({ events }: Notice, isFirst: boolean): boolean =>
    isFirst ||
    events.some(([type, ids]) => type === 'missed' || type === 'cleared' || ids.includes(id))
  const ended = await call.waitToRead(wait, isWanted, async () => {
    const outcome = await call.run('outcome', { job: id || job })
    id = outcome.id
    return outcome.state === 'unfinished' ? undefined : outcome
  })
  return ended ? { ...ended, ...showField('result', ended.result) } : { id, state: 'unfinished' }
}

const routes = [
  route({
    method: 'GET',
    path: '',
    id: 'get',
    summary: 'Reads a job.',
    op: 'get',
    fields: {},
    returns: shape.job,
    async answer(call, _, params) {
      const [job] = showJobs(call.queue, await call.run('get', { job: refOf(params) }))
      if (!job) throw notFound(refOf(params), GONE)
      return job
    },
  }),
  route({
    method: 'GET',
    path: '/result',
    id: 'result',
    summary: 'Says how a job ended, or with `wait` waits for it to.',
    op: 'outcome',
    fields: { wait: shape.wait },
    returns: v.object({
      id: v.string(),
      state: v.picklist(['unfinished', 'done', 'failed', 'cancelled']),
      error: v.optional(field.jobError),
      ...shape.result,
    }),
    answer: (call, { wait }, params) => outcomeOf(call, refOf(params), wait),
  }),
  route({
    method: 'POST',
    path: '/cancel',
    id: 'cancel',
    summary: 'Removes a job, in whatever state.',
    op: 'cancel',
    fields: {},
    returns: shape.found,
    answer: async (call, _, params) =>
      unlessMissing(await call.run('cancel', { job: refOf(params) }), refOf(params)),
  }),
  route({
    method: 'POST',
    path: '/reschedule',
    id: 'reschedule',
    summary: 'Changes when a waiting job is due.',
    op: 'reschedule',
    fields: fieldsOf('reschedule', 'eta', 'timeZone'),
    returns: shape.found,
    answer: async (call, input, params) =>
      unlessMissing(await call.run('reschedule', { ...input, job: refOf(params) }), refOf(params)),
  }),
  route({
    method: 'POST',
    path: '/retry',
    id: 'retry',
    summary: 'Makes a failed or waiting job due now, with a corrected item if one is given.',
    op: 'retry',
    fields: { item: v.optional(shape.anyJson), encoding: shape.encoding },
    answer(call, { item, encoding }, params) {
      if (item === undefined && encoding) throw invalid('encoding needs an item.')
      const payload = item === undefined ? undefined : toPayload(item, encoding)
      return call.run('retry', { job: refOf(params), item: payload })
    },
  }),
]

export const JOB_ROUTES: Route[] = routes.flatMap((each) => [
  { ...each, path: `/jobs/:id${each.path}` },
  { ...each, path: `/keys/:key${each.path}`, id: `${each.id}ByKey` },
])

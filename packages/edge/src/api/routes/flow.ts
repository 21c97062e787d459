import { invalid } from '@dueq/core/errors.ts'
import { encodeError } from '@dueq/core/items/error.ts'
import * as field from '@dueq/core/protocol/fields.ts'
import type { Notice } from '@dueq/core/protocol/messages.ts'
import * as v from 'valibot'
import type { PlainCall } from '../plain-call.ts'
import { showField, showJobs, toPayload, toValue } from '../plain-values.ts'
import { fieldsOf, type Route, route } from '../route.ts'
import * as shape from '../shapes.ts'

// The routes by which jobs go in, come out and are settled.

interface Take {
  count: number
  wait?: unknown
  names?: string[]
}

const popFields = { wait: shape.wait, ...fieldsOf('pop', 'names') }
const reserveFields = { wait: shape.wait, ...fieldsOf('reserve', 'names', 'lease') }
const token = fieldsOf('ack', 'token')

function take<Op extends 'pop' | 'reserve'>(call: PlainCall, op: Op, { wait, ...fields }: Take) {
  const isWanted = ({ available, saturated }: Notice): boolean =>
    !(saturated && op === 'reserve') &&
    (fields.names ?? available).some((name) => available.includes(name))
  return call.waitToTake(wait, isWanted, async () => {
    const taken = await call.run(op, fields)
    return taken.items.length > 0 ? taken : undefined
  })
}

/** `null` is the same as leaving an option out, so it must not displace a shared one. */
function withoutNulls(options: object): object {
  return Object.fromEntries(Object.entries(options).filter(([, value]) => value !== null))
}

const pushing = [
  route({
    method: 'POST',
    path: '/push',
    id: 'push',
    summary: 'Adds a job.',
    op: 'push',
    fields: { ...shape.item.entries, ...field.pushOptions.entries },
    returns: v.object({ id: v.string() }),
    status: 201,
    async answer(call, { item, encoding, ...options }) {
      const [id] = await call.run('push', { items: [toPayload(item, encoding)], options })
      return { id }
    },
  }),
  route({
    method: 'POST',
    path: '/push-many',
    id: 'pushMany',
    summary:
      'Adds all of the jobs or none. `each` holds options for each item, over the shared ones.',
    op: 'push',
    fields: {
      items: field.perJob(shape.anyJson),
      each: v.optional(
        field.perJob(v.strictObject({ encoding: shape.encoding, ...field.pushOptions.entries })),
      ),
      encoding: shape.encoding,
      ...field.pushOptions.entries,
    },
    returns: v.object({ ids: v.array(v.string()) }),
    status: 201,
    async answer(call, { items, each, encoding, ...options }) {
      if (each && each.length !== items.length)
        throw invalid('each must hold one entry for each item.')
      const payloads = items.map((item, at) => toPayload(item, each?.[at]?.encoding ?? encoding))
      const own = each?.map(({ encoding: _, ...its }) => ({ ...options, ...withoutNulls(its) }))
      return {
        ids: await call.run('push', { items: payloads, ...(own ? { each: own } : { options }) }),
      }
    },
  }),
]

const taking = [
  route({
    method: 'POST',
    path: '/pop',
    id: 'pop',
    summary: 'Removes the next due job for good, and returns its item.',
    op: 'pop',
    fields: popFields,
    returns: v.partial(shape.item),
    mayBeEmpty: true,
    async answer(call, input) {
      const taken = await take(call, 'pop', { ...input, count: 1 })
      return taken && showField('item', taken.items[0])
    },
  }),
  route({
    method: 'POST',
    path: '/pop-many',
    id: 'popMany',
    summary: 'Removes up to `count` due jobs for good.',
    op: 'pop',
    fields: { count: field.jobCount, ...popFields },
    returns: v.object({ jobs: v.array(shape.item) }),
    async answer(call, input) {
      const { items = [] } = (await take(call, 'pop', input)) ?? {}
      return { jobs: items.map((item) => showField('item', item)) }
    },
  }),
  route({
    method: 'POST',
    path: '/reserve',
    id: 'reserve',
    summary: 'Leases the next due job. Settle it with the `token`.',
    op: 'reserve',
    fields: reserveFields,
    returns: v.partial(v.object({ token: v.string(), job: shape.job })),
    mayBeEmpty: true,
    async answer(call, input) {
      const taken = await take(call, 'reserve', { ...input, count: 1 })
      return taken && { token: taken.token, job: showJobs(call.queue, taken)[0] }
    },
  }),
  route({
    method: 'POST',
    path: '/reserve-many',
    id: 'reserveMany',
    summary: 'Leases up to `count` due jobs, under one `token`.',
    op: 'reserve',
    fields: { count: field.jobCount, ...reserveFields },
    returns: v.object({ token: v.optional(v.string()), jobs: v.array(shape.job) }),
    async answer(call, input) {
      const taken = await take(call, 'reserve', input)
      return { token: taken?.token, jobs: taken ? showJobs(call.queue, taken) : [] }
    },
  }),
]

const settling = [
  route({
    method: 'POST',
    path: '/jobs/:id/ack',
    id: 'ack',
    summary: 'The leased job is done.',
    op: 'ack',
    fields: { ...token, result: v.optional(shape.anyJson) },
    answer: (call, { token, result }, { id }) =>
      call.run('ack', { id, token, result: toValue(result, 'result') }),
  }),
  route({
    method: 'POST',
    path: '/jobs/:id/fail',
    id: 'fail',
    summary: 'The attempt failed. The job is tried again, unless `permanent` is set.',
    op: 'fail',
    fields: { ...fieldsOf('fail', 'token', 'permanent'), error: v.optional(shape.anyJson) },
    answer: (call, { error = 'No reason was given.', ...rest }, { id }) =>
      call.run('fail', { id, ...rest, error: encodeError(error) }),
  }),
  route({
    method: 'POST',
    path: '/jobs/:id/release',
    id: 'release',
    summary: 'Gives the leased job back. This is not a failure.',
    op: 'release',
    fields: fieldsOf('release', 'token', 'delay', 'priority', 'reason'),
  }),
  route({
    method: 'POST',
    path: '/jobs/:id/extend',
    id: 'extend',
    summary: 'Makes the lease end this long from now.',
    op: 'extend',
    fields: fieldsOf('extend', 'token', 'lease'),
  }),
  route({
    method: 'POST',
    path: '/jobs/:id/progress',
    id: 'progress',
    summary: "Stores a value that others can read as the job's `progress`.",
    op: 'progress',
    fields: { ...token, value: shape.anyJson },
    answer: (call, { token, value }, { id }) =>
      call.run('progress', { id, token, value: toValue(value, 'value') }),
  }),
]

export const FLOW_ROUTES: Route[] = [...pushing, ...taking, ...settling]

import { expect, test } from 'vitest'
import { setUp } from '../../../../e2e/outbox/rig.ts'

const put = (body, more?) => ({ method: 'PUT', body, ...more })
const bodiesOf = (api) => api.seen.map(({ body }) => `${body}`)

test.each([
  ['PUT', 'PUT'],
  ['PATCH', 'PUT'],
  ['DELETE', 'PUT'],
  ['PUT', 'DELETE'],
])('a refused %s is passed over once a later %s has succeeded', async (first, second) => {
  const { api, queue, box, send, settled } = await setUp()
  api.script.push(422)
  await send('/note', { method: first, body: 'old' })
  await (await send('/note', { method: second, body: 'new' })).response()
  await queue.retryAll()
  await settled()
  expect(bodiesOf(api)).toEqual(['old', 'new'])
  expect(await box.status()).toEqual({ pending: 0, failed: 0 })
})

test('it is passed over too if it was retried while the later one was held', async () => {
  const { api, queue, send, settled, pass } = await setUp()
  api.script.push(422, 'drop')
  await send('/note', put('old'))
  await send('/note', put('new'))
  await settled()
  await queue.retryAll()
  await pass(60_000)
  expect(bodiesOf(api).at(-1)).toBe('new')
})

test('it is passed over too if it failed unsent, with its parent', async () => {
  const { api, queue, send, settled } = await setUp()
  api.script.push(422)
  const photo = await send('/photo', { body: 'photo' })
  await send('/profile', put('old', { after: [photo.id] }))
  await (await send('/profile', put('new'))).response()
  await queue.retryAll()
  await settled()
  expect(bodiesOf(api)).toEqual(['photo', 'new', 'photo'])
})

test.each([
  ['another URL', put('a'), put('b', { path: '/other' })],
  ['a POST', { body: 'a' }, put('b')],
  ['a later PATCH', put('a'), { method: 'PATCH', body: 'b' }],
  ['a range', put('a'), put('b', { headers: { 'content-range': 'bytes 1-1/2' } })],
  ["another user's", put('a', { owner: null }), put('b')],
  ['URLs that prepare tells apart', put('a', { meta: 1 }), put('b', { meta: 2 })],
])('what is not overwritten is kept: %s', async (_, first, { path = '/note', ...second }) => {
  const { api, queue, send, settled } = await setUp({
    owner: () => 'ann',
    prepare: ({ url, meta }) => (meta ? { url: `${url}/${meta}` } : undefined),
  })
  api.script.push(422)
  await expect((await send('/note', first)).response()).rejects.toThrow('422')
  await (await send(path, second)).response()
  await queue.retryAll()
  await settled()
  expect(bodiesOf(api)).toEqual(['a', 'b', 'a'])
})

test('one that was put off, or corrected since, is still sent', async () => {
  const { api, queue, send, settled, pass } = await setUp()
  api.script.push(422, 'drop')
  await send('/note', put('tomorrow', { delay: '1 day' }))
  const { id } = await send('/note', put('old'))
  await send('/note', put('new'))
  await settled()
  await queue.retry(id, { item: { ...(await queue.get(id)).item, body: 'corrected' } })
  await pass(25 * 60 * 60_000)
  expect(bodiesOf(api).slice(-3)).toEqual(['new', 'corrected', 'tomorrow'])
})

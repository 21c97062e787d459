import { PROTOCOL_VERSION } from '@dueq/core/protocol/messages.ts'
import { expect, test } from 'vitest'
import { executeGranted } from './grant.ts'

test('a push that names a destination needs the right to consume too', async () => {
  const push = { op: 'push', items: ['j1'], destination: { to: 'remote' } }
  const batch = { protocol: PROTOCOL_VERSION, operations: [push] }
  const reply = { commit: 1, outcomes: [{ value: ['id'] }] }
  const run = (actions) => executeGranted(batch, { actions }, async () => reply)
  await expect(run(['push'])).rejects.toThrow('"consume"')
  expect(await run(['push', 'consume'])).toBe(reply)
})
